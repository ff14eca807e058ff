import io
import os
import zipfile
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from learners.api import accounts, highlights
from recommender.api import authoring, drafts, jobs, pipeline, uploads
from recommender.models import Job
from recommender.models.drafts import Draft
from tests.cast import CELLS, answer, run_jobs
from textbook.formats import limits
from textbook.models import Book

TEXT = CELLS.read_text()
CELL = "Inside the cell"


@pytest.fixture(autouse=True)
def folder(settings, tmp_path):
    settings.DATA_DIR, settings.MEDIA_ROOT = tmp_path, tmp_path / "media"
    return tmp_path / "uploads"


@pytest.fixture
def otto(client, outsider):
    client.force_login(outsider)
    return client


def upload(client, content=TEXT, address="/uploads/"):
    content = content if isinstance(content, bytes) else content.encode()
    draft = client.post(address, {"file": SimpleUploadedFile("book.md", content)}).url
    jobs.run_job(Job.objects.latest("pk").pk)
    return draft


def change(client, draft, action, **fields):
    return client.post(f"{draft}changes/", {"action": action, **fields}, follow=True).text


def publish(client, draft):
    change(client, draft, "publish")
    run_jobs()
    return client.get(draft, follow=True).text


def test_the_outline_editor_shows_code_line_by_line_and_as_text(otto):
    code = "```\nif a <b> c:\n    run()\n```\n\n"
    draft = upload(otto, TEXT.replace("## The membrane\n\n", f"## The membrane\n\n{code}"))
    page = otto.get(f"{draft}part/?chapter={CELL}&section=The membrane").text
    assert "if a &lt;b&gt; c:\n    run()" in page


def test_a_book_is_edited_and_published_and_the_same_file_again_changes_nothing(
    otto, outsider, folder
):
    draft = upload(otto)
    assert "is a thin layer of fat" in otto.get(draft).text
    assert "Small molecules" in otto.get(f"{draft}part/?chapter={CELL}&section=The membrane").text
    change(otto, draft, "rename", to="My <b>cells</b>")
    change(otto, draft, "leave-out", chapter="Moving things")
    change(otto, draft, "merge", chapter=CELL, section="Energy")
    change(otto, draft, "undo", index=1)
    assert "no section “Nope”" in change(otto, draft, "merge", chapter=CELL, section="Nope")
    assert "Add your questions" in (page := publish(otto, draft))
    assert "students can practise in 2 of the 3 sections" in page
    book = outsider.books.get()
    assert (book.title, book.shared, book.sections.count()) == ("My <b>cells</b>", False, 4)
    assert book.concepts.exists()

    again = upload(otto)
    assert "No chapter, section or question differs" in otto.get(again).text
    publish(otto, again)
    assert (Book.objects.get().sections.count(), book.questions.filter(origin="book").count()) == (
        4,
        8,
    )
    assert not list(folder.iterdir())
    assert not Draft.objects.exists()

    otto.post(f"/books/{book.slug}/delete/")
    assert not Book.objects.exists()


def test_two_uploads_of_one_file_make_one_book(otto):
    first, second = upload(otto), upload(otto)
    publish(otto, first)
    change(otto, second, "publish")
    jobs.run_job(Job.objects.latest("pk").pk)
    assert "A new edition of" in otto.get(second).text
    assert Book.objects.count() == 1
    change(otto, second, "separate")
    publish(otto, second)
    assert Book.objects.count() == 2


def test_a_new_edition_shows_its_changes_before_and_after_and_keeps_answers(
    client, instructor, student
):
    answer(student, "mostly made of")
    client.force_login(instructor.user)
    text = TEXT.replace("thousands", "hundreds").replace("30 ± 2", "32 ± 2")
    draft = upload(client, text, "/books/cells/editions/")
    for page in (client.get(draft).text, publish(client, draft)):
        assert "1 section changed" in page
        assert "0 added, 1 changed, 0 removed" in page
    assert student.answers.get().score == 1
    assert "cannot be deleted" in client.post("/books/cells/delete/", follow=True).text


def test_a_bundle_asks_which_book(otto):
    bundle = io.BytesIO()
    with zipfile.ZipFile(bundle, "w") as files:
        for slug in ("tea", "rye"):
            files.writestr(
                f"collections/{slug}.collection.xml",
                '<collection xmlns="http://cnx.rice.edu/collxml" xmlns:md="http://cnx.rice.edu/mdml">'
                f"<metadata><md:title>On {slug}</md:title><md:slug>{slug}</md:slug></metadata>"
                f'<content><module document="{slug}"/></content></collection>',
            )
            files.writestr(
                f"modules/{slug}/index.cnxml",
                '<document xmlns="http://cnx.rice.edu/cnxml"><title>Growing</title>'
                f"<content><para>Much {slug} grows here.</para></content></document>",
            )
    draft = upload(otto, bundle.getvalue())
    assert "On tea" in otto.get(draft).text
    change(otto, draft, "choose", collection="rye")
    run_jobs()
    assert "Much rye grows" in otto.get(draft).text


def test_a_refused_discarded_or_abandoned_upload_leaves_nothing(otto, folder):
    assert "book.md cannot be read" in otto.get(upload(otto, b"PK\x03\x04 cut short")).text
    change(otto, upload(otto), "discard")
    upload(otto)
    Draft.objects.update(updated_at=timezone.now() - timedelta(days=3))
    otto.get("/books/")
    assert Draft.objects.exists()
    drafts.discard_abandoned()
    assert not list(folder.iterdir())
    assert not Draft.objects.exists()


def test_only_approved_instructors_upload_and_only_to_their_own(
    client, student, instructor, outsider
):
    client.force_login(instructor.user)
    draft = upload(client)
    client.force_login(student.user)
    assert client.post("/uploads/").status_code == 403
    client.force_login(outsider)
    for address in (f"{draft}changes/", "/books/cells/editions/", "/books/cells/delete/"):
        assert client.post(address, {"action": "discard"}).status_code == 404
    assert client.get(draft).status_code == 404


@pytest.mark.parametrize("address", ["/uploads/", "/api/uploads/"])
def test_a_large_body_is_refused_unread(outsider, address):
    client = Client(enforce_csrf_checks=True)
    client.cookies["csrftoken"] = "a" * 32
    for user, size in ((accounts.create_account("s", "S", None), 5), (outsider, 2000)):
        client.force_login(user)
        response = client.post(address, {"a": "b"}, CONTENT_LENGTH=str(size * limits.MB))
        assert response.status_code == 413
        assert not response.wsgi_request._read_started
    assert client.post(address, {"a": "b"}).status_code == 403  # no CSRF token


def test_the_api_goes_from_a_file_to_a_book(otto):
    file = SimpleUploadedFile("book.md", TEXT.encode())
    draft = f"/api/uploads/{otto.post('/api/uploads/', {'file': file}).json()['id']}/"
    assert otto.post(f"{draft}publish/").status_code == 400
    run_jobs()
    outline = otto.post(f"{draft}outline/", {"action": "leave-out", "chapter": "Preface"}).json()
    assert [chapter["name"] for chapter in outline["chapters"]] == [CELL, "Moving things"]
    assert otto.post(f"{draft}outline/", {"action": "burn"}).status_code == 400
    assert otto.get(draft).json()["edits"][0]["chapter"] == "Preface"
    job = otto.post(f"{draft}publish/").json()["id"]
    run_jobs()
    assert otto.get(f"/api/jobs/{job}/").json()["result"] == {"book": "cells"}
    assert otto.delete("/api/books/cells/").status_code == 204


def test_the_clean_up_spares_the_files_of_waiting_jobs(otto, outsider, book, folder):
    change(otto, upload(otto), "publish")
    bank = authoring.queue_bank(book, outsider, SimpleUploadedFile("bank.txt", b"Cells live. {T}"))
    Draft.objects.update(updated_at=timezone.now() - timedelta(days=3))
    for path in folder.iterdir():
        os.utime(path, (0, 0))
    drafts.discard_abandoned()
    run_jobs()
    bank.refresh_from_db()
    assert (outsider.books.count(), len(bank.result["added"])) == (1, 1)


@pytest.mark.parametrize(
    ("module", "step"), [(pipeline, "queue_book"), (uploads, "discard_upload")]
)
def test_publishing_that_is_cut_short_gives_one_tagged_book(otto, monkeypatch, module, step):
    def die(_):
        raise SystemExit

    draft = upload(otto)
    change(otto, draft, "publish")
    job = Job.objects.latest("pk")
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(module, step, die)
        jobs.run_job(job.pk)
    jobs.run_job(job.pk)
    run_jobs()
    assert otto.get(draft).url == "/books/cells/"
    assert Book.objects.get().concepts.exists()


def test_a_book_with_students_notes_cannot_be_deleted(client, instructor, student, book):
    highlights.add_highlight(student, book.sections.first(), None, "", 0, "Mine")
    student.course.books.clear()
    client.force_login(instructor.user)
    assert "highlights or notes" in client.post("/books/cells/delete/", follow=True).text
    assert student.highlights.get().note == "Mine"


@pytest.mark.parametrize(
    ("declared", "stored"),
    [("English (United States), with some Spanish", "en"), ("en_GB", "en-GB")],
)
def test_a_book_is_stored_with_a_language_code_and_no_nul(otto, declared, stored):
    about = f'---\ntitle: "Ce\\0lls"\ncredit: "M\\0e"\nlanguage: {declared}\n---'
    draft = upload(otto, about + TEXT.split("---", 2)[2])
    assert ("It is no code" in otto.get(draft).text) == (stored == "en")
    change(otto, draft, "rename", chapter=CELL, to="With\0in")
    publish(otto, draft)
    book = Book.objects.get()
    assert (book.title, book.credit, book.language) == ("Cells", "Me", stored)
    assert book.chapters.filter(title="Within").exists()
