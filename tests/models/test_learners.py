import numpy as np
import pandas as pd
import pytest
import xxhash
from sklearn.linear_model import LogisticRegression

from mwe_helpers.models import folds, glm, inputs, slides
from mwe_helpers.models.learners import LEARNERS, out_of_fold
from mwe_helpers.models.mistakes import mistakes
from mwe_helpers.notebook import printed
from mwe_helpers.runtime.errors import InputError
from mwe_helpers.stats import ranking


@pytest.mark.parametrize("learner", LEARNERS)
def test_real_labels_are_learned_and_shuffled_ones_give_chance(learner, generated, no_vectors):
    table = generated(600)
    shuffled = table.assign(in_lexicon=np.random.default_rng(0).permutation(table["in_lexicon"]))
    real, chance = (
        ranking.auc(
            rows["in_lexicon"],
            out_of_fold(learner, rows, folds.stratified(rows, 0, 3), no_vectors, extra=rows),
        )
        for rows in (table, shuffled)
    )
    assert real > 0.85 and 0.4 < chance < 0.6


def test_rows_outside_the_folds_are_only_trained_on(generated, no_vectors):
    roles = np.repeat([0, -1], [100, 200])
    for learner in ("kernel", "tree"):
        scores = out_of_fold(learner, generated(), roles, no_vectors)
        assert scores.isna().tolist() == (roles < 0).tolist()
    with pytest.raises(InputError, match="no learner 'j48'"):
        out_of_fold("j48", generated(), roles, no_vectors)


def test_folds(generated):
    table = generated()
    dealt = folds.stratified(table, 0)
    sizes = pd.crosstab(dealt, table["in_lexicon"])
    assert len(sizes) == 10 and (sizes.max() - sizes.min()).max() <= 1
    assert (dealt != folds.stratified(table, 1)).any()
    by_noun = folds.by_noun(table, 0)
    more = pd.concat([table, table.assign(head="other")], ignore_index=True)
    extended = pd.Series(folds.extended(by_noun, more, ["dependent"], 0))
    assert extended.groupby(more["dependent"]).nunique().eq(1).all() and extended.nunique() == 10


def test_a_fold_follows_from_the_key(generated):
    table = generated()
    dealt = folds.by_words(table, 0)
    assert (folds.by_words(table[::-3], 0) == dealt[::-3]).all()
    assert (folds.by_words(table.assign(pattern="OTHER"), 0) == dealt).mean() < 0.2
    words = pd.DataFrame({"prep": ["tot"], "noun": ["Stand"], "verb": ["komen"]})
    assert folds.draws(words, 0)[0] == xxhash.xxh3_64_intdigest(b"tot\tstand\tkomen", 0)


@pytest.mark.parametrize("learner", ["maxent", "kernel"])
def test_a_users_own_column_counts_if_it_is_named(learner, generated, no_vectors):
    table = generated()[["marker", "dependent", "head", "freq", "in_lexicon"]]
    table.columns = ["prep", "noun", "verb", "freq", "in_lexicon"]
    table["mine"], dealt = table["in_lexicon"] * 1.0, folds.stratified(table, 0)
    unnamed, named = (
        ranking.auc(
            table["in_lexicon"], out_of_fold(learner, table, dealt, no_vectors, columns=columns)
        )
        for columns in (None, ["mine"])
    )
    assert unnamed < 0.6 and named > 0.99


def test_glm_agrees_with_scikit_learn_and_finds_a_planted_interaction(generated):
    table = generated(2000)
    noise = np.random.default_rng(1).logistic(size=2000)
    table["in_lexicon"] = noise < -2 * table["head_entropy"] * table["p_ipr"]
    found = glm.coefficients(table)
    terms = glm.design(table)[found.index]
    other = LogisticRegression(alpha=1e-12, tol=1e-9).fit(terms, table["in_lexicon"])
    assert found["coefficient"].to_numpy() == pytest.approx(other.coef_[0], abs=1e-4)
    assert found["p"].idxmin() == glm.INTERACTION and found["upper"][glm.INTERACTION] < 0


def test_info_gain_by_hand():
    labels = pd.Series([True] * 200 + [False] * 200)
    assert slides.info_gain(pd.Series(range(400)), labels) == pytest.approx(1)
    # Half of the rows are all listed or all unlisted, and half are even.
    kinds = pd.Series(["a"] * 100 + ["b"] * 200 + ["c"] * 100)
    assert slides.info_gain(kinds, labels) == pytest.approx(0.5)
    assert slides.info_gain(pd.Series(np.random.default_rng(0).random(400)), labels) == 0


def test_the_slides_experiments(generated, no_vectors):
    table = generated(600).assign(dep_rel="obl")
    results = slides.experiments(table, no_vectors, 0)
    theirs = printed("slides_classifiers").query("pattern == 'V_PP'")
    assert list(results.index) == list(zip(theirs["classifier"], theirs["data"], strict=True))
    assert results["accuracy"]["Baseline", "All"] == (~table["in_lexicon"]).mean()
    scores = results["F yes"].xs("All (10fcv)", level="data")
    assert scores["C0_1"] > scores["C1"] > scores["C2"]
    effects = slides.effects(table, no_vectors, 0)["F yes"]
    assert set(effects.nlargest(2).index) == {"salience", "modifiability"}


def test_relation_features_can_be_left_out(generated):
    table = generated().assign(dep_rel="obl", dep_rel_freq=3, p_particle=0.5)
    assert inputs.without_relation(table).equals(generated())


def test_kinds_of_mistake():
    table = pd.DataFrame(
        [
            ("op", "hoogte", "stellen", 9, 0.0, False),
            ("van", "je", "houden", 9, 1.0, False),
            ("naar", "hoogte", "houden", 9, 0.0, False),
            ("aan", "kaak", "stellen", 3, 0.0, True),
            ("op", "hoogte", "houden", 9, 0.0, True),
        ],
        columns=["prep", "noun", "verb", "freq", "pronominalisation", "in_lexicon"],
    ).assign(modifiability=0.0, dep_rel="obl")
    entries = table[table["in_lexicon"]].assign(lemma=table["noun"])
    found = mistakes(table, pd.Series([True, True, True, False, True]), entries)
    assert found.to_numpy().tolist() == [
        ["false positive", "phrase is listed with another verb"],
        ["false positive", "pronoun in an open slot"],
        ["false positive", "listed in another pattern or wording"],
        ["false negative", "seen fewer than 5 times"],
    ]
