"""The `reread` command."""

import gc
import os
import sys

from reread.data_folder import SERVING, locate_data_folder

COMMANDS = {
    "Run the site": {
        "demo": "Serve a sample course with a simulated class",
        "serve": "Serve real courses: the web server and its worker",
        "backup": "Save the database and the pictures in one archive",
        "restore": "Load such an archive",
    },
    "Fill it": {
        "import_book": "Import a book, or its next edition",
        "import_questions": "Add a question bank to a book",
        "import_roster": "Invite a class list to a course",
        "import_responses": "Add another system's log of answers to a course",
        "export": "Print a course's gradebook, mastery or answer log",
    },
    "Experiment, with no database": {
        "extract": "Print each section's concepts",
        "rank": "Print the sections to reread for each question, as a TREC run",
        "trace": "Predict each answer in a log from the student's earlier ones",
        "generate_questions": "Print practice questions made from a book's own sentences",
        "evaluate": "Score all methods side by side",
        "train_concepts": "Retrain the concept extractor",
        "train_ranker": "Retrain the ranker",
    },
}


def main() -> None:
    command = sys.argv[1] if len(sys.argv) > 1 else "--help"
    if command in ("-h", "--help") or sys.argv[1:] == ["help"]:
        print(_usage())
        return
    if command in ("--version", "version"):  # Django would give its own
        from importlib.metadata import version

        print(version("reread"))
        return
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    gc.set_threshold(100_000)  # commands build up many objects, and few of them are in cycles
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "reread.settings")
    os.environ["REREAD_DEMO"] = str(command == "demo")
    if command == "demo":  # it keeps clear of all that is set up for real courses
        for name in ("DATABASE_URL", "REDIS_URL", "REREAD_URL", "REREAD_HOSTS", "REREAD_MAIL_URL"):
            os.environ.pop(name, None)
        os.environ["REREAD_DATA_DIR"] = str(locate_data_folder("reread-demo"))
    is_long = command.startswith("import_") or command == "backup"
    if is_long and (locate_data_folder() / SERVING).exists():
        yield_to_pages()

    try:
        from django.core.management import execute_from_command_line

        execute_from_command_line(sys.argv)
    except KeyboardInterrupt:
        sys.exit(130)


def yield_to_pages() -> None:
    """On a machine that they share, a student's request goes before long work."""
    if hasattr(os, "nice"):
        os.nice(10)


def _usage() -> str:
    lines = [
        "usage: reread COMMAND [--help]",
        "",
        "A textbook that tells each student what to reread.",
    ]
    for group, commands in COMMANDS.items():
        lines += ["", f"{group}:", *(f"  {name:<20}{does}" for name, does in commands.items())]
    return "\n".join(lines)
