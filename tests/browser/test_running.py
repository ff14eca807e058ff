from playwright.sync_api import expect

from tests.browser.steps import check_access, enter_as_instructor, join_as_new_student


def go(page, tab):
    page.get_by_role("navigation", name="Course").get_by_role("link", name=tab).click()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_term_from_the_first_assignment_to_the_next_terms_copy(open_page, demo):
    """In a course of its own, so that the demo's stays as other tests expect it."""
    teacher = enter_as_instructor(lambda at: open_page(at, timezone_id="Asia/Kolkata"), demo)
    teacher.goto("/courses/new/")
    expect(teacher.get_by_label("Time zone")).to_have_value("Asia/Kolkata")
    teacher.get_by_label("Course title").fill("Spring term")
    teacher.get_by_role("checkbox").first.check()
    press(teacher, "Create the course")

    go(teacher, "Assignments")
    teacher.get_by_role("link", name="New assignment").click()
    teacher.get_by_label("Title").fill("Week 1")
    teacher.get_by_label("Due (Kolkata time)").fill("2150-02-24T23:59")
    teacher.locator(".picker-chapter", has_text="What a searcher wants").locator(
        "> summary"
    ).click()
    teacher.get_by_role("checkbox", name="What a searcher wants").check()
    expect(teacher.locator("[data-total]")).to_contain_text("1 section, ")
    check_access(teacher)
    press(teacher, "Save the assignment")

    go(teacher, "People")
    student = join_as_new_student(open_page, teacher, "Tai Term", timezone_id="Asia/Taipei")
    student.get_by_role("link", name="Week 1").click()
    expect(student.locator(".lede")).to_have_text("Due Tue 24 Feb 2150, 23:59 Kolkata time")
    question = student.locator(".question", has_text="judged against")
    question.get_by_label("The exact words").check()
    question.get_by_role("button", name="Check").click()
    expect(question.locator(".verdict")).to_contain_text("Not quite")
    question.get_by_label("What the searcher wanted").check()
    question.get_by_role("button", name="Try again").click()
    expect(student.locator(".figures dd").first).to_contain_text("0.5 of")
    expect(question.locator(".key-mark")).to_have_count(0)
    student.get_by_text("How your points add up").click()
    check_access(student)

    teacher.reload()
    teacher.get_by_label("Tick everyone").check()
    teacher.get_by_label("Group name").fill("Monday")
    press(teacher, "Put in the group")
    expect(teacher.get_by_role("row", name="Tai Term")).to_contain_text("Monday")
    check_access(teacher)

    go(teacher, "Assignments")
    teacher.get_by_role("link", name="Week 1").click()
    check_access(teacher)
    teacher.get_by_role("link", name="Tai Term").click()
    teacher.get_by_label("Due for this student").fill("2150-03-03T12:00")
    press(teacher, "Give the extension")
    check_access(teacher)
    student.get_by_role("link", name="← Assignments").click()
    expect(student.locator(".rows")).to_contain_text("3 Mar 2150, 12:00 Kolkata time, with an ext")
    go(teacher, "Assignments")
    teacher.get_by_role("link", name="Gradebook").click()
    expect(teacher.locator("tbody td").first).to_have_text("0.5")
    check_access(teacher)

    go(teacher, "Settings")
    press(teacher, "Archive the course")
    check_access(teacher)
    teacher.get_by_role("link", name="Copy to a new term").click()
    teacher.get_by_label("Title of the new course").fill("Autumn term")
    teacher.get_by_label("Its first assignment is due on").fill("2150-09-01")
    press(teacher, "Make the copy")
    expect(teacher.locator(".rows")).to_contain_text("1 Sep 2150, 23:59 Kolkata time")
    check_access(teacher)
    student.goto("/")
    expect(student.locator(".card")).to_contain_text("archived")
