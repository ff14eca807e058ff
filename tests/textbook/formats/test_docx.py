import pytest

from tests.textbook.formats.uploads import html_of, outline, passages, picture, read_zip, text_of
from textbook.errors import Refusal
from textbook.formats.books import read_book

MAIN = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
NAMESPACES = f'xmlns:w="{MAIN}" xmlns:m="urn:m" xmlns:r="urn:r" xmlns:a="urn:a" xmlns:mc="urn:mc"'
STYLES = """<w:style w:styleId="U1"><w:name w:val="heading 1"/></w:style>
    <w:style w:styleId="Mine"><w:name w:val="My chapter"/><w:basedOn w:val="U1"/></w:style>
    <w:style w:styleId="Sub"><w:name w:val="Sub"/><w:pPr><w:outlineLvl w:val="1"/></w:pPr></w:style>
    <w:style w:styleId="Loop"><w:name w:val="Loop"/><w:basedOn w:val="Loop"/></w:style>
    <w:style w:styleId="V1"><w:name w:val="toc 1"/></w:style>"""
NUMBERING = """<w:abstractNum w:abstractNumId="0">
    <w:lvl w:ilvl="0"><w:numFmt w:val="decimal"/></w:lvl>
    <w:lvl w:ilvl="1"><w:numFmt w:val="bullet"/></w:lvl></w:abstractNum>
    <w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>"""


def run(text, form=""):
    return f"<w:r><w:rPr>{form}</w:rPr><w:t>{text}</w:t></w:r>"


def p(content, style="Normal", form=""):
    content = content if content.startswith("<") else run(content)
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/>{form}</w:pPr>{content}</w:p>'


def item(text, level):
    return p(text, form=f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="1"/></w:numPr>')


@pytest.fixture
def read_docx(tmp_path):
    def read(*blocks, namespace=MAIN):
        parts = {
            "document": f"<w:body>{''.join(blocks)}</w:body>",
            "styles": STYLES,
            "numbering": NUMBERING,
            "footnotes": f'<w:footnote w:id="7">{p("Thin.")}</w:footnote>',
        }
        files = {
            f"word/{name}.xml": f"<w:x {NAMESPACES}>{xml}</w:x>".replace(MAIN, namespace)
            for name, xml in parts.items()
        }
        files["[Content_Types].xml"] = "<Types/>"
        files["word/media/a.png"] = picture()
        files["word/_rels/document.xml.rels"] = '<R><R Id="pic" Target="media/a.png"/></R>'
        return read_zip(tmp_path, files)

    return read


@pytest.mark.parametrize("namespace", [MAIN, "http://purl.oclc.org/ooxml/wordprocessingml/main"])
def test_headings_are_told_by_name_ancestry_or_outline_level(read_docx, namespace):
    book = read_docx(
        *(p("Life", "Title"), p("Cells 3", "V1"), p("Cells", "U1"), p("Walls", "Sub")),
        *(p("Stiff.", "Loop"), p("Genes", "Mine"), p("Bases", "Sub"), p("Four.")),
        namespace=namespace,
    )
    assert (book.title, outline(book)) == ("Life", {"Cells": ["Walls"], "Genes": ["Bases"]})
    assert "Cells 3" not in text_of(book)


@pytest.mark.parametrize(
    ("chapter", "section"),
    [
        (lambda n, t: run(t, '<w:sz w:val="36"/>'), lambda n, t: run(t, "<w:b/>")),
        (lambda n, t: f"Chapter {n} {t}", lambda n, t: f"{n}.1 {t}"),
    ],
    ids=["by looks", "by numbers"],
)
def test_without_heading_styles_the_headings_are_guessed(read_docx, chapter, section):
    text = p("This is an ordinary sentence of the book.") * 2
    book = read_docx(
        *(p(chapter(1, "Cells")), p(section(1, "Walls")), text),
        *(p(chapter(2, "Genes")), p(section(2, "Bases")), text),
    )
    assert outline(book) == {"Cells": ["Walls"], "Genes": ["Bases"]}


def test_plain_text_is_one_section(read_docx):
    assert [s.text for s in read_docx(p("One."), p("Two.")).body] == ["One.\n\nTwo."]


def test_tracked_changes_are_accepted_and_hidden_text_stays_hidden(read_docx):
    changes = f"<w:del>{run('old')}</w:del><w:ins>{run('new')}</w:ins>{run('key', '<w:vanish/>')}"
    assert text_of(read_docx(p(changes))) == "new"


@pytest.mark.parametrize(
    "block", [p(run("key", "<w:vanish/>")), p("<w:r><w:commentReference/></w:r>"), "<w:altChunk/>"]
)
def test_what_word_holds_apart_from_the_text_is_listed(read_docx, block):
    assert [s.where for s in read_docx(p("Cells", "U1"), p("Text."), block).skipped] == ["Cells"]


def test_a_term_split_over_runs_is_one_term(read_docx):
    book = read_docx(p(run("A ") + run("cell ", "<w:b/>") + run("wall", "<w:b/>") + run(" is.")))
    assert [term.name for term in book.sections[0].terms] == ["cell wall"]


def test_lists_nest_and_go_on_after_a_break(read_docx):
    book = read_docx(item("a", 0), item("b", 1), p("Then."), item("c", 0))
    assert html_of(book) == (
        '<ol><li>a<ul><li>b</li></ul></li></ol><p>Then.</p><ol start="2"><li>c</li></ol>'
    )


def test_merged_cells_span(read_docx):
    def cell(text, form=""):
        return f"<w:tc><w:tcPr>{form}</w:tcPr>{p(text)}</w:tc>"

    rows = [
        cell("a", '<w:vMerge w:val="restart"/>') + cell("b"),
        cell("", "<w:vMerge/>") + cell("c"),
    ]
    book = read_docx(f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in rows)}</w:tbl>")
    assert '<tr><td rowspan="2">a</td><td>b</td></tr><tr><td>c</td></tr>' in html_of(book)


def test_footnotes_pictures_boxes_and_references_are_kept(read_docx):
    box = f"<w:txbxContent>{p('Boxed.')}</w:txbxContent>"
    book = read_docx(
        p('<w:bookmarkStart w:name="top"/>' + run("Cells"), "U1"),
        p(run("Stiff.") + '<w:r><w:footnoteReference w:id="7"/></w:r>'),
        p('<w:r><w:drawing><a:blip r:embed="pic"/></w:drawing></w:r>'),
        p("A wall", "Caption"),
        p(rf'<w:fldSimple w:instr=" REF top \h ">{run("Above.")}</w:fldSimple>'),
        p(
            f"<w:r><mc:AlternateContent><mc:Choice>{box}</mc:Choice>"
            f"<mc:Fallback>{box}</mc:Fallback></mc:AlternateContent></w:r>"
        ),
        p("<w:r><w:drawing><a:graphic/></w:drawing></w:r>"),
    )
    assert [(passage.kind, passage.text) for passage in passages(book)] == [
        ("paragraph", "Stiff."),
        ("note", "Thin."),
        ("figure", "A wall"),
        ("paragraph", "Above."),
        ("note", "Boxed."),
    ]
    assert len(book.media) == 1
    assert 'href="section:cells#bk-top"' in html_of(book)
    assert [skipped.where for skipped in book.skipped] == ["Cells"]


@pytest.mark.parametrize(
    ("equation", "text"),
    [
        ("<f><num>[a+1]</num><den>[2]</den></f>", "(a + 1)/2"),
        ("<sSubSup><e>[x]</e><sub>[i]</sub><sup>[2]</sup></sSubSup>", "x_i^2"),
        ("<rad><deg/><e>[x]</e></rad>", "√x"),
        ("<d><dPr><begChr m:val='{'/><endChr m:val='}'/></dPr><e>[x]</e></d>", "{x}"),
        ("<nary><sub>[0]</sub><sup>[1]</sup><e>[x]</e></nary>", "∫_0^1x"),
    ],
)
def test_equations_become_mathml(read_docx, equation, text):
    equation = equation.replace("[", "<r><t>").replace("]", "</t></r>")
    (passage,) = passages(read_docx(p(f'<m:oMath xmlns="urn:m">{equation}</m:oMath>')))
    assert (passage.kind, passage.text) == ("formula", text)


def test_the_symbol_font_gives_greek(read_docx):
    assert text_of(read_docx(p('<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>'))) == "μ"


@pytest.mark.parametrize(
    ("stream", "message"), [("EncryptedPackage", "password"), ("WordDocument", "old .doc")]
)
def test_locked_and_old_documents_say_so(tmp_path, stream, message):
    path = tmp_path / "book.docx"
    path.write_bytes(bytes.fromhex("d0cf11e0a1b11ae1") + bytes(1024) + stream.encode("utf-16-le"))
    with pytest.raises(Refusal, match=message):
        read_book(path)


def test_python_for_everybody(test_data):
    book = read_book(test_data / "formats/books/docx/python-for-everybody.docx")
    assert (len(outline(book)), len(book.body)) == (16, 182)
    assert list(outline(book, "back"))[-3:] == ["Preface", "Contributions", "Copyright Detail"]
    assert (html_of(book).count("<dt>"), html_of(book).count("<math")) == (181, 7)
