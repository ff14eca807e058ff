import gzip
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.steps import check_access
from tests.cast import CELLS, PASSWORD
from tests.site import run_reread, running_site

READ = "/courses/biology/read/cells/"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
WIDE_THINGS = f"""
![A square](square.svg)

```
{"pump(sodium) " * 20}
```

So ${"x + " * 40}y$ holds, and $${"a + " * 40}b$$

|{" Concentration |" * 9}
|{"---|" * 9}
|{" 1 |" * 9}
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder, source = tmp_path_factory.mktemp("reader"), tmp_path_factory.mktemp("book")
    square = (
        '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="90"><path d="M0 0h90v90z"/>'
    )
    (source / "square.svg").write_text(f"{square}</svg>")
    (source / "cells.md").write_text(CELLS.read_text() + WIDE_THINGS)
    script = Path(__file__).with_name("biology.py").read_text()
    for command in (["import_book", source / "cells.md"], ["shell", "-c", script]):
        done = run_reread(folder, *command)
        assert done.returncode == 0, done.stderr
    with running_site(folder) as address:
        yield address


def log_in(page, name, address):
    page.goto(address)
    page.locator("[name=username]").fill(name)
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.wait_for_url(address)


def press_on(target, key="Enter"):
    """Gets there by the Tab key alone."""
    expect(target).to_be_visible()
    target.page.wait_for_load_state()
    for _ in range(120):
        if target.evaluate("element => element === document.activeElement"):
            return target.page.keyboard.press(key) if key else None
        target.page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {target}")


def pick(question, option):
    press_on(question.get_by_role("radio").first, "Space")
    while not question.get_by_label(option).is_checked():
        question.page.keyboard.press("ArrowDown")
    question.page.keyboard.press("Enter")


def find(page, words):
    return page.locator("form.question", has=page.locator(".stem", has_text=words))


def expect_right(question):
    expect(question.locator(".verdict")).to_contain_text("That’s right")


def test_the_whole_journey_by_keyboard_alone(open_page, site):
    page, responses = open_page(site), []
    page.on("response", lambda response: responses.append(response.url))
    log_in(page, "kay", "/courses/biology/contents/")
    press_on(page.get_by_role("link", name="The membrane"))
    press_on(page.get_by_role("button", name="text size"))
    press_on(page.get_by_label("Medium"), "ArrowDown")
    check_access(page)
    page.keyboard.press("Escape")
    press_on(page.locator("a.concept", has_text="diffusion"))
    expect(page.get_by_role("dialog", name="diffusion")).to_contain_text("Taught in")
    check_access(page)
    page.keyboard.press("Escape")
    expect(page.locator("a.concept", has_text="diffusion")).to_be_focused()

    page.evaluate("getSelection().selectAllChildren(document.querySelector('.passage p'))")
    expect(page.get_by_role("button", name="Highlight")).to_be_visible()
    page.evaluate("document.activeElement.blur()")  # as caret browsing leaves it
    page.keyboard.press("Enter")
    page.keyboard.type("Like a doorman")
    check_access(page)
    press_on(page.locator(".note-editor").get_by_role("button", name="Save"))
    expect(page.locator("mark.noted").last).to_contain_text("what may leave")

    missed = find(page, "called ____")
    press_on(missed.get_by_label("Your answer"), "x")
    page.keyboard.press("Enter")
    press_on(missed.locator("[data-reread]").first)
    expect(page.locator(".sheet .key-sentence").first).to_be_in_viewport()
    press_on(page.get_by_role("button", name="Yes"))
    expect(page.get_by_role("button", name="Yes")).to_have_attribute("aria-pressed", "true")
    check_access(page)
    press_on(page.get_by_role("button", name="Back to the question"))
    expect(missed.locator(".stem")).to_be_focused()
    press_on(missed.get_by_label("Your answer"), "Control+a")
    page.keyboard.type("diffusion\n")  # no pause before Enter, and the last letter counts
    expect_right(missed)
    press_on(missed.get_by_role("link", name="Try another"))
    expect(page.locator(".question.unanswered .stem:focus")).to_be_in_viewport()
    for words, option in (("mostly made of", "Fat"), ("costs the cell", "False")):
        pick(find(page, words), option)
        expect_right(find(page, words))
    press_on(missed.get_by_text("Report a problem"))
    press_on(missed.get_by_role("button", name="Send the report"))
    expect(missed).to_contain_text("Thank you")

    for title in ("Energy", "Pumps"):
        press_on(page.locator("[rel=next]"), "ArrowRight")
        expect(page.locator("h1")).to_contain_text(title)
    expect(page.locator("html")).to_have_attribute("data-size", "large")
    ordering, matching, several = (find(page, w) for w in ("Smallest", "Match.", "all that apply"))
    for item in ("Mitochondrion", "Molecule"):
        press_on(ordering.get_by_role("button", name=f"Move up: {item}"))
        page.keyboard.press("ArrowUp")
    press_on(ordering.get_by_role("button", name="Check"))
    expect_right(ordering)
    for item, letter in (("ATP", "p"), ("Membrane", "g")):
        press_on(matching.get_by_label(item), letter)
    press_on(matching.get_by_role("button", name="Check"))
    expect_right(matching)
    for option in ("It is a protein", "It uses"):
        press_on(several.get_by_label(option), "Space")
    page.keyboard.press("Enter")
    expect_right(several)
    check_access(page)

    press_on(page.get_by_role("link", name="Search", exact=True))
    press_on(page.get_by_label("Words to find"), None)
    page.keyboard.type("pumped\n")
    expect(page.locator(".hits")).to_contain_text("pumping")
    check_access(page)
    press_on(page.get_by_role("link", name="Notes", exact=True))
    expect(page.locator(".own-words")).to_have_text("Like a doorman")
    check_access(page)
    press_on(page.get_by_role("link", name="Contents", exact=True))
    expect(page.locator("li", has_text="The membrane")).to_contain_text("Done")
    check_access(page)

    assert all(url.startswith(site) for url in responses)
    scripts = [page.request.get(url).body() for url in set(responses) if url.endswith(".js")]
    assert 0 < sum(len(gzip.compress(script)) for script in scripts) < 100_000


def test_on_a_phone_everything_fits_and_works_by_touch(open_page, site):
    page = open_page(site, **PHONE)
    log_in(page, "tom", f"{READ}looking-ahead")
    expect(page.locator("pre")).to_have_attribute("tabindex", "0")
    check_access(page)
    page.get_by_role("button", name="Enlarge").tap()
    assert page.locator(".enlarged img").bounding_box()["width"] > 360
    check_access(page)
    page.get_by_role("button", name="Close").tap()
    page.get_by_role("button", name="Chapters").tap()
    check_access(page)
    page.locator("#outline").get_by_role("link", name="Pumps").tap()

    ordering = find(page, "Smallest")
    for item in ("Mitochondrion", "Molecule"):
        row = ordering.locator("li", has_text=item)
        row.locator(".grip").drag_to(ordering.locator(".stem"))
    page.reload()
    expect(ordering.locator(".option-text")).to_have_text(["Molecule", "Mitochondrion", "Cell"])
    check_access(page)
    ordering.get_by_role("button", name="Check").tap()
    expect_right(ordering)

    missed = find(page, "move molecules across")
    missed.get_by_label("The mitochondrion").tap()
    missed.get_by_role("button", name="Check").tap()
    missed.locator("[data-reread]").first.tap()
    expect(page.locator(".sheet:modal .key-sentence").first).to_be_in_viewport()
    check_access(page)
    page.get_by_role("button", name="Back to the question").tap()
    expect(missed.locator(".stem")).to_be_in_viewport()


def test_an_answer_given_offline_is_kept_and_sent_once_for_its_own_student(open_page, site):
    page = open_page(site)
    log_in(page, "olive", f"{READ}energy")
    number, essay = find(page, "how many"), find(page, "so many")
    essay.get_by_label("Your answer").fill("Because it")
    number.get_by_label("Your number").fill("3-e10")
    page.keyboard.press("Enter")
    expect(number.locator("[data-notice]")).to_have_text(re.compile(r"\w"))
    page.reload()
    expect(essay.get_by_label("Your answer")).to_have_value("Because it")
    expect(number.get_by_label("Your number")).to_have_value("3-e10")
    expect(number).to_contain_text("2 attempts left")

    page.context.set_offline(True)
    number.get_by_label("Your number").fill("12")
    for _ in range(3):
        page.keyboard.press("Enter")
    expect(number).to_contain_text("Your answer is saved here")
    page.goto("about:blank")
    page.context.set_offline(False)

    page.context.clear_cookies()
    log_in(page, "cleo", f"{READ}energy")
    expect(essay.get_by_label("Your answer")).to_have_value("")
    page.reload()
    expect(number).to_contain_text("2 attempts left")

    page.context.clear_cookies()
    log_in(page, "olive", "/courses/biology/contents/")
    page.get_by_role("link", name="See the question").click()
    expect(number.get_by_label("Your number")).to_have_value("12")
    expect(number).to_contain_text("1 attempt left")

    page.context.set_offline(True)
    number.get_by_label("Your number").fill("30")
    page.keyboard.press("Enter")
    expect(number).to_contain_text("Your answer is saved here")
    page.context.set_offline(False)
    expect_right(number)
