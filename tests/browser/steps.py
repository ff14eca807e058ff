"""What people do on many pages."""

import re

from axe_playwright_python.sync_playwright import Axe

from tests.cast import PASSWORD

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]


def check_access(page):
    """The page as it stands passes axe in both themes, and fits a phone's width."""
    size = page.viewport_size
    for scheme, width in (("light", size["width"]), ("dark", 360)):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size(size | {"width": width})
        results = Axe().run(page, options={"runOnly": WCAG, "resultTypes": ["violations"]})
        assert not results.violations_count, f"{page.url}\n{results.generate_report()}"
        assert page.evaluate("document.documentElement.scrollWidth") <= width, page.url
    page.emulate_media(color_scheme="light")
    page.set_viewport_size(size)


def enter_as_instructor(open_page, demo):
    page = open_page(demo)
    page.get_by_role("button", name="Try it as the instructor").click()
    return page


def sign_up(page, name):
    page.get_by_label("Your name").fill(name)
    page.get_by_label("E-mail address or username").fill(f"{name.split()[0]}@example.org")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Create").click()


def join_as_new_student(open_page, instructor_page, name, **options):
    """Follows the link that the instructor's page shows."""
    link = re.search(r"(http://[\d.:]+)(/join/\w+/)", instructor_page.content())
    page = open_page(link[1], **options)
    page.goto(link[2])
    page.get_by_role("link", name="Sign up to join").click()
    sign_up(page, name)
    page.get_by_role("button", name="Join the course").click()
    return page
