import pytest

from textbook.formats.banks import read_bank
from textbook.formats.books import read_book
from textbook.formats.markup import parse_html, plain_text


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("10<sup>6</sup> cells", "10^6 cells"),
        ("<b>10</b><i><sup>−3 </sup></i>m", "10^−3 m"),
        ("10<sup>-</sup><sup>1</sup><sup>2</sup>", "10^-12"),
        ("2<sup><i>n</i>+1</sup>, (a+b)<sup>2</sup>, m<sup>2</sup>", "2^(n+1), (a+b)^2, m^2"),
        ("2<sup>2<sup>n</sup></sup>", "2^(2^n)"),
        ("101<sub>2</sub>, H<sub>2</sub>O", "101_2, H2O"),
        ("Ca<sup>2+</sup>, SO<sub>4</sub><sup>2−</sup>, <sup>14</sup>C", "Ca2+, SO4^2−, 14C"),
        ("1<sup>st</sup>, n<sup>th</sup>, 1<sup>er</sup>, XIX<sup>e</sup>", "1st, nth, 1er, XIXe"),
        ('in 1990<sup class="footnote-mark">3</sup>', "in 1990"),
        ('cell<sup><a href="#n">a</a></sup>, cell<a href="#n"><sup>b</sup></a>', "cella, cellb"),
        ("cell<sup>[1]</sup>, cell<sup>*</sup>, cell.<sup>2</sup>", "cell[1], cell*, cell.2"),
        ("Java<sup>TM</sup> 10<sup></sup>", "JavaTM 10"),
    ],
)
def test_raised_and_lowered_text_never_merges_into_a_number(html, text):
    assert plain_text(html) == text


def test_options_that_differ_by_a_superscript_stay_apart(tmp_path):
    (tmp_path / "a.gift").write_text("[html]A thousand? {=10<sup>3</sup> ~103}")
    [question] = read_bank(tmp_path / "a.gift").questions
    assert [option.text for option in question.options] == ["10^3", "103"]


@pytest.mark.parametrize(
    "html",
    [
        "<html><body><p>a</p></body><p>b</p></html><p>c</p>",
        "<html><body>a</body> b </html> c",
        "<p>a</p></body><p>b</p>c",
        "<body>a</body><body>b</body><body>c</body>",
        "<html><head><title>T</title></head></html><p>a b c</p>",
        "".join(f"<html><head><title>T</title></head><body>{x}</body></html>" for x in "abc"),
    ],
)
def test_text_after_the_end_of_the_body_is_kept(html):
    assert plain_text(parse_html(html)) == "a b c"


def test_pages_joined_into_one_file_are_all_read(tmp_path):
    page = "<!DOCTYPE html><html><body><h1>{0}</h1><p>{0} text.</p></body></html>\n"
    (tmp_path / "a.html").write_text(page.format("One") + page.format("Two"))
    sections = read_book(tmp_path / "a.html").sections
    assert [(s.title, p.text) for s in sections for p in s.passages] == [
        ("One", "One text."),
        ("Two", "Two text."),
    ]
