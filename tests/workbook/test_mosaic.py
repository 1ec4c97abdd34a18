import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from mwe_helpers.workbook.mosaic import mosaic


def test_areas_are_shares_and_shortfalls_are_hatched():
    counts = pd.DataFrame([[50, 10], [15, 25]])
    axes = Figure().subplots()
    mosaic(counts, pd.DataFrame([[3, -3], [-1, 4]]), axes)
    areas = [tile.get_width() * tile.get_height() for tile in axes.patches]
    np.testing.assert_allclose(areas, [0.5, 0.1, 0.15, 0.25])
    assert [bool(tile.get_hatch()) for tile in axes.patches] == [False, True, False, False]
