import pytest
from django.urls import reverse
from django.utils import timezone

from learners.api import courses, mastery
from learners.api.figures import columns, concepts, questions, students
from learners.api.figures.scope import Scope
from learners.models import Answer, Course
from recommender.api import replaying, rereading
from reread import demo
from tests.site import run_reread
from textbook.progress import silent


@pytest.mark.django_db
def test_the_demo_is_one_course_whose_class_is_marked_as_simulated(client):
    demo.build_demo(silent)
    answers = Answer.objects.count()
    demo.build_demo(silent)
    course = Course.objects.get(slug="demo")
    assert Answer.objects.count() == answers > 1000
    assert courses.list_students(course).filter(user__simulated=True).count() == 30
    assert not any(place.user.has_usable_password() for place in course.enrolments.all())
    scope = Scope(course)
    assert len(columns.list_section_columns(scope)) == 24
    lessons = concepts.list_lessons(scope, questions.analyse_questions(scope))
    assert 3 <= sum(lesson.grasp.weak for lesson in lessons) < len(lessons) / 4
    assert any(analysis.flags for analysis in questions.analyse_questions(scope))
    assert 3 <= sum(bool(each.concerns) for each in students.summarise_students(scope)) <= 15
    past, coming = course.assignments.all()
    assert past.due_at < timezone.now() < coming.due_at
    assert past.questions.exists() and coming.sections.exists()
    after, without = rereading.observe_rereading(scope)
    assert after.share > without.share + 0.1
    client.force_login(course.enrolments.get(role="instructor").user)
    page = client.get(reverse("class-rereading", args=["demo"])).text
    assert "30 of these students are simulated" in page

    stored = [mastery.load_states(student) for student in courses.list_students(course)]
    replaying.replay_course(course)
    assert [mastery.load_states(student) for student in courses.list_students(course)] == stored


def test_the_demo_refuses_a_folder_of_real_courses(tmp_path):
    (tmp_path / "reread.sqlite3").touch()
    result = run_reread(tmp_path, "demo", "--no-serve")
    assert (result.returncode, "holds real courses" in result.stderr) == (1, True)
    assert [path.name for path in tmp_path.iterdir()] == ["reread.sqlite3"]
