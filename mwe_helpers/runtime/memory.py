"""Give freed memory back between long steps.

NumPy, Arrow and polars each keep what they have freed for their own next use. On a large corpus
those reserves add up to gigabytes.
"""

import ctypes
import platform


def release() -> None:
    import pyarrow

    pyarrow.default_memory_pool().release_unused()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
