"""Times every command, job, page and API route, at each size, and prints a table of each.

A size is `demo`, `psychology`, `tenfold` (ten times psychology's words, with 500 students) or the
path of any book. A process's memory is its peak; a request's is the peak of what it allocates.
"""

import argparse
import tempfile
from pathlib import Path

from benchmarks.everything.books import join_books
from benchmarks.everything.processes import Site
from benchmarks.everything.timings import Timing, tabulate
from benchmarks.site import locate_psychology

DEMO = Path(__file__).parents[2] / "reread" / "demo_book"
SIZES = ("demo", "psychology", "tenfold")
STUDENTS = {"demo": 30, "tenfold": 500}
PARTS = ("requests", "jobs", "commands", "experiments", "peers")
PEER_SECONDS = 120


def locate_book(size: str, folder: Path) -> Path:
    if size == "tenfold":
        return join_books(locate_psychology(), 10, folder / "tenfold")
    return DEMO if size == "demo" else locate_psychology() if size == "psychology" else Path(size)


def time_size(site: Site, size: str, parts: list[str], students: int | None = None) -> str:
    """Gives the size in words."""
    book, students = locate_book(size, site.folder), students or STUDENTS.get(size, 50)
    if size == "demo":
        site.time("--help", "--help")
        site.time_serving("demo, until it is healthy", "demo", site.folder / "demo")
    site.time("import_book", "import_book", book)
    description = site.call("course", "open_course", students)
    log = site.time("export --format datashop", "export", "timed", "--format", "datashop")
    roster, bank = site.folder / "roster.txt", site.folder / "bank.csv"
    roster.write_text("".join(f"Student {n} <s{n}@example.org>\n" for n in range(students)))
    site.time("import_roster", "import_roster", roster, "--course", "timed")
    site.call("course", "write_bank", bank)
    site.call("jobs", "queue_upload", book, site.folder)
    time_jobs(site)
    if "requests" in parts:
        site.timings += [Timing(**row) for row in site.call("requests", "time_routes")]
    if "commands" in parts:
        time_commands(site, bank, log)
    if "jobs" in parts:
        site.call("jobs", "queue_the_rest", bank, log)
        time_jobs(site)
    if "experiments" in parts:
        time_experiments(site, size, book, log)
    if "peers" in parts and size != "tenfold":
        time_peers(site, book, log)
    return description


def time_jobs(site: Site) -> None:
    while job := site.call("jobs", "find_next"):
        code = f"from recommender.api import jobs; jobs.run_job({job[0]})"
        site.time(job[1], "shell", "-v0", "-c", code, group="job")


def time_commands(site: Site, bank: Path, log: Path) -> None:
    """What changes the site is timed on a restored copy of it."""
    for table in ("gradebook", "mastery"):
        site.time(f"export --format {table}", "export", "timed", "--format", table)
    archive, copy = site.folder / "backup.zip", Site(site.folder / "copy", site.timings)
    copy.folder.mkdir()
    site.time("backup", "backup", archive)
    copy.time("restore", "restore", archive)
    copy.time("import_questions", "import_questions", bank)
    second = copy.call("course", "open_second_course")
    copy.time("import_responses", "import_responses", log, "--course", second)
    copy.time_serving("serve, until it is healthy", "serve", copy.data)


def time_experiments(site: Site, size: str, book: Path, log: Path) -> None:
    time = site.time if size in SIZES else site.time_if_taken
    for command in ("extract", "generate_questions"):
        site.time(command, command, book)
    weights = ("--output", site.folder / "weights")
    time("rank", "rank", book)
    time("train_concepts", "train_concepts", book, "--fresh", *weights)
    if book != DEMO:  # it takes two books
        time("train_ranker", "train_ranker", book, DEMO, *weights)
    if size != "tenfold":  # the joined books are not scored, as all were trained on
        time("evaluate concepts", "evaluate", "concepts", book, "--methods", "face")
        time("evaluate ranking", "evaluate", "ranking", book)
        time("evaluate gaps", "evaluate", "gaps", book)
    site.time("evaluate tracing", "evaluate", "tracing", log)
    site.time("trace", "trace", log, log)
    site.time("trace --model bkt", "trace", log, log, "--model", "bkt")


def time_peers(site: Site, book: Path, log: Path) -> None:
    """pke beside `extract`, and pyBKT beside `trace --model bkt`."""
    site.time("pyBKT: trace", "trace", log, log, "--model", "pybkt", limit=PEER_SECONDS)
    for method in ("tfidf", "topicrank"):
        name = f"pke: extract --method {method}"
        site.time(name, "extract", book, "--method", method, limit=PEER_SECONDS)


def main() -> None:
    parser = argparse.ArgumentParser(prog="benchmarks.everything", description=__doc__)
    parser.add_argument("sizes", nargs="*", default=SIZES)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="parts to time")
    parser.add_argument("--students", type=int, help="default: 30, 50 or 500, by the size")
    options = parser.parse_args()
    timings = {}
    for size in options.sizes:
        with tempfile.TemporaryDirectory(prefix="reread-benchmark-") as folder:
            site, name = Site(Path(folder)), Path(size).name
            print(f"{name}: {time_size(site, size, options.only, options.students)}", flush=True)
            timings[name] = site.timings
    print(*(f"\n{table.as_text()}" for table in tabulate(timings)), sep="\n")


if __name__ == "__main__":
    main()
