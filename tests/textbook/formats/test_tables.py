import csv
import gzip
import io
import zipfile

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from learners.formats.responses import read_responses
from learners.formats.rosters import read_roster
from textbook.concepts.expert import read_expert_list
from textbook.errors import Refusal
from textbook.formats.numbers import number
from textbook.formats.tables import read_table, read_tables
from textbook.formats.tables.writing import write_csv, write_xlsx

CLEAN = "name,score\nZoë,1\nJosé,2\n"
WANTED = {"name", "score"}


def zipped(**files):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return output.getvalue()


def workbook(**sheets):
    output = io.BytesIO()
    with xlsxwriter.Workbook(output) as book:
        for title, cells in sheets.items():
            sheet = book.add_worksheet(title)
            if title == "Hidden":
                sheet.hide()
            for place, value in cells.items():
                sheet.write(place, value)
    return output.getvalue()


def open_document(*rows, repeated=1):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    row = f'<table:table-row table:number-rows-repeated="{repeated}">{{}}</table:table-row>'
    body = "".join(row.format("".join(map(cell.format, cells))) for cells in rows)
    return zipped(
        mimetype="application/vnd.oasis.opendocument.spreadsheet",
        **{"META-INF/manifest.xml": "<manifest/>"},
        **{"content.xml": f'<table:table table:name="Marks">{body}</table:table>'},
    )


SAVED = {
    "ods": open_document(["name", "score"], ["Zoë", 1], ["José", 2]),
    "semicolons": CLEAN.replace(",", ";").encode(),
    "bars": CLEAN.replace(",", "|").encode(),
    "utf-16 tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old mac": CLEAN.replace("\n", "\r").encode("utf-8-sig"),
    "sep line": ("sep=;\n" + CLEAN.replace(",", ";")).encode(),
    "title": ("Scores, spring; final\n\n" + CLEAN).encode(),
    "loose": ' NAME , Score,,\n,,,\n Zoë, "1"\n\nJosé,2,,,,\n'.encode(),
    "header again": "name,score\nZoë,1\nname,score\nJosé,2".encode(),
    "gzip": gzip.compress(CLEAN.encode()),
    "zip": zipped(readme="Exported today", scores=CLEAN),
    "xlsx": write_xlsx(["Name", "Score"], [["Zoë", 1], ["José", 2.0]]),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(way):
    rows = read_table(SAVED[way], WANTED).select("name", "score")
    assert [cells for _, cells in rows] == [["Zoë", "1"], ["José", "2"]]


def test_a_message_names_the_row_and_column_that_a_spreadsheet_shows():
    table = read_table(b'Title\n\nname,score\n"two\nlines",1\n\nAda,x\n', WANTED, "marks.csv")
    with pytest.raises(Refusal, match=r"marks.csv, row 6, column “score”: “x” is not a number"):
        [table.number(row, 1, cells[1]) for row, cells in table]


def test_repeated_column_names_are_all_found():
    assert read_table(b"KC (a)\tid\tkc(A)\n1\t2\t3", {"id"}).columns("KC (a)") == [0, 2]


def test_a_quotation_in_unquoted_tabs_swallows_no_rows():
    table = read_table(b'name\tscore\n"Ada\t1\n"Bo" said\t2\n', WANTED)
    assert [cells[0] for _, cells in table] == ['"Ada', '"Bo" said']


def test_a_very_long_cell_keeps_its_line_breaks():
    text = "A paragraph.\n\n" * 30_000 + "End"
    table = read_table(write_csv(["name", "score"], [[text, 1]]).encode(), WANTED)
    assert list(table) == [(2, [text, "1"])]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no header row with the columns name, score"),
        (b"\x89PNG\0\0\0", "no header row"),
        (b'name,score\nAda,1\n"Bo,2\nCy,3\n', "row 3: a cell opens with a quotation mark"),
        (b"name,score\nLovelace, Ada,1\n", "row 2: it has more cells than the header"),
        (gzip.compress(CLEAN.encode())[:-12], "damaged"),
        (b"\xd0\xcf\x11\xe0 and no more", "cannot be read as a spreadsheet"),
        (zipped(one=CLEAN, two=CLEAN), "several tables"),
        (workbook(Marks={"A1": "name", "XFD1048576": "stray"}), "Delete any stray cells"),
        (open_document(["x"] * 100, repeated=10**6), "over the limit"),
    ],
    ids=range(9),
)
def test_a_table_that_cannot_be_read_rightly_is_refused_with_the_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        list(read_table(data, WANTED))


@pytest.mark.parametrize("pack", [gzip.compress, lambda data: zipped(table=data)])
def test_the_size_limit_counts_unpacked_bytes(pack):
    with pytest.raises(Refusal, match="larger than the limit"):
        read_table(pack(CLEAN.encode() * 200 + b" " * 100), WANTED, limit=5000)


def test_the_size_limit_counts_all_the_files_of_a_zip_together():
    part = gzip.compress(b"name,score\n" + b"Ada,1\n" * 500)
    assert len(read_tables(zipped(a=part), WANTED, limit=5000)[0]) == 1
    with pytest.raises(Refusal, match="larger than the limit"):
        read_tables(zipped(a=part, b=part), WANTED, limit=5000)


@pytest.mark.parametrize("read", [read_roster, read_expert_list])
def test_lists_that_a_web_process_reads_have_small_limits(read):
    with pytest.raises(Refusal, match="limit of 20 MB"):
        read(gzip.compress(b" " * (21 << 20), 1))
    with pytest.raises(Refusal, match="limit of 1,310,720 cells"):
        read(workbook(One={"A1": "term", "Z100000": "stray"}))


def test_every_sheet_with_the_header_is_read():
    cells = {"B3": "name", "C3": "score", "B4": "Ada", "C4": 0.1 + 0.2}
    book = workbook(Notes={"A1": "Read me"}, One=cells, Two=cells, Empty={}, Hidden=cells)
    tables, skipped = read_tables(book, WANTED)
    assert [list(table.select("score")) for table in tables] == [[(4, ["0.3"])]] * 2
    assert [item.where for item in skipped] == ["sheet “Notes”", "sheet “Hidden”"]


@pytest.mark.parametrize(
    ("read", "table"),
    [(read_roster, "name,email\nAda,a@x.edu"), (read_responses, "student,question,correct\na,q,1")],
)
def test_each_file_of_a_zip_that_is_not_read_is_listed(read, table):
    upload = zipped(inner=zipped(table=table), notes="Read me", scan=b"%PDF-1.7", table=table)
    assert [item.where for item in read(upload).skipped] == ["inner", "notes", "scan"]


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        *[("0,5", 0.5), ("0,125", 0.125), ("1.234", 1.234), ("−1e-3", -0.001), ("50 %", 0.5)],
        *[("1.234,5", 1234.5), ("1,234.5", 1234.5), ("1 200", 1200), ("1,000,000", 1e6)],
        ("－０．５", -0.5),
    ],
)
def test_numbers_are_read_as_people_write_them(cell, value):
    assert number(cell) == value


@pytest.mark.parametrize("cell", ["1,000", "", "nan", "1e999", "1_0", "1,2,3"])
def test_what_is_not_plainly_one_number_is_refused(cell):
    with pytest.raises(Refusal, match=r"could be 1000 or 1\.000|not a number"):
        number(cell)


def test_written_text_never_becomes_a_formula_and_numbers_stay_numbers():
    row = ["=1+1", "@x", "-2+3", " +a", -2.5, "007"]
    _, written = csv.reader(io.StringIO(write_csv("abcdef", [row])))
    assert written == ["'=1+1", "'@x", "'-2+3", "' +a", "-2.5", "007"]
    sheet = zipfile.ZipFile(io.BytesIO(write_xlsx("abcdef", [row]))).read(
        "xl/worksheets/sheet1.xml"
    )
    assert b"<f>" not in sheet
    assert b'<c r="E2"><v>-2.5</v>' in sheet
    assert b'<c r="F2" t="s">' in sheet


cells = st.text("ab é李,;\t|\"'=-@1\n", min_size=1).map(str.strip).filter(bool)


@given(st.lists(st.lists(cells, min_size=2, max_size=2)), st.sampled_from([*",;\t", "xlsx"]))
def test_what_is_written_reads_back(rows, way):
    header = ["name", "score"]
    data = write_xlsx(header, rows) if way == "xlsx" else write_csv(header, rows, way).encode()
    assert [cells for _, cells in read_table(data, WANTED)] == rows
