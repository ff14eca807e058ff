import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError

from recommender.api import drafts
from tests.cast import CELLS, run_jobs


def test_an_upload_waits_for_the_next_start_when_the_database_was_away(instructor, monkeypatch):
    def fail(*arguments, **options):
        raise OperationalError

    draft = drafts.start_draft(instructor.user, SimpleUploadedFile("cells.md", CELLS.read_bytes()))
    with monkeypatch.context() as patch, pytest.raises(OperationalError):
        patch.setattr(drafts, "run_confined", fail)
        drafts.read_draft(draft.pk, None, print)
    run_jobs()
    draft.refresh_from_db()
    assert drafts.load_draft(draft).body
