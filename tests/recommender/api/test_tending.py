from recommender.api import tending
from recommender.models import Job
from tests.cast import answer, run_jobs


def test_new_answers_bring_one_refit_and_one_screening(student):
    tending.tend_site()
    assert not Job.objects.exists()
    answer(student, "mostly made of")
    for _ in range(2):
        tending.tend_site()
        run_jobs()
    names = [job.function.rpartition(".")[2] for job in Job.objects.order_by("pk")]
    assert names == ["withdraw_missed_questions", "refit_course"]


def test_a_book_whose_import_was_cut_short_gets_tagged(book):
    tending.tend_site()
    run_jobs()
    assert book.concepts.exists()
