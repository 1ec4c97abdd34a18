"""Give Alpino's words UD word classes and features, and lemmas where a file has only roots."""

import re
from functools import lru_cache
from itertools import chain

import polars as pl

from ..languages import Language
from .lemmas import is_word, look_up, noun_lemma, verb_lemma

# The tags are those of CGN and Lassy, such as N(soort,mv,dim). The first match counts.
UPOS = {
    r"N\(eigen|SPEC\(deeleigen": "PROPN",
    r"N\(": "NOUN",
    r"WW": "VERB",
    r"ADJ|TW\(rang": "ADJ",
    r"TW": "NUM",
    r"LID|VNW\((?!bez).*prenom": "DET",
    r"BW|VNW.*adv-pron": "ADV",
    r"VNW": "PRON",
    r"VZ": "ADP",
    r"VG\(neven": "CCONJ",
    r"VG": "SCONJ",
    r"LET": "PUNCT",
    r"TSW": "INTJ",
    r"SPEC\(symb": "SYM",
}
FEATURES = {
    r"(N|WW)\(.*\b(ev|met-t)\b": "Number=Sing",
    r"(N|WW)\(.*\bmv\b(?!-)": "Number=Plur",
    r"VNW\(bez": "Poss=Yes",
    r"WW\(pv": "VerbForm=Fin",
    r"WW\(inf": "VerbForm=Inf",
    r"WW\((vd|od)": "VerbForm=Part",
}

OLD_TAGS = {
    "adj": "ADJ()",
    "adv": "BW()",
    "pp": "BW()",
    "comp": "VG(onder)",
    "comparative": "VG(onder)",
    "det": "LID()",
    "name": "N(eigen,ev)",
    "num": "TW(hoofd)",
    "prep": "VZ()",
    "pron": "VNW()",
    "punct": "LET()",
    "tag": "TSW()",
    "vg": "VG(neven)",
}
VERB_FORMS = {"smain": "pv", "ssub": "pv", "sv1": "pv", "ppart": "vd", "ppres": "od"}
# The oldest files call every pronoun a noun, and give all words of a fixed phrase one class.
PRONOUN = re.compile(
    "ik|mij|me|jij|je|jou|u|hij|ie|hem|zij|ze|haar|het|'t|wij|we|ons|jullie|hen|hun|men|zich"
    "|(zich|me|mij|je|ons)zelf|elkaar|die|dat|dit|deze|wie|wat|welke|hetgeen|n?iets|n?iemand"
    "|alles|iedereen"
)
POSSESSIVE = re.compile("mijn|jouw|je|uw|zijn|z'n|haar|ons|onze|hun")
ARTICLE = re.compile("de[nrs]?|het|'t|g?een|die|dat|dit|deze|elke?|alle")
PREPOSITION = re.compile("te[nr]?|met|tot|per|zonder")
NOT_DIMINUTIVE = ("meisje", "meisjes", "beetje", "oranje", "franje", "plunje", "sprookje")
IRREGULAR = {"ben": "zijn", "zijn": "zijn", "kan": "kunnen", "zal": "zullen"}
IRREGULAR_ENDS = {"ga": "gaan", "sta": "staan", "sla": "slaan", "doe": "doen", "zie": "zien"}
IRREGULAR_ENDS |= {"kom": "komen", "mag": "mogen"}


def tag(nodes: pl.DataFrame, language: Language) -> pl.DataFrame:
    """Add `upos`, `xpos` and `feats`, and fill in `lemma`."""
    is_old = pl.col("form").is_not_null() & (pl.col("postag").is_null() | pl.col("lemma").is_null())
    if nodes.select(is_old.any()).item():
        nodes = _modernise(nodes, is_old, language)
    postag = nodes["postag"].fill_null("")
    tags = postag.unique().to_list()
    described = pl.DataFrame(
        [_describe(tag) for tag in tags], schema=["upos", "xpos", "feats"], orient="row"
    )
    return nodes.hstack(described[postag.cast(pl.Enum(tags)).to_physical()])


@lru_cache(10_000)
def _describe(tag: str) -> tuple[str, str, str]:
    upos = next((upos for pattern, upos in UPOS.items() if re.match(pattern, tag)), "X")
    feats = [feature for pattern, feature in FEATURES.items() if re.match(pattern, tag)]
    return upos, "|".join(re.findall(r"[^(),]+", tag)) or "_", "|".join(feats) or "_"


def _modernise(nodes: pl.DataFrame, is_old: pl.Expr, language: Language) -> pl.DataFrame:
    """Infer tags and lemmas from `pos`, `root` and the word's place in the tree."""
    last = pl.col("begin") == pl.col("begin").max().over("parent")
    clues = nodes.select(
        "form",
        pl.coalesce("root", "lemma"),
        pl.col("pos", "num").fill_null(""),
        role=pl.when(pl.col("rel") == "hd")
        .then(pl.col("cat").gather("parent"))
        .when((pl.col("rel") == "mwp") & last)
        .then(pl.lit("last mwp"))
        .otherwise("rel")
        .fill_null(""),
        old=is_old,
    )
    distinct = clues.filter("old").drop("old").unique()
    guessed = [_old_word(*clue, language) for clue in distinct.iter_rows()]
    distinct = distinct.hstack(pl.DataFrame(guessed, schema=["tag", "guess"], orient="row"))
    found = clues.join(distinct, on=distinct.columns[:-2], how="left", maintain_order="left")
    return nodes.with_columns(
        pl.col("postag").fill_null(found["tag"]), pl.col("lemma").fill_null(found["guess"])
    )


@lru_cache(200_000)
def _old_word(
    form: str, root: str, pos: str, number: str, role: str, language: Language
) -> tuple[str, str]:
    word = form.lower()
    in_phrase = role.endswith("mwp") and pos != "name"
    if (in_phrase and pos not in ("noun", "num")) or pos in ("fixed", "part"):
        if word in language.adverbial_prepositions or PREPOSITION.fullmatch(word):
            return "VZ()", word
        if word in language.pronominal_adverbs:
            return "BW()", word
        if role == "mwp" and POSSESSIVE.fullmatch(word):
            return "VNW(bez)", word
        if role == "mwp" and ARTICLE.fullmatch(word):
            return "LID()", word
        if not in_phrase and (pos == "part" or word in language.particles):
            return "N(soort,ev)" if _makes_noun_verb(word, language) else "BW()", word
        if role == "mwp" and word.endswith("e"):
            return "ADJ()", word
        pos, root, number = "noun", _singular(word), ""
    if pos == "adj" and role == "ppart":  # a participle, which may be inflected
        pos, word = "verb", word.removesuffix("e")
    if pos == "verb":
        return f"WW({VERB_FORMS.get(role, 'inf')})", infinitive(root, word, language)
    if pos == "det" and POSSESSIVE.fullmatch(word):
        return "VNW(bez)", root
    if word in language.adverbial_pronouns:
        return "BW()", word
    if pos in ("noun", "det") and role != "det" and PRONOUN.fullmatch(word):
        return "VNW()", word
    if pos != "noun":
        return OLD_TAGS.get(pos, "SPEC()"), root
    lemma = root.removesuffix("_DIM")
    if lemma[:1].isupper() or (form[:1].isupper() and not is_word(word)):
        return "N(eigen,ev)", lemma if "_" in lemma or role.endswith("mwp") else form
    if not number and "_" not in lemma:
        lemma = _whole_noun(lemma, word)
    diminutive = root.endswith("_DIM") or (
        bool(re.search("jes?$", word)) and not lemma.endswith("je")
    )
    longer = word.endswith("s") if diminutive else not word.endswith(lemma.rpartition("_")[2])
    plural = number == "pl" or (number != "sg" and longer)
    return f"N(soort,{'mv' if plural else 'ev'},{'dim' if diminutive else 'basis'})", lemma


def _makes_noun_verb(word: str, language: Language) -> bool:
    return len(word) > 3 and any(verb.startswith(word) for verb in language.noun_particle_verbs)


def _singular(word: str) -> str:
    lemma = look_up(word)
    return lemma if 0 < len(lemma) < len(word) and word.endswith(("en", "s", "e")) else word


def _whole_noun(root: str, word: str) -> str:
    """The oldest roots are only a compound's last part, and some are left in the plural."""
    if word.endswith(root):
        if re.search("jes?$", root) and not word.endswith(NOT_DIMINUTIVE):
            return noun_lemma(word, word, "dim", "")
        root = _singular(root)
    start = word.rfind(root[: max(3, len(root) - 3)])
    if start < 0 and word[0] != root[0]:
        return _singular(word)
    whole = word[: max(start, 0)] + root
    # In *het toepassen* the root is that of the verb.
    return word if word.endswith("en") and word != whole and look_up(word) == word else whole


def infinitive(root: str, form: str, language: Language) -> str:
    """A verb's root as Lassy spells its lemma: *stel* is *stellen*, *neem_deel* *deel_nemen*."""
    stem, *particles = root.lower().split("_")
    verb = _infinitive(stem, form)
    # Of a word that it did not analyse, Alpino gives the word itself as the root.
    if form.endswith(stem) and not particles and look_up(verb) != verb:
        return verb_lemma(form, form, "", language)
    # The oldest roots leave out a particle that is written with the verb: *opgenomen*, *neem*.
    if not particles and not form.startswith((stem[:4], verb[:4], "ge" + stem[:3])):
        for cut in range(2, len(form) - 2):
            particle, rest = form[:cut], form[cut:]
            fits = rest.startswith((stem[0], "ge" + stem[0], "kwam", "gew")) and particle != "ge"
            if fits and (particle in language.particles or is_word(particle + verb)):
                return f"{particle}_{verb}"
    return "_".join([*particles, verb])


def _infinitive(stem: str, form: str) -> str:
    if stem in IRREGULAR:
        return IRREGULAR[stem]
    for end, whole in IRREGULAR_ENDS.items():
        if stem.endswith(end):
            return stem.removesuffix(end) + whole
    opened = re.sub(r"([aeou])\1([^aeiou])$", r"\1\2", re.sub("(?<=i)eer$|ëer$", "ër", stem))
    voiced = re.sub(r"(?<![fkpt])f$", "v", re.sub(r"(?<![fkpst])s$", "z", opened))
    doubled = re.sub(r"(?<![aeiouë])([aeiou])([^aeioujwx])$", r"\1\2\2", stem)
    # An unstressed last syllable (wandel, eindig) keeps its single consonant.
    weak = re.search(r"[aeiou].*(e[lmnr]|ig|ik)$", re.sub("^(be|ge|ver|ont|her)", "", stem))
    if doubled != stem:
        spellings = [stem, doubled] if weak else [doubled, stem]
    else:
        # A past tense in -te shows that the consonant is voiceless: eiste, but reisde.
        spellings = [opened, voiced] if re.search("[sf]ten?$", form) else [voiced, opened]
    options = [spelling + "en" for spelling in dict.fromkeys(spellings)]
    attested = (option for option in options if form.endswith(option))
    return next(chain(attested, filter(is_word, options), options))
