"""The known counts of public logs."""

from collections import Counter

import pytest

from learners.formats.responses import read_responses, write_datashop


@pytest.fixture
def datashop(test_data):
    return test_data / "responses" / "datashop"


def sizes(responses):
    """Students, questions and concepts."""
    concepts = {concept for response in responses for concept in response.concepts}
    return len({r.student for r in responses}), len({r.question for r in responses}), len(concepts)


@pytest.mark.parametrize(
    ("name", "rows", "skipped", "models", "model", "counts"),
    [
        ("ds76_tx_geometry", 6778, 0, 15, "Textbook", (59, 139, 12)),
        ("ds76_step_excerpt", 230, 0, 48, "Original", (4, 113, 15)),
        ("ds96_tx", 1873, 0, 3, "Default", (7, 253, 20)),
        ("ds96_step", 951, 0, 3, "Default", (7, 253, 20)),
        ("ds96_step_resaved", 951, 0, 3, "Default", (7, 253, 20)),
        ("ds1_step_excerpt", 9999, 0, 3, "Default", (15, 948, 7)),
        ("ds6224_tx_chemistry", 5553, 213, 3, "Default", (15, 324, 42)),
        # Of its 514 items, 7 were only ever studied.
        ("ds1465_tx_cloze_excerpt", 2074, 133, 5, "Default", (17, 507, 143)),
    ],
)
def test_every_row_of_an_export_is_accounted_for(
    datashop, name, rows, skipped, models, model, counts
):
    log = read_responses(datashop / f"{name}.txt.gz")
    assert (len(log.responses), len(log.skipped)) == (rows - skipped, skipped)
    assert (len(log.kc_models), log.kc_model, sizes(log.responses)) == (models, model, counts)
    assert read_responses(write_datashop(log.responses).encode()).responses == sorted(
        log.responses, key=lambda response: response.student
    )


@pytest.mark.parametrize(
    ("name", "steps", "correct"),
    [("ds76_tx_geometry", 5104, 3836), ("ds6224_tx_chemistry", 5001, 3104), ("ds96_tx", 1012, 703)],
)
def test_transactions_roll_up_to_first_attempts(datashop, name, steps, correct):
    first = read_responses(datashop / f"{name}.txt.gz").first_attempts
    assert (len(first), sum(response.score for response in first)) == (steps, correct)


def test_a_later_visit_with_no_logged_view_is_a_new_view(datashop):
    first = read_responses(datashop / "ds96_tx.txt.gz").first_attempts
    assert len({(r.student, r.question) for r in first}) <= 963 < len(first)


def test_the_roll_up_agrees_with_datashops_own(datashop):
    ours, theirs = (
        Counter((r.student, r.question, r.score) for r in read_responses(path).first_attempts)
        for path in (datashop / "ds76_tx_geometry.txt.gz", datashop / "ds76_step_excerpt.txt.gz")
    )
    assert (ours & theirs).total() == 230


def test_a_spreadsheet_changes_nothing_but_the_seconds(datashop):
    clean, resaved = (
        Counter((r.student, r.question, r.concepts, r.score, r.time // 60) for r in log.responses)
        for log in map(read_responses, sorted(datashop.glob("ds96_step*")))
    )
    assert clean == resaved


def test_any_kc_model_may_be_chosen(datashop):
    log = read_responses(datashop / "ds1465_tx_cloze_excerpt.txt.gz", "Cluster")
    assert sizes(log.responses)[2] == 36


def test_a_kc_file_gives_every_step_its_concepts(datashop):
    geometry, kc_file = datashop / "ds76_tx_geometry.txt.gz", datashop / "ds76_kcm.txt"
    log = read_responses(geometry, kc_file=kc_file)
    assert (len(log.kc_models), log.kc_model) == (3, "DecompArithDiam")
    assert sizes([response for response in log.responses if response.concepts]) == (59, 139, 13)
    lasso = read_responses(geometry, "Lasso Model", kc_file)
    assert max(len(response.concepts) for response in lasso.responses) == 7


@pytest.mark.parametrize(
    ("name", "rows", "students", "questions", "concepts", "partial"),
    [
        ("assistments09", (58_266, 220_070), (623, 2491), 17_708, 123, 0),
        ("statics", (33_600, 155_697), (57, 225), 1223, 98, 0),
        ("forget_se", (2257, 8616), (37, 149), 56, 10, 729),
    ],
)
def test_the_benchmarks_are_read_whole(
    test_data, name, rows, students, questions, concepts, partial
):
    paths = sorted((test_data / "responses" / name).glob("t*.csv*"))
    test, train = (read_responses(path).responses for path in paths)
    assert ((len(test), len(train)), (sizes(test)[0], sizes(train)[0])) == (rows, students)
    assert sizes(test + train)[1:] == (questions, concepts)
    assert sum(0 < response.score < 1 for response in test + train) == partial
