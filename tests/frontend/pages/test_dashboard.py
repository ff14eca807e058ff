from learners.api import figures
from tests.cast import answer


def test_the_heat_map_has_a_row_for_each_student_and_none_for_staff(student, classmate, instructor):
    answer(student, "mostly made of", "Starch")
    answer(instructor, "mostly made of", "Starch")
    heat_map = figures.build_heat_map(student.course)
    assert [section.title for section in heat_map.sections] == ["The membrane", "Energy", "Pumps"]
    levels = {row.user.name: [cell.level for cell in cells] for row, cells in heat_map.rows}
    assert levels == {
        "Cleo Classmate": ["unknown"] * 3,
        "Sam Student": ["weak", "unknown", "unknown"],
    }


def test_missed_concepts_count_first_attempts(student, classmate):
    answer(student, "is called", "osmosis")
    answer(student, "is called")
    answer(classmate, "is called")
    worst = figures.list_missed_concepts(student.course)[0]
    assert (worst.concept.name, worst.missed, worst.answers) == ("diffusion", 1, 2)


def test_students_cannot_see_the_class(client, student, instructor):
    client.force_login(student.user)
    assert client.get("/courses/biology/class/").status_code == 403
    client.force_login(instructor.user)
    assert "Sam Student" in client.get("/courses/biology/class/").text
