import base64

import pytest
from hypothesis import given
from hypothesis import strategies as st

from textbook.formats.markup import parse_html, plain_text
from textbook.formats.mathml import latex_to_mathml
from textbook.formats.media import Media
from textbook.formats.sanitise import TAGS, sanitise

PIECES = [
    *("<script>", "</script>", "<style>", "<svg>", "<math>", "<mtext>", "<table>", "<p>", "</p>"),
    *('<img src="x" onerror="go()">', '<a href="javascript:go()">', '<a href="/logout">', "<form>"),
    *('<div id="main" style="color:red" class="note button">', "<iframe>", "<!--", "-->", "<"),
    *("<mfenced>", "<textarea>", "<noscript>", "&#1;", "&lt;", '"', "text", "\x00"),
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=12).map("".join))
def test_nothing_active_survives(html):
    for element in parse_html(sanitise(html)).iterdescendants():
        assert element.tag in TAGS
        assert set(element.keys()) <= {"id", "class", "rel"}
        assert element.get("id", "bk-main") == "bk-main"
        assert element.get("class") in (None, "note", "missing-picture")


def test_a_remote_picture_becomes_a_link_and_a_missing_one_its_description():
    html = sanitise('<img src="https://example.org/a.png" alt="A"><img src="b.png" alt="B">')
    assert html == (
        '<a href="https://example.org/a.png" rel="noreferrer">A</a>'
        '<span class="missing-picture">B</span>'
    )


def test_old_mathml_becomes_what_browsers_draw():
    html = sanitise('<math><mfenced><mi mathvariant="bold">a</mi><mi>b</mi></mfenced></math>')
    assert "mfenced" not in html
    assert parse_html(html).text_content() == "(𝐚,b)"


@pytest.mark.parametrize(
    ("latex", "text"),
    [(r"\frac{a+b}{2}", "(a + b)/2"), (r"x_i^2<\sqrt{n}", "x_i^2 < √n"), (r"\text{<b>}", "<b>")],
)
def test_formulas_read_as_short_text(latex, text):
    assert plain_text(sanitise(latex_to_mathml(latex))) == text


def test_latex_that_cannot_be_converted_is_shown_as_typed():
    assert latex_to_mathml(r"\left( a <") == r"<code>\left( a &lt;</code>"


def test_pictures_are_named_by_content():
    media = Media()
    address = media.add(b"\x89PNG one", "a.jpg")
    assert address.endswith(".png")
    assert (
        media.load("data:image/gif;base64," + base64.b64encode(b"\x89PNG one").decode()) == address
    )
    assert media.add(b"II*\0 a TIFF", "b.tif") is None
    assert len(media.files) == 1
    assert [skipped.where for skipped in media.skipped] == ["b.tif"]


def test_a_drawing_keeps_its_shapes_and_loses_scripts_and_outside_references():
    media = Media()
    media.add(
        b"""<svg xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink"
        viewBox="0 0 9 9" onload="go()"><script>go()</script><foreignObject>go()</foreignObject>
        <a x:href="javascript:go()"><set attributeName="href" to="javascript:go()"/></a>
        <image href="outside.png"/><use x:href="#own"/>
        <rect fill="url(#own)" stroke="url(outside.svg)"/></svg>""",
        "a.svg",
    )
    [svg] = media.files.values()
    assert b"go()" not in svg
    assert b"outside" not in svg
    assert all(kept in svg for kept in (b'href="#own"', b'fill="url(#own)"', b"viewBox"))


def test_a_link_that_leads_nowhere_does_not_look_like_one():
    assert sanitise('<a href="content:tasks">tasks</a>') == "<span>tasks</span>"
