import pytest
from made_up import KRANT, ROL, write
from scipy import stats

import mwe_helpers as mwe


def test_counts_below_the_cut_still_count(tmp_path):
    deur = ROL.replace("rol", "deur")
    first = write(tmp_path, *[ROL] * 9, deur, *[KRANT] * 3, name="a.conllu")
    second = write(tmp_path, *[ROL] * 2, *[deur] * 6, name="b.conllu")
    table = mwe.compare(first, second, lexicon="none").set_index("noun")
    assert list(table.index) == ["rol", "krant", "deur"]
    assert table[["freq_first", "freq_second"]].to_numpy().tolist() == [[9, 2], [3, 0], [1, 6]]
    assert list(table["score_second"].isna()) == [True, True, False]
    g2 = stats.chi2_contingency([[9, 1], [2, 6]], correction=False, lambda_=0).statistic
    assert list(table["keyness"]) == pytest.approx([g2, 0, -g2])


def test_two_corpora_without_candidates(tmp_path):
    assert mwe.compare(write(tmp_path, KRANT), write(tmp_path, ROL, name="other.conllu")).empty
