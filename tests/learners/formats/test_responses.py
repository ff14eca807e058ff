import gzip
import io
import zipfile
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from learners.formats.responses import read_responses, write_datashop
from learners.tracing.data import Response
from textbook.errors import Refusal

PLAIN = "student,question,concepts,correct,time\n"
TRANSACTIONS = "Anon Student Id|Time|Problem Name|Problem View|Step Name|Attempt At Step|Outcome"
STEPS = "Anon Student Id|First Transaction Time|Problem Name|Step Name|First Attempt"
KCS = "Step ID|Problem Hierarchy|Problem Name|Step Name|KC (Mine)|KC (Mine)"


def tabs(*lines):
    return "\n".join(lines).replace("|", "\t").encode()


def zipped(**files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


def times(*cells):
    rows = "".join(f'ada,q{n},,1,"{cell}"\n' for n, cell in enumerate(cells))
    responses = sorted(read_responses((PLAIN + rows).encode()).responses, key=lambda r: r.row)
    return [f"{datetime.fromtimestamp(r.time, UTC):%Y-%m-%d %H:%M:%S}" for r in responses]


def outline(log):
    return [(r.question, r.score, r.attempt) for r in log.responses]


def test_a_plain_log_is_put_in_time_order_and_repeats_are_retries():
    log = read_responses(f"{PLAIN}Ada,q,C++~~a (b,1,20\nben,q,,50%,5\nADA,q,C++,no,10".encode())
    assert log.responses == [
        Response("Ada", "q", ("C++",), 0.0, 10.0),
        Response("Ada", "q", ("C++", "a (b"), 1.0, 20.0, attempt=2),
        Response("ben", "q", (), 0.5, 5.0),
    ]
    assert [response.row for response in log.first_attempts] == [4, 3]


def test_names_that_look_the_same_are_the_same():
    log = read_responses(f"{PLAIN}Zoë,q 1,,1,\nZoe\u0308,q\xa01,,1,".encode())
    assert outline(log) == [("q 1", 1, 1), ("q 1", 1, 2)]


def test_a_row_with_no_time_keeps_its_place():
    log = read_responses(f"{PLAIN}a,3,,1,30\na,1,,1,10\na,2,,1,".encode())
    assert [response.question for response in log.responses] == ["1", "2", "3"]


@pytest.mark.parametrize(
    "cell",
    [
        "2025-03-14 21:30:00.0",
        "2025-03-14T22:30+01:00",
        "2025-03-14 21:30:00:000",
        "2025/03/14 21:30:00.000",
        "3/14/25 9:30 PM",
        "14/03/2025 21:30",
        "14.03.2025, 21:30",
        "14-Mar-25 21:30",
        "March 14, 2025 09:30:00 PM",
        "Fri, 14 Mar 2025 16:30:00 -0500",
        "Fri Mar 14 21:30:00 UTC 2025",
        "1741987800",
        "1741987800000",
        "45730.895833",
    ],
)
def test_a_time_is_read_however_it_is_spelled(cell):
    assert times(cell) == ["2025-03-14 21:30:00"]


def test_one_date_settles_the_order_of_day_and_month_for_the_file():
    assert times("1/2/2025", "13/2/2025")[0] == "2025-02-01 00:00:00"
    assert times("1/2/2025", "2/13/2025")[0] == "2025-01-02 00:00:00"
    assert times("1.2.2025") == ["2025-02-01 00:00:00"]


def test_datashop_dates_have_the_month_first_unless_the_file_shows_otherwise():
    first = "ada|2/1/1996 0:00|p|s|correct"
    assert read_responses(tabs(STEPS, first)).responses[0].time == 823132800
    log = read_responses(tabs(STEPS, first, "ada|13/1/1996 0:00|p|t|hint"))
    assert log.responses[0].time == 820540800


def test_a_transactions_time_is_local_to_its_zone():
    log = tabs(f"{TRANSACTIONS}|Time Zone", "ada|1970-01-01 00:00:00|p|1|s|1|CORRECT|US/Eastern")
    assert read_responses(log).responses[0].time == 5 * 3600


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (",q,,1,", "row 3, column “student”"),
        ("a,,,1,", "row 3, column “question”"),
        ("a,q,,,", "row 3, column “correct”"),
        ("a,q,,2,", "row 3, column “correct”.*from 0 to 1"),
        ("a,q,,NaN,", "row 3, column “correct”"),
        ("a,q,,1,08:56.0", "row 3, column “time”"),
        ("a,q,,1,March", "row 3, column “time”"),
        ("a,q,,1,1e99", "row 3, column “time”"),
        ("a,q,,1,2025-02-30", "row 3, column “time”"),
        ("a,q,,1,2025-02-03 10:00 CST", "row 3, column “time”"),
        ("a,q,,1,1/2/2025", "row 3, column “time”.*day or the month"),
        ("a,q,,1,13/2/2025\na,r,,1,2/13/2025", "row 4, column “time”.*row 3 has the day first"),
    ],
)
def test_a_malformed_log_is_refused_by_row_and_column(row, message):
    with pytest.raises(Refusal, match=message):
        read_responses(f"{PLAIN}a,fine,,1,\n{row}".encode())


def test_a_file_that_is_no_log_is_told_what_a_log_needs():
    with pytest.raises(Refusal, match="student, question and correct"):
        read_responses(b"name,email\nAda,ada@example.org")
    with pytest.raises(Refusal, match="is a KC model"):
        read_responses(tabs(KCS, "1|Unit A|p|s|x|"))


def test_rows_that_hold_no_answer_are_listed_and_a_hint_is_an_error():
    rows = ["a||p|1|s|1|HINT|", "a||p|1||||", "a||p|1|t|1|STUDY|", "a||p|1|u|1|OK|tutor-performed"]
    log = read_responses(tabs(f"{TRANSACTIONS}|Student Response Subtype", *rows))
    assert outline(log) == [("p / s", 0, 1)]
    assert [skipped.where for skipped in log.skipped] == ["row 3", "row 4", "row 5"]


def test_attempts_within_one_second_go_by_their_numbers():
    rows = ["a|2020-01-01|p|1|s|2|CORRECT", "a|2020-01-01|p|1|s|1|INCORRECT"]
    assert outline(read_responses(tabs(TRANSACTIONS, *rows))) == [("p / s", 0, 1), ("p / s", 1, 2)]


def test_with_no_views_or_attempts_another_problem_in_between_starts_a_view():
    rows = ["a||p||s||INCORRECT", "a||p||s||INCORRECT", "a||q||s||CORRECT", "a||p||s||CORRECT"]
    assert [r.attempt for r in read_responses(tabs(TRANSACTIONS, *rows)).responses] == [1, 2, 1, 1]


def test_a_row_in_several_samples_counts_once():
    sample = tabs(TRANSACTIONS, "a|2020-01-01|p|1|s|1|CORRECT")
    log = read_responses(zipped(one=sample, two=sample))
    assert outline(log) == [("p / s", 1, 1)]
    assert log.skipped[0].where == "two, row 2"


def test_old_exports_with_a_row_for_each_kc_give_one_response():
    header = STEPS.replace("First Attempt", "Correct First Attempt") + "|Knowledge Component(Old)"
    log = read_responses(gzip.compress(tabs(header, "a||p|s|1|x", "a||p|s|1|y")))
    assert log.responses == [Response("a", "p / s", ("x", "y"), 1.0)]
    assert (log.kc_model, log.skipped) == ("Old", [])


def test_the_default_kc_model_has_several_real_concepts():
    header = f"{STEPS}|KC (Unique-step)|KC (Empty)|KC (Flat)|KC (Real)"
    log = tabs(header, "a||p|s|correct|1||all|x", "a||p|t|correct|2|.|all|y")
    assert read_responses(log).kc_model == "Real"
    assert read_responses(log, "unique-STEP").responses[1].concepts == ("2",)
    with pytest.raises(Refusal, match="Unique-step, Empty, Flat, Real"):
        read_responses(log, "Other")


def test_a_kc_file_tells_problems_of_one_name_apart_by_their_unit():
    log = tabs(f"{TRANSACTIONS}|Level (Unit)", "a||p|1|s|1|CORRECT|A", "a||p|1|s|1|CORRECT|B")
    kcs = tabs(KCS, "1|(Unit) A|p|s|x|y", "2|(Unit) B|p|s|z| ")
    for read in (read_responses(log, kc_file=kcs), read_responses(zipped(log=log, kcs=kcs))):
        assert [response.concepts for response in read.first_attempts] == [("x", "y"), ("z",)]
    with pytest.raises(Refusal, match="none of this log's steps"):
        read_responses(log, kc_file=tabs(KCS, "1|(Unit) A|other|s|x|"))


names = st.sampled_from(["=1+1", "'=x", "O'Neil, Zoë", "李明", 'say "a"', "a\tb\nc", "-1", "p / s"])
responses = st.builds(
    Response,
    student=names,
    question=names,
    concepts=st.lists(names, unique=True, max_size=3).map(tuple),
    score=st.floats(0, 1),
    time=st.sampled_from([0, 1_700_000_000_000_001]).flatmap(
        lambda start: st.integers(start, start + 2_000_000).map(lambda micro: micro / 1e6)
    ),
)


@given(st.lists(st.tuples(responses, st.booleans()), max_size=12), st.booleans())
def test_an_export_reads_back_to_the_same_responses(drawn, timed):
    log, attempts = [], {}
    for response, retry in sorted(drawn, key=lambda pair: (pair[0].student, pair[0].time)):
        key = response.student, response.question
        attempts[key] = attempts.get(key, 0) * retry + 1
        log.append(replace(response, attempt=attempts[key], time=response.time if timed else None))
    assert read_responses(write_datashop(log).encode()).responses == log


def test_an_export_holds_no_formula():
    written = write_datashop([Response("=1+1", "@q", ("+c",), 0.5, 1.5)])
    assert not [cell for cell in written.split() if cell[0] in "=@+"]


cells = st.sampled_from(["", ".", "1", "2", "CORRECT", "1/2/03", "99:99", '"']) | st.text(
    max_size=6
)


@given(st.sampled_from([TRANSACTIONS, STEPS, PLAIN.strip().replace(",", "|")]), st.data())
def test_any_cells_are_read_or_refused(header, data):
    width = header.count("|") + 1
    rows = data.draw(st.lists(st.lists(cells, min_size=width, max_size=width), max_size=3))
    try:
        log = read_responses(tabs(header, *map("|".join, rows)))
    except Refusal as refusal:
        assert "row" in str(refusal) or "neither plain text" in str(refusal)
    else:
        assert all(r.student and 0 <= r.score <= 1 and r.attempt >= 1 for r in log.responses)


@pytest.mark.parametrize(
    "data",
    [
        "student,question,correct\nada,q1,1\n".encode("utf-16-le"),
        b"stu\0dent,question,correct\nada,q1,1\n",
        b"student,question,correct\nada\0,q1,1\n",
        b"student,question,correct\n" + b"ada,q1,1\n" * 200 + b"\0" * 99,
    ],
    ids=["throughout", "header", "name", "end"],
)
def test_nul_bytes_are_named_as_the_cause(data):
    with pytest.raises(Refusal, match="NUL bytes"):
        read_responses(data)
