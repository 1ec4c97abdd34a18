import os

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")
os.environ["MWE_JUDGEMENTS"] = "none"  # the user's own must not sway a test, nor a test touch them
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # `make test` has a process for each core


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Slow tests without a group share a process, so that the corpus is parsed once."""
    for item in items:
        if item.get_closest_marker("slow") and not item.get_closest_marker("xdist_group"):
            item.add_marker(pytest.mark.xdist_group("default_corpus"))


@pytest.fixture(autouse=True)
def private_cache(request, tmp_path_factory, monkeypatch):
    """Quick tests get an empty cache. Slow ones share the user's, to parse the corpus once."""
    if not request.node.get_closest_marker("slow"):
        monkeypatch.setenv("MWE_CACHE", str(tmp_path_factory.mktemp("cache")))
