import pytest
from made_up import KRANT, write

from mwe_helpers import InputError, corpus
from mwe_helpers.corpus import dutch

FOREIGN = [
    ("English", "en", "She took a walk with her brother."),
    ("English", "en", "THE COUNCIL TOOK THE MATTER INTO ACCOUNT."),
    ("French", "fr", "Le maire a pris une décision après la réunion de jeudi."),
    ("German", "de", "Wir haben gestern eine Entscheidung getroffen und sind zufrieden."),
    ("Russian", "ru", "Вчера мы приняли важное решение о новой школе."),
    ("Chinese", "zh", "我们昨天对新学校作出了一个重要的决定。"),
]


@pytest.mark.parametrize(("name", "code", "text"), FOREIGN)
def test_another_language_is_named(tmp_path, name, code, text):
    (tmp_path / "a.txt").write_text(text, "utf-8")
    trees = write(tmp_path, " ".join(f"{word}//X/0/root" for word in text.split()))
    for file in (tmp_path / "a.txt", trees):
        with pytest.raises(InputError, match=f"is {name}, not Dutch. Give --language {code}"):
            corpus.load(file)
        assert corpus.load(file, "nl").files == (file,)


@pytest.mark.parametrize(
    "text",
    [
        "Ja.",
        "Man bijt hond",
        "KABINET NEEMT BESLUIT",
        "John Smith ontmoet Mary Jones in New York",
        "Ende doe hi quam in die stat, so sprac hi totten coninc",
        "De menschen wenschten den grooten visch zoo spoedig mogelijk te koopen.",
        "de manager checkt online alle deadlines",
        "blork zwiept de flurp",
        "12 34",
        "web: www.made-in-london.org/about",
    ],
)
def test_dutch_is_never_refused(tmp_path, text):
    (tmp_path / "a.txt").write_text(text)
    assert corpus.load(tmp_path).language.code == "nl"


def test_a_foreign_file_is_found_but_a_quotation_passes(tmp_path):
    (tmp_path / "a.txt").write_text("Het staat in de krant van vandaag.\n" * 100)
    (tmp_path / "b.txt").write_text(FOREIGN[0][2])
    assert len(corpus.load(tmp_path).files) == 2
    (tmp_path / "b.txt").write_text(f"{FOREIGN[0][2]}\n" * 10)
    with pytest.raises(InputError, match=r"b\.txt is English"):
        corpus.load(tmp_path)


def test_many_short_files_are_judged_together(tmp_path):
    for number in range(40):
        (tmp_path / f"{number}.txt").write_text(f"{number} {FOREIGN[2][2]}")
    with pytest.raises(InputError, match="The corpus is French"):
        corpus.load(tmp_path)


def test_ordinary_dutch_needs_no_dictionary(tmp_path, monkeypatch):
    monkeypatch.setattr(dutch, "_known", None)
    assert corpus.load(write(tmp_path, KRANT.replace("Het", "het"))).files
