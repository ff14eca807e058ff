from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.conf import settings

from frontend import invitations as links
from frontend.management.database import open_database
from frontend.management.importing import ImportCommand, count
from learners.api import courses, invitations
from learners.formats.rosters import read_roster


class Command(ImportCommand):
    help = "Gives each student of a roster a personal link, and mails it where mail is set up."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--course", metavar="SLUG")

    def handle(self, path: Path, **options: Any) -> None:
        roster = read_roster(path)
        students = [{"name": s.name, "email": s.email, "id": s.id} for s in roster.students]
        if not options["dry_run"]:
            open_database()
            course = courses.get_course(options["course"])
            site = settings.SITE_URL or "http://127.0.0.1:8000"
            invited = invitations.invite_students(course, roster.students)
            for student, invitation in zip(students, invited, strict=True):
                student["link"] = links.make_link(site, invitation)
            if settings.MAIL_URL and settings.SITE_URL:
                links.mail_invitations(course.pk, site, self.progress)
        summary = {"students": students, "skipped": [asdict(item) for item in roster.skipped]}
        lines = ["  ".join(filter(None, student.values())) for student in students]
        self.report(summary, [*lines, count(len(students), "student")], options["json"])
