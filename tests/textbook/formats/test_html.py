import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.textbook.formats.uploads import html_of, outline, passages, picture, read_zip, text_of
from textbook.formats.books import read_book
from textbook.formats.html.macros import Macros

SECTIONS = "<h2>Walls</h2><p>Stiff.</p><h2>Pores</h2><p>Open.</p>"


def page(body, title="Life", head=""):
    return f"<!doctype html><html><head><title>{title}</title>{head}</head><body>{body}"


def chapter(title, extra=""):
    return page(f"{extra}<h1>{title}</h1><p>About {title}.</p>", f"{title} - Life")


@pytest.fixture
def read_page(tmp_path):
    return lambda body, head="": read_zip(tmp_path, {"book.txt": page(body, head=head)})


def test_one_page_under_its_title_gives_chapters(read_page):
    lower = SECTIONS.replace("h2", "h3")
    book = read_page(f"<h1>Life</h1><p>By me.</p><h2>Cells</h2>{lower}<h2>Plants</h2>{lower}")
    assert outline(book) == {"Cells": ["Walls", "Pores"], "Plants": ["Walls", "Pores"]}


def test_a_site_follows_its_contents_list(tmp_path):
    home = """<h1>Life</h1><ul><li><a href="z.html">Cells</a>
        <ul><li><a href="sub/">Walls</a><li><a href="b.html#top">Pores</a></ul>
        <li>Genes<ul><li><a href="a.html">Bases</a></ul></ul>"""
    files = {"z.html": "Cells", "sub/index.html": "Walls", "b.html": "Pores", "a.html": "Bases"}
    files = {name: chapter(title) for name, title in files.items()}
    book = read_zip(tmp_path, files | {"index.html": page(home), "search.html": chapter("Search")})
    assert outline(book) == {"Cells": ["Walls", "Pores"], "Genes": ["Bases"]}
    assert "search.html" in [skipped.where for skipped in book.skipped]


def test_pages_without_a_list_follow_next_links_and_then_their_numbers(tmp_path):
    files = {
        "ch1.html": chapter("One", '<a rel="next" href="extra.html">Next</a>'),
        "extra.html": chapter("Extra"),
        "ch10.html": chapter("Ten"),
        "ch2.html": chapter("Two"),
    }
    book = read_zip(tmp_path, files)
    assert (book.title, list(outline(book))) == ("Life", ["One", "Extra", "Two", "Ten"])


def test_what_every_page_repeats_is_not_book_text(tmp_path):
    top = "<h1>Life</h1><p>A free course</p>"
    files = {
        f"{n}.html": page(f"{top}<h1>{title}</h1><p>On {title}.<p>© 2020 Me", f"{title} | Life")
        for n, title in enumerate(["Cells", "Genes", "Plants", "Trees"])
    }
    book = read_zip(tmp_path, files)
    assert text_of(book) == "On Cells. On Genes. On Plants. On Trees."
    assert list(outline(book)) == ["Cells", "Genes", "Plants", "Trees"]


def test_navigation_footers_and_permalinks_are_not_book_text(read_page):
    book = read_page(
        """<nav>Menu</nav><div class="sidebar"><a href="x.html">Elsewhere</a></div>
        <h1>Cells<a href="#cells">¶</a></h1><p>Small.<span epub:type="pagebreak">12</span></p>
        <p><a rel="prev" href="a.html">Back</a></p><footer>Built with a tool</footer>"""
    )
    assert (list(outline(book)), text_of(book)) == (["Cells"], "Small.")


@pytest.mark.parametrize("name", ["toctree-wrapper", "pagebreak", "sidebar", "header", "example"])
def test_text_survives_whatever_its_wrapper_is_called(read_page, name):
    inner = f'<section><h1>Cells</h1>{SECTIONS}<p><a href="#x">Up</a></p></section>'
    assert outline(read_page(f'<div class="{name}">{inner}</div>')) == {"Cells": ["Walls", "Pores"]}


@pytest.mark.parametrize(
    ("mark", "note"),
    [
        (
            '<a href="#f" id="r"><sup>1</sup></a>',
            '<div class="footnotes"><ol><li id="f"><p>Thin.<a href="#r">↩</a></p></li></ol></div>',
        ),
        (
            '<sup><a href="#f" id="r">[1]</a></sup>',
            '<div><p><a href="#r" id="f">[1]</a> Thin.</p></div>',
        ),
        (
            '<a href="#f" id="r">1</a>',
            '<dl class="footnote"><dt id="f"><a href="#r">1</a></dt><dd><p>Thin.</p></dd></dl>',
        ),
    ],
    ids=["pandoc", "word processors", "docutils"],
)
def test_a_footnote_follows_the_passage_that_cites_it(read_page, mark, note):
    book = read_page(f"<h1>Cells</h1><h2>Walls</h2><p>Stiff.{mark}<h2>Pores</h2><p>Open.</p>{note}")
    assert [section.text for section in book.sections] == ["Stiff.\n\nThin.", "Open."]
    assert 'href="section:walls#bk-f"' in html_of(book)


@pytest.mark.parametrize(
    "written",
    [
        r"\(x^2\)",
        r"\[x^2\]",
        "$$x^2$$",
        "[latex]x^2[/latex]",
        r"\begin{equation}x^2\end{equation}",
        r"\(\newcommand{\sq}[1]{#1^2}\)\(\sq{x}\)",
        '<script type="math/tex">x^2</script>',
        '<img class="math" src="f.png" alt="x^2">',
    ],
)
def test_latex_becomes_mathml(read_page, written):
    book = read_page(f"<p>So {written} grows.</p>")
    assert (text_of(book), html_of(book).count("<msup>")) == ("So x^2 grows.", 1)


def test_prices_and_code_are_not_formulas(read_page):
    book = read_page(r"<p>From $5 to $6, or <code>\(a\)</code>.</p>")
    assert text_of(book) == r"From $5 to $6, or \(a\)."


@given(st.lists(st.sampled_from([r"\a", r"\b", "{", "}", "#1", "x", " "]), max_size=12))
def test_macros_that_call_themselves_end(pieces):
    macros = Macros()
    macros.learn(rf"\newcommand{{\a}}[1]{{{''.join(pieces)}}}\def\b{{\a\a\b}}")
    assert len(macros.expand(r"\a{\b}\b")) <= 10_000


def test_boxes_captions_and_terms_are_kept(tmp_path):
    body = """<h1>Cells</h1><div class="admonition tip"><h3>Mind</h3><p>Gently.</p></div>
        <p><img src="a.png"></p><p>Figure 1. A cell</p><p>Figure 1 shows a
        <em class="firstterm">cell</em>.</p>
        <dl class="simple glossary"><dt>cell</dt><dd>A unit.</dd></dl>"""
    book = read_zip(tmp_path, {"a.html": page(body), "a.png": picture()})
    assert [p.kind for p in passages(book)] == ["note", "figure", "paragraph", "list"]
    assert [(t.name, t.definition) for t in book.sections[0].terms] == [("cell", "A unit.")]


def test_a_google_docs_export_keeps_its_emphasis_and_links(read_page):
    link = "https://www.google.com/url?q=https://example.org/a&amp;sa=D"
    book = read_page(
        f'<h1>Cells</h1><p><span>A </span><span class="c1">wall</span> <a href="{link}">is</a></p>',
        "<style>.c1{color:#000;font-weight:700}</style>",
    )
    assert [term.name for term in book.sections[0].terms] == ["wall"]
    assert 'href="https://example.org/a"' in html_of(book)


def test_a_chapters_text_is_not_filed_under_its_exercises(read_page):
    book = read_page(f"<h1>Cells</h1><p>{'word ' * 30}</p><h2>Exercises</h2><p>Draw one.</p>")
    assert outline(book) == {"Cells": ["Cells", "Exercises"]}


def test_a_markdown_project_with_a_template_is_not_a_site(tmp_path):
    files = {"SUMMARY.md": "- [Cells](a.md)", "a.md": "# Cells\n\nSmall.", "head.html": page("x")}
    assert text_of(read_zip(tmp_path, files)) == "Small."


TAGS = ["<h1>T</h1>", "<h2>U</h2>", "<h3>1</h3>", "<p>", "</p>", "<div class=note>", "</div>"]
TAGS += ["<table><tr><td>", "</table>", "<ul><li>", "</ul>", "<br><br>", "<div class=figure>"]
TAGS += ["<b>", "<span class=caption>", "<a id=r href=#f>1</a>", "<p id=f class=footnote>", "<dt>"]


@given(st.lists(st.sampled_from(TAGS), max_size=14))
def test_no_tag_soup_loses_a_word(tmp_path_factory, tags):
    words = [f"word{n}x is here." for n in range(len(tags) + 1)]
    body = "".join(f"{word} {tag}" for word, tag in zip(words, [*tags, ""], strict=True))
    book = read_zip(tmp_path_factory.mktemp("soup"), {"a.html": page(body)})
    found = text_of(book) + " ".join(section.title for section in book.sections)
    assert [word for word in words if word not in found] == []


def test_dive_into_python(test_data):
    book = read_book(test_data / "formats/books/html/dive-into-python-3")
    appendices = list(outline(book, "back").values())[:4]
    assert len(outline(book)) == 18
    assert len(book.body) + sum(map(len, appendices)) == 202
    assert (book.licence, book.credit) == ("CC BY-SA 3.0", "Mark Pilgrim")
    assert "You are here" not in text_of(book)
