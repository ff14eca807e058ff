import json
from math import nan

from recommender.evaluation.report import write_report
from recommender.evaluation.results import Results, Table

TABLE = Table("a/b <i>", ["name", "AUC"], [["=1+1 <b>", 0.5], ["none", nan]], plot="AUC")


def test_a_missing_figure_is_n_a_in_text_and_null_in_json():
    results = Results("Test", [TABLE])
    assert results.as_text().splitlines()[-1].split() == ["none", "n/a"]
    assert json.loads(results.as_json())["tables"][0]["rows"][1] == {"name": "none", "AUC": None}


def test_text_stays_text_and_files_stay_in_the_report_s_folder(tmp_path):
    folder = tmp_path / "report"
    page = write_report(Results("Test", [TABLE], {"../out.run": "x"}), folder).read_text()
    assert "=1+1 &lt;b&gt;" in page and "<i>" not in page and 'width="50.0%"' in page
    assert "'=1+1" in next(folder.glob("*.csv")).read_text()
    assert list(tmp_path.iterdir()) == [folder] and (folder / "out.run").exists()
