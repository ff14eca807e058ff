"""What people do on many pages."""

import re

from tests.cast import PASSWORD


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
