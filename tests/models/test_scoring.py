import numpy as np
import pandas as pd
import pytest

from mwe_helpers.features import declarations
from mwe_helpers.models import folds, reasons
from mwe_helpers.models.scoring import score
from mwe_helpers.stats import ranking
from mwe_helpers.stats.combined_rank import combined_rank


def test_scores_rank_well_and_have_no_ties(generated, no_vectors):
    table = generated().sample(frac=1, random_state=0)
    scored = score(table, no_vectors)
    assert scored.index.equals(table.index) and set(scored["scored_by"]) == {"classifier"}
    assert ranking.auc(table["in_lexicon"], scored["score"]) > 0.92
    assert scored["score"].between(0, 1).all() and scored["score"].is_unique
    best, worst = scored.nlargest(10, "score"), scored.nsmallest(10, "score")
    assert best["reasons_for"].str.match("strong attraction|wording is fixed").all()
    assert worst["reasons_against"].str.contains("weak attraction|wording varies").all()


def test_no_label_reaches_its_own_score_even_through_another_corpus(generated, no_vectors):
    table = generated()
    own_fold = folds.by_words(table, 0) == 4
    flipped = table.assign(in_lexicon=table["in_lexicon"] ^ own_fold)
    before, after = (
        score(rows, no_vectors, training=pd.concat([rows, rows.assign(source="a copy")]))["score"]
        for rows in (table, flipped)
    )
    assert after[own_fold].to_numpy() == pytest.approx(before[own_fold].to_numpy(), abs=1e-4)
    assert (after - before)[~own_fold].abs().mean() > 0.01


def test_only_a_declared_column_is_a_feature(generated, no_vectors):
    table = generated()
    leaked = table.assign(new_measure=table["in_lexicon"] * 1.0, p_pr=table["in_lexicon"] * 1.0)
    assert score(leaked, no_vectors).equals(score(table, no_vectors))


@pytest.mark.parametrize("empty", ["marker", "dependent"])
def test_each_pattern_has_its_own_model_whatever_its_roles(generated, no_vectors, empty):
    usual = generated()
    other = usual.assign(pattern="OTHER", head=usual["dependent"] + usual["head"], **{empty: ""})
    other = other.assign(in_lexicon=~usual["in_lexicon"], p_ipr=np.nan)
    scores = score(pd.concat([usual, other], ignore_index=True), no_vectors)["score"]
    assert scores[:300].equals(score(usual, no_vectors)["score"])
    assert ranking.auc(other["in_lexicon"], scores[300:].set_axis(other.index)) > 0.9
    assert len(set(folds.by_noun(other, 0))) == 10


def test_few_labels_give_combined_ranks_unless_there_is_another_corpus(generated, no_vectors):
    small = generated(40)
    alone = score(small, no_vectors)
    assert set(alone["scored_by"]) == {"combined ranks"}
    assert alone["score"].tolist() == pytest.approx(
        combined_rank(small, declarations.ranked(small)).tolist()
    )
    assert alone["reasons_for"][alone["score"].idxmax()]
    other = generated(seed=1).drop(columns="p_ipr").assign(source="another corpus")
    trained = score(small, no_vectors, training=pd.concat([small, other]))
    assert set(trained["scored_by"]) == {"classifier, also trained on another corpus"}
    assert ranking.auc(small["in_lexicon"], trained["score"]) > 0.9


def test_a_short_lexicon_on_a_long_list_gives_combined_ranks(generated, no_vectors):
    table = generated(2000)
    for listed, method in (25, "combined ranks"), (35, "classifier"):
        short = table["in_lexicon"] & (table["in_lexicon"].cumsum() <= listed)
        assert set(score(table.assign(in_lexicon=short), no_vectors)["scored_by"]) == {method}


def test_no_candidates(generated, no_vectors):
    scored = score(generated()[:0], no_vectors)
    assert scored.empty and scored["score"].dtype == float


def test_measures_that_say_the_same_are_one_reason():
    parts = {
        ("high", "salience"): [0.2],
        ("high", "pmi"): [0.2],
        ("high", "p_bare"): [0.3],
        ("low", "freq"): [-0.1],
        ("high", "p_plural"): [-0.01],
    }
    assert reasons.reasons(pd.DataFrame(parts)).iloc[0].tolist() == [
        "strong attraction; no determiner",
        "rare",
    ]


def test_combined_ranks_agree_with_pandas(generated):
    table = generated().round(1)
    table.loc[::7, "salience"] = np.nan
    signed = pd.concat([table["salience"], -table["modifiability"]], axis=1)
    expected = ((signed.rank() - 0.5) / signed.count()).fillna(0.5).mean(axis=1)
    directions = {"salience": 1, "modifiability": -1}
    assert combined_rank(table, directions).equals(expected)
    assert combined_rank(table[:9], directions, among=table).equals(expected[:9])


def test_the_fixed_wording_of_one_occurrence_is_no_evidence(generated, no_vectors):
    table = generated().assign(in_lexicon=False)
    once = table[:50].assign(freq=1, modifiability=-9, head_entropy=-9, p_ipr=9)
    scores = score(pd.concat([table, once], ignore_index=True), no_vectors)["score"]
    assert scores[:300].equals(score(table, no_vectors)["score"])
    assert scores[300:].max() < scores[:300].median()
