import re

from playwright.sync_api import expect

from tests.browser.steps import check_access, enter_as_instructor


def test_an_instructor_follows_each_figure_down_to_its_answers(open_page, demo):
    page = enter_as_instructor(open_page, demo)

    def follow(link, heading):
        link.first.click()
        expect(page.get_by_role("heading", name=heading).first).to_be_visible()
        check_access(page)

    def tab(name):
        return page.get_by_role("navigation", name="Class").get_by_role("link", name=name)

    expect(page.locator(".lede")).to_contain_text("30 of them simulated")
    check_access(page)
    follow(tab("What to reteach"), "What should I reteach?")
    follow(page.locator(".table th a"), "Learning curve")
    follow(page.get_by_role("link", name=re.compile(r"\d+ first attempts")), "Answers")
    follow(page.get_by_role("link", name="Simulated student"), "Mastery over time")
    follow(tab("Who needs help"), "Who needs help?")
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    assert "Simulated student 30" in download.value.path().read_text("utf-8")

    follow(tab("Heat map"), "How is the class doing?")
    page.locator(".heat-map .column").first.click()
    page.get_by_role("link", name="Trying").click()
    follow(page.get_by_role("link", name="Sort by"), "How is the class doing?")
    tried = page.locator(".heat-map tbody:not(.means) td:nth-child(2)").all_inner_texts()
    assert tried == sorted(tried, key=int) and tried[0] != tried[-1]
    page.get_by_label("To", exact=True).fill("2001-01-01")
    page.get_by_role("button", name="Filter").click()
    expect(page.locator(".heat-map .means td").first).to_have_text("0")
    page.get_by_role("link", name="Clear").click()

    follow(tab("Questions"), "Are my questions good?")
    follow(page.locator(".table th a"), "What students answered")
    page.get_by_role("button", name="Hide").last.click()
    page.get_by_role("button", name="Unhide").click()
    expect(page.locator(".notice")).to_contain_text("left to the ranking again")

    follow(tab("Rereading"), "Does rereading help?")
    follow(page.get_by_role("button", name="Start the study"), "Too few answers to tell")
    page.get_by_role("button", name="End the study").click()
    expect(page.get_by_role("button", name="End the study")).to_have_count(0)
