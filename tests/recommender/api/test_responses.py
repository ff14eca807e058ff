import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError

from learners.api import courses, logs, mastery
from learners.formats.responses import read_responses, write_datashop
from learners.models import Answer
from recommender.api import jobs, pipeline, responses, uploads
from tests.cast import answer, enrol, run_jobs


def export(course):
    return write_datashop(logs.list_responses(course))


def test_an_export_is_pseudonymous_and_reads_back_to_the_same_mastery(student, instructor, book):
    answer(student, "mostly made of", "Starch")
    answer(student, "mostly made of")
    answer(student, "sodium pump?", "It is a protein")
    answer(student, "so many", "A private thought.")
    answer(student, "work against")
    text = export(student.course)
    assert "Sam" not in text
    assert "private" not in text

    copy = courses.create_course(instructor.user, "Copy", [book])
    pipeline.refresh_course(copy.pk)
    responses.import_log(copy, read_responses(text.encode()))
    assert mastery.load_states(courses.list_students(copy).get()) == mastery.load_states(student)
    assert responses.import_log(student.course, read_responses(text.encode()))["added"] == 0


def test_a_foreign_log_counts_for_its_concepts_and_never_twice(student):
    log = b"student,question,concepts,correct\nsam,a,Diffusion~~C++,0\nsam,b,Diffusion,1\nz,a,C++,1"
    assert [responses.import_log(student.course, read_responses(log))["added"] for _ in "12"] == [
        3,
        0,
    ]
    states = mastery.load_states(student)
    assert (states["diffusion"].answers, states["kc:C++"].answers) == (2, 1)
    assert not courses.list_students(student.course).get(student_id="z").user.has_usable_password()


def test_a_student_goes_on_from_an_imported_attempt(student):
    log = b"student,question,correct\nsam,What is the cell membrane mostly made of?,0"
    responses.import_log(student.course, read_responses(log))
    assert answer(student, "mostly made of").question.verdict == "right"
    assert [row.attempt for row in student.answers.all()] == [1, 2]


@pytest.mark.parametrize(
    ("score", "stored", "said"), [("1", 2, "2 first attempts"), ("maybe", 0, "ow 3")]
)
def test_the_site_imports_a_log_whole_or_names_the_fault(client, instructor, score, stored, said):
    client.force_login(instructor.user)
    log = SimpleUploadedFile("log.csv", f"student,question,correct\na,q,1\nb,q,{score}".encode())
    client.post("/courses/biology/logs/", {"log": log})
    jobs.run_job(instructor.user.jobs.get().pk)
    run_jobs()
    assert Answer.objects.count() == stored
    assert said in client.get("/courses/biology/logs/").text


def test_a_real_export_goes_in_whole_and_comes_back_out(course, test_data):
    log = read_responses(test_data / "responses/datashop/ds76_tx_geometry.txt.gz")
    summary = responses.import_log(course, log)
    assert (summary["responses"], summary["correct"], summary["added"]) == (5104, 3836, 6778)
    assert len(read_responses(export(course).encode()).first_attempts) == 5104


def test_a_student_id_outranks_a_username_that_imitates_it(student):
    student.student_id = "1234"
    student.save()
    impostor = enrol(student.course, "1234")
    responses.import_log(student.course, read_responses(b"student,question,correct\n1234,q,1"))
    assert (student.answers.count(), impostor.answers.count()) == (1, 0)


def test_a_log_waits_for_the_next_start_when_the_database_was_away(
    student, instructor, monkeypatch
):
    def fail(*arguments):
        raise OperationalError

    file = SimpleUploadedFile("log.csv", b"student,question,correct\nsam,a,1")
    job = responses.queue_log(student.course, instructor.user, file, "", None)
    with monkeypatch.context() as patch:
        patch.setattr(logs, "store_responses", fail)
        jobs.run_job(job.pk)
    jobs.run_job(job.pk)
    job.refresh_from_db()
    assert (job.state, student.answers.count()) == ("done", 1)
    assert not uploads.locate_upload(job.arguments["names"][0]).exists()
