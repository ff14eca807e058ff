from playwright.sync_api import expect

from tests.browser.steps import check_access, enter_as_instructor

SELECT = """(paragraph, words) => {
  const node = [...paragraph.childNodes].find((child) => child.textContent.includes(words));
  const start = node.textContent.indexOf(words);
  getSelection().setBaseAndExtent(node, start, node, start + words.length);
}"""


def test_an_instructor_adds_renames_merges_and_undoes_with_the_worker_retagging(open_page, demo):
    page = enter_as_instructor(open_page, demo)
    page.goto("/books/")
    page.get_by_role("link", name="Finding Things").click()
    page.get_by_role("link", name="Concepts", exact=True).click()
    check_access(page)
    page.locator(".section-list").get_by_role("link", name="What a searcher wants").click()
    expect(page.locator(".tagged-text mark", has_text="information need").first).to_be_visible()

    page.locator(".tagged-text p", has_text="recipe cards").first.evaluate(SELECT, "recipe cards")
    page.get_by_role("button", name="Add as a concept").click()
    expect(page.locator(".tagged-text mark", has_text="recipe cards").first).to_be_visible()
    expect(page.locator(".pending")).to_have_count(0)
    check_access(page)

    page.locator(".bench aside").get_by_role("link", name="recipe cards").click()
    page.get_by_label("New name").fill("index card")
    page.get_by_role("button", name="Rename").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("index card")
    expect(page.locator(".pending")).to_have_count(0)
    check_access(page)

    page.get_by_label("The concept that it is the same as").fill("document")
    page.get_by_role("button", name="Merge").click()
    history = page.locator(".history li")
    expect(history.first).to_contain_text("Merged “index card” into “document”")
    for left in (2, 1, 0):
        expect(page.locator(".pending")).to_have_count(0)
        history.first.get_by_role("button", name="Undo").click()
        expect(history).to_have_count(left)
    expect(page.locator(".pending")).to_have_count(0)
    page.locator(".section-list").get_by_role("link", name="What a searcher wants").click()
    expect(page.locator(".tagged-text mark", has_text="recipe cards")).to_have_count(0)
