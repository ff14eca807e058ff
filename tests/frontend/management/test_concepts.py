import csv
import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.textbook.concepts.books import DEMO, demo


def output(*arguments):
    call_command(*map(str, arguments), stdout=(stdout := StringIO()), stderr=StringIO())
    return stdout.getvalue()


def extracted(*arguments):
    return list(csv.DictReader(StringIO(output("extract", *arguments).lstrip("\ufeff"))))


def write_folder(folder, sections, concepts):
    (folder / "gold").mkdir(parents=True)
    tables = {
        "sections.csv": [
            ("section", "title", "text"),
            *((s.key, s.title, s.text) for s in sections),
        ],
        "gold/concepts.csv": [("item_id", "concept"), *concepts],
    }
    for name, rows in tables.items():
        with (folder / name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
    return folder


def test_extract_prints_the_best_of_each_section():
    rows = extracted(DEMO, "--top", 3)
    assert [row["item_id"] for row in rows[::3]] == [section.key for section in demo().book.body]
    assert {"Jaccard similarity", "dense retrieval"} <= {row["concept"] for row in rows}


def test_evaluate_scores_face_and_its_learning():
    printed = output("evaluate", "concepts", DEMO, "--methods", "face", "--json")
    scores, learning = json.loads(printed)["tables"]
    assert "face" in json.dumps(scores)
    assert "gain@10" in json.dumps(learning)


def test_weights_learn_ones_own_labels_and_never_score_their_own_book(tmp_path, monkeypatch):
    body, weights = demo().book.body, tmp_path / "mine.tsv"
    labels = [(s.key, word) for s in body[:16] for word in ("query", "document") if word in s.text]
    mine = write_folder(tmp_path / "mine", body[:16], labels)
    other = write_folder(tmp_path / "other", body[16:], [])

    def queries(folder):
        return sum(row["concept"] in ("query", "queries") for row in extracted(folder, "--top", 3))

    before, on_mine = queries(other), extracted(mine)
    output("train_concepts", mine, "--output", weights)
    monkeypatch.setenv("REREAD_CONCEPT_WEIGHTS", str(weights))
    assert queries(other) > before
    assert extracted(mine) == on_mine

    output("train_concepts", mine, "--fresh", "--output", weights)
    assert "so it is not scored" in " ".join(
        output("evaluate", "concepts", mine, "--methods", "face").split()
    )


def test_what_cannot_be_done_is_refused(tmp_path, monkeypatch):
    stray = write_folder(tmp_path / "stray", demo().book.body[:1], [("nowhere", "query")])
    with pytest.raises(CommandError, match="no section “nowhere”"):
        output("train_concepts", stray, "--output", tmp_path / "mine.tsv")
    with pytest.raises(CommandError, match="1 or more"):
        output("extract", stray, "--top", 0)
    monkeypatch.setenv("REREAD_CONCEPT_WEIGHTS", str(stray / "sections.csv"))
    with pytest.raises(CommandError, match="not a file of weights"):
        output("extract", stray)
