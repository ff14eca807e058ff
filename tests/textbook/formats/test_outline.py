import pytest
from hypothesis import given
from hypothesis import strategies as st

from textbook.formats.data import Term
from textbook.formats.media import Media
from textbook.formats.outline import Block, File, Heading, build_book, split_html


def built(html):
    return build_book(split_html(html), Media(), "Book")


def outline(book):
    return [(c.title, c.matter, [s.title for s in c.sections]) for c in book.chapters]


def test_parts_are_not_chapters_and_opening_text_joins_the_first_section():
    book = built(
        "<h1>Part I: Life</h1>Part text<h2>1 Cells</h2>Opening<h3>1.1 Walls</h3>Wall text"
        "<h5>Deep</h5>Deep text<h3>1.2 Nuclei</h3>x<h2>2 Genes</h2>y"
    )
    assert outline(book) == [("Cells", "body", ["Walls", "Nuclei"]), ("Genes", "body", ["Genes"])]
    passages = book.sections[0].passages
    assert [p.text for p in passages[:4]] == ["Part text", "Opening", "Walls", "Wall text"]
    assert passages[4].html == "<h2>Deep</h2>"


def test_an_index_is_one_section_however_many_letters_it_has():
    letters = "".join(f"<h2>{letter}</h2>{letter}nt, 3" for letter in "ABCDEFGH")
    book = built(f"<h1>Life</h1>text<h1>Index</h1><h2>Symbols</h2>%, 2{letters}")
    assert outline(book)[-1] == ("Index", "back", ["Index"])
    assert book.sections[-1].text.split()[-3:] == ["H", "Hnt,", "3"]


@pytest.mark.parametrize(
    ("titles", "shown"),
    [
        (["A A sample session", "B Invoking R"], ["A. A sample session", "B. Invoking R"]),
        (["A Note on Sources", "A Last Word"], ["A Note on Sources", "A Last Word"]),
    ],
)
def test_an_appendix_letter_is_set_off_from_its_title(titles, shown):
    items = split_html("<h1>Life</h1>text")
    for title in titles:
        items += [Heading(1, title, matter="back"), Block("<p>text</p>")]
    assert outline(build_book(items, Media(), "Book"))[1:] == [(t, "back", [t]) for t in shown]


def test_matter_follows_title_and_place():
    titles = [
        "Vorwort",
        "Index compression",
        "References",
        "B",
        "C",
        "Apêndice A",
        "Preface",
        "Index",
    ]
    book = built("".join(f"<h1>{title}</h1>text" for title in titles))
    assert [c.matter for c in book.chapters] == ["front", *["body"] * 4, *["back"] * 3]


def test_credits_under_the_last_chapter_are_back_matter():
    book = built("<h1>End</h1><h2>Last</h2>a<h2>Credits</h2>b")
    assert outline(book) == [("End", "body", ["Last"]), ("Credits", "back", ["Credits"])]


def test_keys_survive_a_new_chapter_and_a_new_paragraph():
    chapters = "<h1>A</h1><h2>Summary</h2><p>One</p><h1>B</h1><h2>Summary</h2>{}<p>Two</p>"
    old = built(chapters.format("")).sections[-1]
    new = built("<h1>New</h1><h2>Summary</h2>x" + chapters.format("<p>More</p>")).sections[-1]
    assert (old.key, old.passages[-1].key) == (new.key, new.passages[-1].key)


def test_links_find_their_section_in_any_file():
    links = "".join(f'<a href="{to}">x</a>' for to in ("b.html#x", "b.html", "gone.html", "#e"))
    items = [
        *(File("t/a.html"), *split_html(f'<h1>A</h1><p>{links}</p><h1 id="e">Empty</h1>')),
        *(File("t/b.html"), *split_html('<h1>B</h1><div id="x"><p>Target</p></div>')),
    ]
    first, second = build_book(items, Media(), "Book").sections
    assert first.passages[0].html.count("href=") == 2
    assert 'href="section:b#bk-x"' in first.passages[0].html
    assert 'href="section:b"' in first.passages[0].html
    assert 'id="bk-x"' in second.passages[0].html


def test_bold_terms_take_the_glossarys_definitions_and_stress_is_no_term():
    book = built(
        "<h1>A</h1><p><b>Note:</b> <b>neurons</b> are <b>not</b> <b>glia</b>.</p>"
        "<p><b>A line</b></p>"
        "<h1>Glossary</h1><dl><dt>neuron</dt><dd>A nerve cell.</dd></dl>"
    )
    assert book.body[0].terms == [Term("neuron", "A nerve cell."), Term("glia")]


def bold_terms(*names, text="<h1>A</h1>"):
    book = built(text + "".join(f"<p>It has <b>{name}</b> in it.</p>" for name in names))
    return [term.name for section in book.body for term in section.terms]


@pytest.mark.parametrize(
    "name", ["with", "NOT", "can’t", "may not", "when used properly", "relies on", "best", "cell ”"]
)
def test_bold_that_cannot_be_a_term_is_none(name):
    assert bold_terms(name, "glia") == ["glia"]


def test_bold_terms_may_hold_stop_words_and_lose_their_quotation_marks():
    names = ["degrees of freedom", "vitamin A", "one-sided test", "HTML", "Bayes’ rule"]
    assert bold_terms(*names, "“cell wall”") == [*names, "cell wall"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("group", "<h1>Users and groups</h1>"),
        ("group", "<h1>A</h1><p>Such a set is called a group.</p>"),
        ("while loop", "<h1>A</h1><h2>B</h2><h3>The while loop</h3>"),
        ("WHO", "<h1>A</h1><p>The World Health Organization (WHO) says so.</p>"),
        ("onto", "<h1>Glossary</h1><dl><dt>onto</dt><dd>Surjective.</dd></dl><h1>A</h1>"),
    ],
)
def test_the_rest_of_the_book_can_speak_for_doubtful_bold(name, text):
    assert bold_terms(name) == []
    assert bold_terms(name, text=text) == [name]


@pytest.mark.parametrize(
    ("sentence", "terms"),
    [
        ("The <b>mean</b> is the sum, divided by the count.", ["mean"]),
        ("<b>Interest</b> refers to the price of a loan.", ["Interest"]),
        ("So <b>in vitro fertilization</b> is a way to conceive.", ["in vitro fertilization"]),
        ("She has <b>Down syndrome</b>, and is well.", ["Down syndrome"]),
        ("It binds at the <b>A site</b> first.", ["A site"]),
        ("<b>This</b> is the one.", []),
        ("Stop. <b>Do not run</b> it twice.", []),
        ("We <b>mean</b> it.", []),
    ],
)
def test_its_own_sentence_can_speak_for_doubtful_bold(sentence, terms):
    assert bold_terms(text=f"<h1>A</h1><p>{sentence}</p>") == terms


def test_a_book_that_often_stresses_loses_its_lone_plain_words():
    names = ["robust", "sticky bit", "UTF-8"]
    assert bold_terms("not", *names) == names
    assert bold_terms("not", "can", "with", *names) == names[1:]


def test_everyday_words_stay_where_the_glossary_has_most_of_the_bold():
    glossary = "<h1>Glossary</h1><dl><dt>pipe</dt><dd>x</dd><dt>path</dt><dd>y</dd></dl><h1>A</h1>"
    assert bold_terms("pipe", "path", "shell", text=glossary) == ["pipe", "path", "shell"]


def test_stress_is_told_in_the_books_language():
    text = "<h1>A</h1><p>" + "La célula es una de las partes que hay en el cuerpo. " * 9 + "</p>"
    assert bold_terms("sin", "con cuidado", "estado sólido", text=text) == ["estado sólido"]


def test_a_paragraph_left_open_does_not_swallow_the_next_section():
    book = built("<h1>A</h1><h2>One</h2><p>a<section><h2>Two</h2><p>b</section>")
    assert [section.text for section in book.sections] == ["a", "b"]


TITLES = st.sampled_from(["Part I", "Preface", "Index", "Credits", "Summary", "1 One", "???"])
HEADINGS = st.builds(Heading, st.integers(1, 6), TITLES, minor=st.booleans())


@given(st.lists(HEADINGS | st.none(), max_size=25))
def test_every_block_is_kept_in_order_under_unique_keys(shape):
    items = [heading or Block(f"<p>text {n}</p>") for n, heading in enumerate(shape)]
    book = build_book(items, Media(), "Book")
    texts = [p.text for s in book.sections for p in s.passages if p.kind == "paragraph"]
    assert texts == [f"text {n}" for n, heading in enumerate(shape) if not heading]
    assert len({section.key for section in book.sections}) == len(book.sections)
    assert all(len({p.key for p in s.passages}) == len(s.passages) for s in book.sections)
