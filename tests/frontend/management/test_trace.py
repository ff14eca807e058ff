import csv
import json

import pytest
from django.core.management import CommandError, call_command

from learners.formats.responses import write_datashop
from learners.tracing.data import Response

TRAIN = [Response(f"s{s}", f"q{q}", ("c",), float(s % 2)) for s in range(20) for q in range(4)]


@pytest.fixture
def train(tmp_path):
    retry = Response("s0", "q0", ("c",), 1.0, attempt=2)
    (tmp_path / "train.txt").write_text(write_datashop([*TRAIN, retry]))
    return tmp_path / "train.txt"


def test_every_row_of_a_plain_log_is_predicted_in_the_files_order(train, tmp_path, capsys):
    rows = ["r1,ada,q0,c,1", "r2,=ben,q0,c,0", "r3,ada,q0,c,0.5", "r4,=ben,q0,c,1"]
    test = tmp_path / "test.csv"
    test.write_text("\n".join(["response,student,question,concepts,correct", *rows]))
    call_command("trace", train, test)
    header, *printed = csv.reader(capsys.readouterr().out.splitlines())
    assert header == ["response", "student", "question", "concepts", "correct", "predicted"]
    assert [",".join(row[:-1]) for row in printed] == [row.replace("=", "'=") for row in rows]
    first, second, after_right, after_wrong = (float(row[-1]) for row in printed)
    assert after_wrong < first == second < after_right


def test_a_datashop_log_is_traced_by_first_attempts_and_says_so(train, capsys):
    call_command("trace", train, train, "--model", "pfa", "--kc-model", "default")
    printed = capsys.readouterr()
    assert len(printed.out.splitlines()) == 1 + len(TRAIN)
    assert "left out 1 retries" in printed.err


def test_an_unknown_kc_model_is_one_clear_message(train):
    with pytest.raises(CommandError, match="The file has: Default"):
        call_command("trace", train, train, "--kc-model", "Other")


def test_evaluate_shows_the_models_side_by_side(train, capsys):
    call_command("evaluate", "tracing", train, "--json")
    [table] = json.loads(capsys.readouterr().out)["tables"]
    assert [row["model"] for row in table["rows"]] == ["reread", "difficulty", "pfa", "bkt"]
