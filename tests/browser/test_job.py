"""The progress script and the book's styles, on a small site of the test's own."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect

STATIC = Path(__file__).parents[2] / "frontend/static"
PAGE = b"""<!doctype html><link rel="stylesheet" href="/css/base.css">
<link rel="stylesheet" href="/css/prose.css">
<div data-job></div><script type="module" src="/js/job.js"></script>
<div class="prose"><p><a id="anchor">Here</a></p><pre><kbd>ls</kbd></pre></div>"""


class Publishing(SimpleHTTPRequestHandler):
    """Once the script asks, the upload has become a book, which has a job of its own."""

    def do_GET(self):
        if "." in self.path:
            return super().do_GET()
        is_published = self.path == "/upload" and self.headers["Sec-Fetch-Dest"] == "empty"
        self.send_response(302 if is_published else 200)
        self.send_header(
            *(("Location", "/book") if is_published else ("Content-Type", "text/html"))
        )
        self.end_headers()
        return self.wfile.write(PAGE)


@pytest.fixture
def page(open_page):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Publishing, directory=STATIC)) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield open_page(f"http://127.0.0.1:{server.server_port}")
        finally:
            server.shutdown()


def test_a_published_upload_leads_to_its_book_while_that_is_still_being_tagged(page):
    page.goto("/upload")
    expect(page).to_have_url("/book")


def test_anchors_and_typed_keys_look_like_the_text_around_them(page):
    for inner, outer, name in (("#anchor", "p", "color"), ("kbd", "pre", "font-size")):
        read = "(element, name) => getComputedStyle(element).getPropertyValue(name)"
        expect(page.locator(inner)).to_have_css(name, page.locator(outer).evaluate(read, name))
