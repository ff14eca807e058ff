from playwright.sync_api import expect

from tests.browser.steps import check_access, enter_as_instructor, join_as_new_student


def test_a_student_plans_an_exam_reviews_and_sees_their_knowledge_move(open_page, demo):
    instructor = enter_as_instructor(open_page, demo)
    instructor.get_by_role("navigation", name="Course").get_by_role("link", name="People").click()
    expect(instructor.get_by_text("/join/").first).to_be_attached()
    page = join_as_new_student(open_page, instructor, "Petra Planner")
    expect(page.get_by_text("Start reading")).to_be_visible()
    check_access(page)

    page.get_by_role("link", name="Prepare for an exam").click()
    page.get_by_label("To chapter").select_option(index=1)
    page.get_by_role("button", name="Make my list").click()
    expect(page.get_by_role("heading", name="Chapters 1–2")).to_be_visible()
    check_access(page)

    page.get_by_role("button", name="Test me").click()
    expect(page.locator(".question")).to_have_count(10)
    for answered in (1, 2, 3):
        question = page.locator(".question.unanswered:has([type=radio])").first
        question.get_by_role("radio").first.check()
        question.get_by_role("button", name="Check").click()
        expect(page.locator(".review-progress")).to_contain_text(f"{answered} of 10 answered")
    page.reload()
    expect(page.locator(".review-progress")).to_contain_text("3 of 10 answered")
    check_access(page)

    page.get_by_role("link", name="See how it went").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("of 3 right")
    check_access(page)

    page.get_by_role("link", name="See my knowledge").click()
    expect(page.locator(".map .mark:not(.unknown)").first).to_be_visible()
    check_access(page)
    page.locator(".map > li:has(.mark:not(.unknown)) a").first.click()
    expect(page.locator(".concepts").get_by_text("1 answer").first).to_be_visible()
    check_access(page)
