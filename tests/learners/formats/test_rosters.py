import pytest
from hypothesis import given
from hypothesis import strategies as st

from learners.formats.rosters import Student, read_roster
from textbook.errors import Refusal
from textbook.formats.tables.writing import write_csv, write_xlsx

ADA, ALAN = Student("Ada Lovelace", "ada@x.edu"), Student("Alan Turing", "alan@x.edu")


def students(text):
    return read_roster(text.encode()).students


def test_every_platforms_export_gives_the_same_eight_students(test_data):
    rosters = [read_roster(path).students for path in (test_data / "formats/rosters").iterdir()]
    assert [len({s.email or s.id for s in roster}) for roster in rosters] == [8] * 7
    assert len({tuple(sorted(s.name for s in roster)) for roster in rosters}) == 1


@pytest.mark.parametrize(
    "text",
    [
        "Ada Lovelace <ada@x.edu>\nAlan Turing <alan@x.edu>",
        "Ada Lovelace <Ada@X.edu>, Alan Turing <alan@x.edu>,",
        '"Lovelace, Ada" <ada@x.edu>, "Turing, Alan" <alan@x.edu>',
        "Lovelace, Ada <ada@x.edu>; Turing, Alan <alan@x.edu>",
        "Lovelace, Ada <ada@x.edu>, Turing, Alan <alan@x.edu>",
        "Ada Lovelace, ada@x.edu, Alan Turing, alan@x.edu",
        "Ada Lovelace, ada@x.edu; Alan Turing, alan@x.edu",
        "Ada Lovelace, ada@x.edu\r\n\r\nAlan Turing, alan@x.edu",
        "Lovelace, Ada, ada@x.edu\nTuring, Alan, alan@x.edu",
        "Ada,Lovelace,ada@x.edu\nAlan,Turing,alan@x.edu",
        "Ada\tLovelace\tada@x.edu\nAlan\tTuring\talan@x.edu",
        "ada@x.edu\tLovelace, Ada\nalan@x.edu\tTuring, Alan",
        "Biology 101\nAda Lovelace\tada@x.edu\nAlan Turing\talan@x.edu",
        "My class:\n1. Ada Lovelace (ada@x.edu)\n2. Alan Turing - alan@x.edu",
        "Students\n\nName;University e-mail\nAda Lovelace;ada@x.edu\nAlan Turing;alan@x.edu",
        "Name,Vorname,E-Mail\nLovelace,Ada,ada@x.edu\nTuring,Alan,alan@x.edu",
        "Nachname,Vorname,E-Mail\nPunkte,,\nLovelace,Ada,ada@x.edu\nTuring,Alan,alan@x.edu",
        "Name,Surname,Email\nAda,Lovelace,ada@x.edu\nAlan,Turing,alan@x.edu",
    ],
)
def test_names_with_addresses_are_read_however_they_are_pasted(text):
    assert students(text) == [ADA, ALAN]


@pytest.mark.parametrize(
    "text",
    [
        "Ada Lovelace\nAlan Turing",
        "Name\nAda Lovelace\nAlan Turing",
        "Ada Lovelace, Alan Turing",
        "Lovelace, Ada; Turing, Alan",
        "Lovelace, Ada\nTuring, Alan",
        "Ada\tLovelace\nAlan\tTuring",
    ],
)
def test_names_alone_are_enough(text):
    assert students(text) == [Student(ADA.name), Student(ALAN.name)]


@pytest.mark.parametrize("between", [" ", ",", "; ", "\n", "\t"])
def test_addresses_alone_are_enough(between):
    assert students(f"ada@x.edu{between}alan@x.edu") == [Student("", s.email) for s in (ADA, ALAN)]


def test_numbers_keep_their_zeros_and_namesakes_stay_apart():
    text = "King, Jr., Martin\t007\nAda Lovelace\t008\nAda Lovelace\t009"
    assert [(s.name, s.id) for s in students(text)] == [
        ("Martin King, Jr.", "007"),
        ("Ada Lovelace", "008"),
        ("Ada Lovelace", "009"),
    ]
    assert len(students("Ada Lovelace\nAda Lovelace")) == 2


def test_a_workbook_needs_no_header():
    data = write_xlsx([ADA.name, ADA.email], [[ALAN.name, ALAN.email]])
    assert read_roster(data).students == [ADA, ALAN]


def test_whoever_is_left_out_is_listed_with_the_reason():
    roster = read_roster(
        b'name,email,role,groups\nPoints Possible,,,\nAda,ada@x.edu,Student,"A, B"\n'
        b"Ada,ADA@x.edu,,\nBo,bo@x,,\nCy,cy@x.edu,Teacher,\n"
    )
    assert roster.students == [Student("Ada", "ada@x.edu", groups=("A", "B"))]
    assert [(skipped.where, skipped.why) for skipped in roster.skipped] == [
        ("row 2", "“Points Possible” is not a student."),
        ("row 4", "“ada@x.edu” is already on the list, at row 3."),
        ("row 5", "“bo@x” is not an e-mail address."),
        ("row 6", "Cy has the role “Teacher”."),
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b" \n", "No students"), (b"%PDF-1.4", "neither"), (b"Ada Byron\n" * 20_001, "limit")],
    ids=["empty", "pdf", "long"],
)
def test_what_is_no_roster_is_refused(data, cause):
    with pytest.raises(Refusal, match=cause):
        read_roster(data)


@given(st.lists(st.sampled_from(["=1+1", "O'Neil", "李明", "<b>x</b>", "Zoë", "a;b"]), min_size=1))
def test_names_stay_text(names):
    rows = [[name, f"s{i}@x.edu"] for i, name in enumerate(names)]
    assert [student.name for student in students(write_csv(["Name", "Email"], rows))] == names


@given(st.lists(st.sampled_from([*' ,;\t\n"<>@', "Ada", "Jr.", "a@x.edu", "007", "name"])))
def test_any_text_gives_students_or_a_message(parts):
    try:
        found = students("".join(parts))
    except Refusal:
        return
    assert all(student.name or student.email or student.id for student in found)
