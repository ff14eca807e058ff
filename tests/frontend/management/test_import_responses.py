import json
from io import StringIO

from django.core.management import call_command


def test_a_dry_run_counts_first_attempts_and_needs_no_database(tmp_path):
    (log := tmp_path / "log.csv").write_text(
        "student,question,correct\nada,q1,0\nada,q1,1\nbo,q1,1"
    )
    call_command("import_responses", log, "--dry-run", "--json", stdout=(stdout := StringIO()))
    counts = {"responses": 2, "correct": 1, "students": 2, "skipped": []}
    assert json.loads(stdout.getvalue()) == counts
