import csv

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mwe_helpers.runtime.errors import InputError
from mwe_helpers.tables import spreadsheet

ROWS = [["carrière", "maken"], ["NA", "null"]]


def read(tmp_path, content, name="table.csv", **options):
    path = tmp_path / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return spreadsheet.read(path, ["noun", "verb"], **options)


def workbook(tmp_path, *sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "table.xlsx")
    return tmp_path / "table.xlsx"


@pytest.mark.parametrize(
    "text",
    [
        "noun,verb\ncarrière,maken\nNA,null",
        "\ufeffnoun;verb\r\ncarrière;maken\r\nNA;null\r\n",
        "sep=;\nnoun;verb\ncarrière;maken\nNA;null\n",
        "noun|verb\ncarrière|maken\nNA|null\n",
        "My list, 2005\n\n\tVERB \tNoun:\tnote\n\tmaken\tcarrière\ta, b\n\t\t\n\tnull\tNA\n",
        '"noun", "verb"\n"carrie\u0300re\u00a0", "maken"\nnoun,verb\n"NA", "null"\n',
        'noun,verb,"a;b"\ncarrière,maken,"c;d"\nNA,null,"e;f"\n',
    ],
)
def test_ways_of_saving_give_the_same_table(tmp_path, text):
    assert read(tmp_path, text).to_numpy().tolist() == ROWS


def test_rows_keep_their_number_in_the_file(tmp_path):
    assert list(read(tmp_path, "title\nnoun,verb\na,b\n\nc,d\n").index) == [3, 5]


def test_first_layout_wins_and_optional_columns_come_along(tmp_path):
    path = tmp_path / "table.csv"
    path.write_text("form,Werkwoord,noun,freq\nx,y,z,3\n")
    table = spreadsheet.read(
        path, ["noun", "verb"], ["form"], optional=["freq", "note"], aliases={"verb": ["werkwoord"]}
    )
    assert table.to_dict("records") == [{"noun": "z", "verb": "y", "freq": "3"}]


def test_neither_a_title_nor_a_cell_is_taken_for_the_header(tmp_path):
    path = tmp_path / "table.csv"
    path.write_text("Form\nnoun,verb\nform,take\n")
    table = spreadsheet.read(path, ["form"], ["noun", "verb"])
    assert table.to_dict("records") == [{"noun": "form", "verb": "take"}]


def test_a_bare_list_keeps_its_commas(tmp_path):
    table = read(tmp_path, "een\neind goed, al goed\ndrie\n", "list.txt", bare="line")
    assert list(table.line) == ["een", "eind goed, al goed", "drie"]


def test_workbook_table_is_found_on_a_later_sheet(tmp_path):
    path = workbook(tmp_path, [["Read me"]], [["Title"], [], ["Noun", "Verb"], *ROWS, [3, None]])
    assert spreadsheet.read(path, ["noun", "verb"]).to_numpy().tolist() == [*ROWS, ["3", ""]]


def test_two_sheets_with_the_table_are_ambiguous(tmp_path):
    sheet = [["noun", "verb"], *ROWS]
    with pytest.raises(InputError, match="2 sheets"):
        spreadsheet.read(workbook(tmp_path, sheet, sheet), ["noun", "verb"])


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        ("", "a.csv", "empty"),
        ("noun,werkw\na,b\n", "a.csv", "columns: noun, verb. Found: noun, werkw"),
        ("noun,verb,verb\na,b,c\n", "a.csv", "more than one column gives 'verb'"),
        ("noun,verb\na,b\nc,d,e\n", "a.csv", "row 3: more cells"),
        ('noun,verb\na,"b\nc,d\n', "a.csv", "quotation marks"),
        ("noun,verb\ncarrière,maken".encode("cp1252"), "a.csv", "not UTF-8"),
        ("noun,verb\na,b".encode("utf-16-le"), "a.csv", "not UTF-8"),
        ("noun,verb\na,b", "a.xlsx", "not an Excel workbook"),
    ],
)
def test_faults_are_named(tmp_path, content, name, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, content, name, bare="line")


cells = st.text("ab\"',;|é", min_size=1, max_size=5)


@given(st.lists(st.lists(cells, min_size=2, max_size=2), max_size=5), st.sampled_from(",;\t"))
def test_what_a_csv_writer_saves_comes_back(tmp_path_factory, rows, separator):
    path = tmp_path_factory.mktemp("table") / "table.csv"
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter=separator).writerows([["noun", "verb"], *rows])
    assert spreadsheet.read(path, ["noun", "verb"]).to_numpy().tolist() == rows
