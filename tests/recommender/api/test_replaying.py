from learners.api import courses, logs, mastery
from learners.tracing.data import Response
from learners.tracing.mastery import Tracer
from recommender.api import replaying
from tests.cast import answer


def test_a_class_of_two_keeps_the_priors(student, classmate):
    answer(student, "mostly made of")
    assert not replaying.refit_course(student.course_id)
    assert mastery.load_tracer(student.course) == Tracer()


def test_a_refit_learns_a_hard_concept_and_loses_no_answer_given_meanwhile(student):
    course = student.course
    logs.store_responses(
        course,
        (
            Response(f"s{who}", f"q{step}", ("diffusion",), float(step > 5 + who % 3))
            for who in range(40)
            for step in range(10)
        ),
    )

    def answer_midway(step, done):
        if step == "Updating mastery" and done > 0.5 and not student.answers.exists():
            answer(student, "is called")

    assert replaying.refit_course(course.pk, answer_midway)
    assert mastery.load_tracer(course).parameters("diffusion").prior < 0.3
    stored = [mastery.load_states(place) for place in courses.list_students(course)]
    assert mastery.load_states(student)["diffusion"].answers == 1
    replaying.replay_course(course)
    assert [mastery.load_states(place) for place in courses.list_students(course)] == stored
    assert not replaying.refit_course(course.pk)
