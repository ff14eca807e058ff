import pytest

from tests.textbook.formats.uploads import html_of, outline, passages, picture, read_zip, text_of
from textbook.errors import Refusal
from textbook.formats.books import read_book

CONTAINER = '<container><rootfiles><rootfile full-path="OPS/book.opf"/></rootfiles></container>'
CELLS = '<h1>Cells</h1><h2 id="a">Walls</h2><p>Stiff.</p><h2 id="b">Pores</h2><p>Open.</p>'
GENES = '<h1>Genes</h1><h2 id="a">Bases</h2><p>Four.</p><h2 id="b">Codons</h2><p>Three.</p>'
BOTH = {"Cells": ["Walls", "Pores"], "Genes": ["Bases", "Codons"]}


def nav(entries):
    items = (
        f'<li><a href="{href}">{title}</a>{nav(below) if below else ""}</li>'
        for title, href, *below in entries
    )
    return f"<ol>{''.join(items)}</ol>"


def epub(pages, entries=(), guide="", **others):
    manifest = "".join(f'<item id="p{n}" href="{n}.xhtml"/>' for n in range(len(pages)))
    spine = "".join(f'<itemref idref="p{n}"/>' for n in range(len(pages)))
    head = '<head><title/><link rel="stylesheet" href="style.css"/></head>'
    return {
        "META-INF/container.xml": CONTAINER,
        "OPS/book.opf": f"""<package xmlns:dc="urn:dc"><metadata><dc:title>Life</dc:title>
            <dc:creator>A. Writer</dc:creator><dc:language>en-GB</dc:language>
            <dc:rights>Creative Commons Attribution-ShareAlike 4.0</dc:rights></metadata>
            <manifest>{manifest}<item id="n" href="nav.xhtml" properties="nav"/></manifest>
            <spine>{spine}</spine><guide>{guide}</guide></package>""",
        "OPS/nav.xhtml": f'<html><body><nav epub:type="toc">{nav(entries)}</nav></body></html>',
        **{
            f"OPS/{n}.xhtml": f"<html>{head}<body>{page}</body></html>"
            for n, page in enumerate(pages)
        },
        **{f"OPS/{name.replace('_', '.')}": content for name, content in others.items()},
    }


@pytest.mark.parametrize(
    "entries",
    [
        [],
        [("Cells", "0.xhtml"), ("Genes", "1.xhtml")],
        [("Cells", "0.xhtml", ("Walls", "0.xhtml#a")), ("Genes", "1.xhtml")],
        [("Cells", "0.xhtml", ("Pores", "0.xhtml#b"))],
        [("Cells", "0.xhtml", ("Walls", "0.xhtml"), ("Pores", "0.xhtml#lost"))],
        [("Cells", "0.xhtml"), ("Walls", "0.xhtml#a"), ("Genes", "1.xhtml")],
        [("Life", "0.xhtml", ("Cells", "0.xhtml"), ("Genes", "1.xhtml"))],
    ],
    ids=["none", "chapters", "some", "gaps", "bad anchors", "flat", "under the title"],
)
def test_headings_complete_any_contents_list(tmp_path, entries):
    assert outline(read_zip(tmp_path, epub([CELLS, GENES], entries))) == BOTH


def test_a_page_outside_the_reading_order_is_listed(tmp_path):
    book = read_zip(tmp_path, epub([CELLS], answers_xhtml=GENES))
    assert [item.where for item in book.skipped] == ["OPS/answers.xhtml"]


def test_metadata_is_kept(tmp_path):
    book = read_zip(tmp_path, epub([CELLS]))
    assert (book.title, book.credit, book.language) == ("Life", "A. Writer", "en-GB")
    assert book.licence == "CC BY-SA 4.0"


@pytest.mark.parametrize(
    ("opener", "title"),
    [
        ("<h1>Part I: Small</h1>", "Part I: Small"),
        ('<section epub:type="part"><h1>Small</h1></section>', "Small"),
    ],
)
def test_parts_are_not_chapters(tmp_path, opener, title):
    entries = [(title, "0.xhtml", ("Cells", "1.xhtml"), ("Genes", "2.xhtml")), ("End", "3.xhtml")]
    book = read_zip(tmp_path, epub([opener, CELLS, GENES, "<h1>End</h1><p>So.</p>"], entries))
    assert outline(book) == BOTH | {"End": ["End"]}


def test_front_and_back_matter_are_told_by_type_guide_and_title(tmp_path):
    pages = [
        '<section epub:type="frontmatter"><h1>To you</h1><p>Hello.</p></section>',
        "<h1>Thanks</h1><p>To all.</p>",
        CELLS,
        GENES,
        "<h1>Appendix A: Units</h1><p>Metres.</p>",
        "<h1>Tables</h1><p>Many.</p>",
    ]
    book = read_zip(tmp_path, epub(pages, guide='<reference type="preface" href="1.xhtml"/>'))
    assert list(outline(book, "front")) == ["To you", "Thanks"]
    assert outline(book) == BOTH
    assert list(outline(book, "back")) == ["Appendix A: Units", "Tables"]


def test_a_number_on_its_own_line_belongs_to_the_title(tmp_path):
    pages = [f"<h1>Chapter {n}</h1>{page}" for n, page in enumerate([CELLS, GENES], 1)]
    entries = [("Chapter 1", "0.xhtml"), ("2. Genes", "1.xhtml")]
    assert outline(read_zip(tmp_path, epub(pages, entries))) == BOTH


def test_a_converted_book_with_styles_for_headings_gets_sections_and_terms(tmp_path):
    def page(chapter, first, second):
        text = '<p class="c3">A <span class="c4">ribosome</span> makes every protein there.</p>'
        heads = [f'<p class="c2">{title}</p>{text * 2}' for title in (first, second)]
        return f'<p class="c1">{chapter}</p>{"".join(heads)}'

    css = ".c1{font-size:2em} .c2{font-size:1.4em} .c3{font-size:1em} .c4{font-weight:bold}"
    pages = [page(chapter, *sections) for chapter, sections in BOTH.items()]
    entries = [("Cells", "0.xhtml"), ("Genes", "1.xhtml")]
    book = read_zip(tmp_path, epub(pages, entries, style_css=css))
    assert outline(book) == BOTH
    assert [term.name for term in book.sections[0].terms] == ["ribosome"]


def test_a_chapter_split_over_files_stays_one(tmp_path):
    pages = ["<h1>Cells</h1><h2>Walls</h2><p>Stiff.</p>", "<p>Very.</p><h2>Pores</h2><p>Open.</p>"]
    entries = [("Cells", "0.xhtml"), ("Genes", "2.xhtml")]
    book = read_zip(tmp_path, epub([*pages, GENES], entries))
    assert outline(book) == BOTH
    assert book.sections[0].text == "Stiff.\n\nVery."


def test_pictures_links_formulas_and_footnotes_are_kept(tmp_path):
    page = """<h1>Cells</h1><h2>Walls</h2>
        <p>See <a href="1.xhtml#b">codons</a>.<a epub:type="noteref" href="#n">1</a></p>
        <p xmlns:m="http://www.w3.org/1998/Math/MathML"><m:math><m:mi>x</m:mi></m:math></p>
        <div class="figure"><img src="wall.png"/><p class="caption">A wall</p></div>
        <h2>Pores</h2><pre><![CDATA[a < b]]></pre><aside id="n"><p>Later.</p></aside>"""
    book = read_zip(tmp_path, epub([page, GENES], wall_png=picture()))
    assert [(p.kind, p.text) for p in passages(book)[:5]] == [
        ("paragraph", "See codons."),
        ("note", "Later."),
        ("formula", "x"),
        ("figure", "A wall"),
        ("code", "a < b"),
    ]
    assert 'href="section:codons"' in html_of(book)
    assert f'src="media:{next(iter(book.media))}"' in html_of(book)


def test_a_missing_page_is_listed(tmp_path):
    files = epub([CELLS, GENES])
    del files["OPS/1.xhtml"]
    assert [skipped.where for skipped in read_zip(tmp_path, files).skipped] == ["1.xhtml"]


def encrypted(algorithm, name):
    return epub([CELLS]) | {
        "META-INF/encryption.xml": f"""<encryption><EncryptedData>
        <EncryptionMethod Algorithm="{algorithm}"/>
        <CipherData><CipherReference URI="{name}"/></CipherData></EncryptedData></encryption>"""
    }


def test_drm_is_refused_but_obfuscated_fonts_are_not(tmp_path):
    with pytest.raises(Refusal, match="locked with DRM"):
        read_zip(tmp_path, encrypted("http://www.w3.org/2001/04/xmlenc#aes128-cbc", "OPS/0.xhtml"))
    book = read_zip(tmp_path, encrypted("http://www.idpf.org/2008/embedding", "OPS/font"))
    assert "Stiff." in text_of(book)


def test_introduction_to_networking(test_data):
    book = read_book(test_data / "formats/books/epub/intro-networking.epub2.epub")
    *chapters, last = outline(book).values()
    assert (len(chapters), sum(map(len, chapters)), last) == (9, 76, ["Wrap Up"])
    assert list(outline(book, "back")) == ["Credits", "Preface"]
    assert (book.licence, book.skipped) == ("CC BY 4.0", [])


def test_a_translated_pressbooks_export(test_data):
    book = read_book(test_data / "formats/books/epub/teaching-digital-age.pressbooks.pt.epub")
    assert (len(outline(book)), len(book.body), book.language) == (13, 113, "pt-BR")
    assert "Próximo →" not in text_of(book)


def test_a_book_of_mathml_in_parts(test_data):
    book = read_book(test_data / "formats/books/epub/linear-algebra.epub3-mathml.epub")
    titles = list(outline(book))
    assert titles[7:9] == ["Chapter R Representations", "Section T Trace"]
    assert len(outline(book, "back")) == 6
    assert html_of(book).count("<math") == 10_281


def test_docbooks_title_pages_are_not_front_matter(tmp_path):
    pages = [
        page.replace("<h1>", '<div class="titlepage"><h1>').replace("</h1>", "</h1></div>")
        for page in (CELLS, GENES)
    ]
    book = read_zip(tmp_path, epub([*pages, "<h1>End</h1><p>So it ends.</p>"]))
    assert outline(book) == BOTH | {"End": ["End"]}
