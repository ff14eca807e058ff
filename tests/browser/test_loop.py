import re

from playwright.sync_api import expect

from tests.browser.steps import enter_as_instructor, join_as_new_student


def test_a_student_misses_rereads_and_answers_and_the_instructor_sees_it(open_page, demo):
    instructor = enter_as_instructor(open_page, demo)
    page = join_as_new_student(open_page, instructor, "Ada Loop")
    instructor.reload()
    cell = instructor.locator(".heat-map tr", has_text="Ada Loop").locator("td").first
    expect(cell).to_have_class("unknown")

    page.get_by_role("link", name="Contents", exact=True).click()
    page.get_by_role("link", name="What a searcher wants").first.click()
    question = page.locator(".question", has_text="judged against")
    question.get_by_label("The exact words").check()
    question.get_by_role("button", name="Check").click()
    expect(question.locator(".verdict")).to_contain_text("Not quite")
    instructor.reload()
    expect(cell).to_have_class("weak")

    card = question.locator(".recommendations .card").first
    expect(card.locator(".chips")).to_contain_text(re.compile("relevance", re.IGNORECASE))
    snippet = card.locator("blockquote").inner_text()[:60]
    card.get_by_role("link").click()
    expect(page.locator(".sheet .key-sentence").first).to_be_in_viewport()
    expect(card).to_be_in_viewport()
    page.get_by_role("link", name="Read the whole section").click()
    passage = page.locator("#text .passage.recommended")
    expect(passage).to_contain_text(snippet)
    expect(passage).to_be_in_viewport()

    page.get_by_role("link", name="Back to the question").click()
    expect(question.locator(".stem")).to_be_in_viewport()
    question.get_by_label("What the searcher wanted").check()
    question.get_by_role("button", name="Try again").click()
    expect(question.locator(".verdict")).to_contain_text("That’s right")

    for words, option in (("three typed words", "The query"), ("300 cookbooks", "One recipe")):
        other = page.locator(".question", has_text=words)
        other.get_by_label(option).check()
        other.get_by_role("button", name="Check").click()
        expect(other.locator(".verdict")).to_contain_text("That’s right")
    instructor.reload()
    expect(cell).to_have_class(re.compile("growing|mastered"))
