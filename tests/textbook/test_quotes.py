import re
from html import escape, unescape

from hypothesis import given
from hypothesis import strategies as st

from textbook.quotes import count_letters, locate, wrap


def read(html):
    return unescape(re.sub("<[^>]*>", "", html))


@given(st.lists(st.text("ab &<\xa0😀", max_size=8), min_size=1, max_size=5), st.data())
def test_marking_takes_the_quoted_letters_and_changes_no_text(pieces, data):
    html, text = "".join(f"<i>{escape(piece)}</i>" for piece in pieces), "".join(pieces)
    start, end = sorted(data.draw(st.integers(0, len(text))) for _ in range(2))
    before, quote = count_letters(text[:start]), text[start:end]
    if span := locate(quote, html, before):
        marked = wrap(html, span, "mark")
        assert span[0] == before
        assert read(marked) == text
        inside = "".join(re.findall("<mark>(.*?)</mark>", marked))
        assert "".join(read(inside).split()) == "".join(quote.split())
    else:
        assert not quote.strip()


def test_a_formula_is_marked_whole_and_links_never_nest():
    html = '<a href="x" title="a>b">So</a> <math><mi>x</mi><mn>2</mn></math>'
    assert wrap(html, (0, 2), "a") == html
    assert wrap(html, (3, 4), "mark").endswith("<mark><math><mi>x</mi><mn>2</mn></math></mark>")
