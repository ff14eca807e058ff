import pytest
from lxml import etree

from textbook.formats.markup import parse_html
from textbook.formats.media import Media


def imported(content, inline):
    media, svg = Media(), f'<svg xmlns="http://www.w3.org/2000/svg">{content}</svg>'
    if inline:
        media.embed(parse_html(f"<p>{svg}</p>"))
    else:
        media.add(svg.encode(), "a.svg")
    [drawing] = media.files.values()
    return etree.fromstring(drawing), [skipped.why for skipped in media.skipped]


def label(html, box='width="80" height="48"'):
    div = f'<div xmlns="http://www.w3.org/1999/xhtml">{html}</div>'
    return f"<foreignObject {box}>{div}</foreignObject>"


@pytest.mark.parametrize("inline", [False, True])
class TestDrawings:
    def test_a_plain_label_becomes_text_in_the_middle_of_its_box(self, inline):
        svg, skipped = imported(label("<span><p>Cell<br/>wall &lt;1</p></span>"), inline)
        rows = [(row.text, row.get("x"), row.get("y")) for row in svg.iter("{*}tspan")]
        assert (rows, skipped) == ([("Cell", "40", "15"), ("wall <1", "40", "33")], [])

    @pytest.mark.parametrize(
        "content",
        [
            label("<table><tr><td>Cell wall</td></tr></table>"),
            label("Cell wall", 'width="100%" height="100%"'),
            f"<switch>{label('Cell wall', '')}<text>Cell...</text></switch>",
        ],
    )
    def test_any_other_label_is_listed(self, inline, content):
        _, [why] = imported(content, inline)
        assert "“Cell wall”" in why

    def test_an_empty_label_or_one_with_a_stand_in_is_neither_listed_nor_doubled(self, inline):
        content = f"{label('')}<switch>{label('Cell')}<text>Cell</text></switch>"
        svg, skipped = imported(content, inline)
        assert (list(svg.itertext()), skipped) == (["Cell"], [])

    def test_names_keep_their_capitals(self, inline):
        content = '<filter filterUnits="userSpaceOnUse"><feGaussianBlur stdDeviation="2"/></filter>'
        svg, _ = imported(content, inline)
        assert content in etree.tostring(svg, encoding="unicode")
