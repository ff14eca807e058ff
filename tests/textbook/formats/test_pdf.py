import io
import re
from contextlib import suppress
from functools import cache

import pypdfium2 as pdfium
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from textbook.errors import Refusal
from textbook.formats.books import read_book
from textbook.formats.data import Term
from textbook.formats.pdf import document
from textbook.formats.pdf.hyphens import Spelling
from textbook.formats.pdf.reader import read_pdf
from textbook.progress import silent

FONTS = {
    "R": "Times-Roman",
    "B": "Times-Bold",
    "I": "Times-Italic",
    "C": "Courier",
    "S": "Symbol",
    "H": "Helvetica",
}
FULL = "Every living cell keeps its own water and salts inside a thin and oily membrane that"
PROSE = [FULL, FULL, "lets only some things through."]


def text(x, y, *runs, size=10):
    """A run is a string, or a font's letter and a string. `y` counts from the top."""
    runs = [("R", run) if isinstance(run, str) else run for run in runs]
    shown = " ".join(f"/{font} {size} Tf <{s.encode('cp1252').hex()}> Tj" for font, s in runs)
    return f"BT {x} {792 - y} Td {shown} ET\n"


def lines(y, rows=PROSE, x=72, size=10):
    return "".join(text(x, y + 1.2 * size * n, row, size=size) for n, row in enumerate(rows))


def heading(y, title, size):
    return text(72, y, ("B", title), size=size)


def pdf(*pages, bookmarks=(), trailer="", page_keys=""):
    """Each bookmark is a title and a page number; they all stand on one level."""
    fonts = "".join(
        f"/{key}<</Type/Font/Subtype/Type1/BaseFont/{name}"
        + (">>" if key == "S" else "/Encoding/WinAnsiEncoding>>")
        for key, name in FONTS.items()
    )
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    first = 3 + 2 * len(pages)
    objects = [
        f"<</Type/Catalog/Pages 2 0 R/Outlines<</First {first} 0 R>>>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}/MediaBox[0 0 612 792]"
        f"/Resources<</Font<<{fonts}>>>>>>",
    ]
    for n, content in enumerate(pages):
        objects.append(f"<</Type/Page/Parent 2 0 R/Contents {4 + 2 * n} 0 R{page_keys}>>")
        objects.append(f"<</Length {len(content)}>>stream\n{content}\nendstream")
    for n, (title, page) in enumerate(bookmarks):
        objects.append(f"<</Title({title})/Dest[{1 + 2 * page} 0 R/Fit]/Next {first + n + 1} 0 R>>")
    body = "".join(f"{n} 0 obj\n{item}\nendobj\n" for n, item in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R{trailer}>>\n%%EOF".encode("latin-1")


def read(*pages, **options):
    return read_pdf(pdf(*pages, **options), "cells.pdf", silent)


def passages(book):
    return [passage for section in book.sections for passage in section.passages]


def outline(book):
    return {c.title: [s.title for s in c.sections] for c in book.chapters if c.matter == "body"}


def chapter(title, *sections):
    parts = (heading(220 + 90 * n, s, 13) + lines(245 + 90 * n) for n, s in enumerate(sections))
    return heading(150, title, 22) + "".join(parts)


CHAPTERS = [chapter("Cells", "Walls", "Pumps"), chapter("Tissues", "Skin", "Bone")]
OUTLINE = {"Cells": ["Walls", "Pumps"], "Tissues": ["Skin", "Bone"]}


@pytest.mark.parametrize(
    "bookmarks",
    [
        [],
        [("Cells", 1), ("Tissues", 2)],
        [("Cells", 1), ("Walls", 1), ("Pumps", 1), ("Tissues", 2), ("Skin", 2), ("Bone", 2)],
        [("Page 1", 1), ("Page 2", 2)],
    ],
    ids=["none", "chapters only", "flat", "useless"],
)
def test_headings_make_up_for_what_the_bookmarks_lack(bookmarks):
    assert outline(read(*CHAPTERS, bookmarks=bookmarks)) == OUTLINE


@pytest.mark.parametrize("rest", ["", ". " + FULL])
def test_bookmarks_name_chapters_that_look_like_text(rest):
    pages = [text(72, 150, title + rest) + lines(180) for title in ("Cells", "Tissues")]
    book = read(*pages, bookmarks=[("Cells", 1), ("Tissues", 2)])
    assert list(outline(book)) == ["Cells", "Tissues"]


def test_title_page_preface_and_appendix_are_not_body():
    cover = heading(200, "Small Life", 30) + text(72, 300, "Copyright 2020 Ada B. Reed.")
    appendix = heading(110, "Appendix A", 16) + chapter("Units")
    book = read(cover, chapter("Preface") + lines(200), *CHAPTERS, appendix + lines(200))
    assert (book.title, book.credit) == ("Small Life", "Ada B. Reed")
    assert [c.matter for c in book.chapters] == ["front", "front", "body", "body", "back"]


def test_a_paragraph_runs_on_past_running_heads_and_page_numbers():
    def page(number, content):
        return text(72, 40, "Small Life") + content + text(300, 760, str(number))

    book = read(page(1, lines(660, [FULL, FULL])), page(2, lines(100, ["ends here."])))
    assert [(p.text, p.page) for p in passages(book)] == [(f"{FULL} {FULL} ends here.", 1)]


def test_a_line_that_sticks_out_into_the_margin_breaks_no_paragraph():
    long = text(72, 150, FULL + " /usr/share/doc/cells/membranes.txt.")
    short = [FULL, "lets some through."]
    found = passages(read(long + lines(200) + lines(260, short) + lines(310)))
    assert [p.text for p in found[1:]] == [" ".join(rows) for rows in (PROSE, short, PROSE)]


@pytest.mark.parametrize(("own", "holder"), [("", "Pumps"), (lines(245), "Walls")])
def test_a_figure_that_floated_above_its_otherwise_empty_section_goes_back(own, holder):
    figure = "150 620 m 200 700 250 700 300 620 c 150 620 l S\n" + text(
        150, 190, "Figure 1: A pump"
    )
    page = figure + heading(220, "Pumps", 13) + own + heading(310, "Pores", 13) + lines(335)
    book = read(chapter("Cells", "Walls"), page, CHAPTERS[1])
    assert outline(book)["Cells"] == ["Walls", "Pumps", "Pores"]
    assert [s.title for s in book.sections for p in s.passages if p.kind == "figure"] == [holder]


def test_first_lines_that_only_begin_alike_are_no_running_heads():
    names = ["roots", "stems", "leaves", "buds", "seeds", "fruit"]
    pages = [text(72, 60, "1") + text(100, 60, f"Draw the {name}.") for name in names]
    assert all(name in read(*pages).sections[0].text for name in names)


def test_columns_are_read_in_turn_even_if_printed_row_by_row():
    rows = "".join(
        text(72, 200 + 12 * n, f"left side has the words of row {n} and")
        + text(320, 200 + 12 * n, f"right side has the words of row {n} and")
        for n in range(4)
    )
    sides = re.findall("left|right", read(rows).sections[0].text)
    assert sides == ["left"] * 4 + ["right"] * 4


def test_a_margin_note_stands_apart_from_the_text_beside_it():
    note = lines(200, ["a membrane is", "a thin skin"], x=460, size=8)
    found = {p.kind: p.text for p in passages(read(lines(200) + note))}
    assert found == {"paragraph": " ".join(PROSE), "note": "a membrane is a thin skin"}


def test_a_turned_page_reads_as_it_is_shown():
    book = read("0 1 -1 0 792 0 cm\n" + lines(300), page_keys="/Rotate 90")
    assert book.sections[0].text == " ".join(PROSE)


@pytest.mark.parametrize(
    ("above", "below", "joined"),
    [
        ("the mem-", "brane", "the membrane"),
        ("a well-", "known case", "a well-known case"),
        ("photo-", "synthesis", "photosynthesis"),
        ("non-", "European", "non-European"),
        ("48-", "bit", "48-bit"),
        ("pre-", "and post-war", "pre- and post-war"),
        ("see https://example.", "org/cells", "see https://example.org/cells"),
        ("细胞", "膜", "细胞膜"),
    ],
)
def test_only_hyphens_that_broke_a_word_go(above, below, joined):
    spelling = Spelling(["a well-known membrane", "one mem-", "brane"])
    shorten, between = spelling.joint(above, below)
    assert above[: -1 if shorten else None] + between + below == joined


def test_an_accent_printed_apart_joins_its_letter():
    page = lines(200) + text(72, 300, "Muller") + text(81.7, 300, "¨")
    assert passages(read(page))[-1].text == "Müller"


def test_a_drop_cap_joins_its_word():
    page = text(72, 224, "E", size=40) + lines(200, [FULL[1:], *PROSE[1:]], x=98)
    assert read(page).sections[0].text == " ".join(PROSE)


def test_bold_italic_and_code_are_kept_and_markup_stays_text():
    runs = ["The ", ("B", "cell wall"), " is ", ("I", "not"), " a ", ("C", "<script>"), " tag."]
    section = read(lines(200) + text(72, 260, *runs)).sections[0]
    assert section.passages[-1].html == (
        "<p>The <strong>cell wall</strong> is <em>not</em> a <code>&lt;script&gt;</code> tag.</p>"
    )
    assert section.terms == [Term("cell wall")]


def test_code_keeps_its_indentation_and_empty_lines():
    rows = [(72, 260, "def f(x):"), (96, 272, "return x"), (72, 296, "f(1)")]
    code = passages(read(lines(200) + "".join(text(x, y, ("C", s)) for x, y, s in rows)))[-1]
    assert code.html == "<pre><code>def f(x):\n    return x\n\nf(1)</code></pre>"


def test_lists_nest_and_keep_their_numbers():
    rows = [(72, "3. Plants"), (92, "• Moss"), (110, "Fern"), (72, "4. Fungi")]
    page = lines(200) + "".join(text(x, 260 + 12 * n, s) for n, (x, s) in enumerate(rows))
    page += text(92, 284, ("C", "o"))
    assert passages(read(page))[-1].html == (
        '<ol type="1" start="3"><li>Plants<ul><li>Moss</li><li>Fern</li></ul></li>'
        "<li>Fungi</li></ol>"
    )


def test_a_drawing_becomes_a_picture_with_its_labels_and_caption():
    drawing = (
        "1 0 0 rg 200 400 m 300 500 l 400 400 l f 0 g 200 400 m 400 500 l S 300 400 m 310 450 l S\n"
    )
    page = lines(200) + drawing + text(280, 380, "Peak") + text(240, 415, "Figure 1: A hill")
    book = read(page)
    figure = passages(book)[-1]
    assert (figure.kind, figure.text) == ("figure", "Figure 1: A hill")
    assert 'alt="Peak"' in figure.html
    image = Image.open(io.BytesIO(book.media[re.search(r"media:([\w.]+)", figure.html)[1]]))
    red, green, _ = image.convert("RGB").getpixel((image.width * 2 // 3, image.height * 9 // 10))
    assert red > 200 > 50 > green


def test_labels_in_another_typeface_belong_to_the_drawing_below_them():
    labels = text(220, 263, ("H", "P" * 40)) + text(220, 275, ("H", "Source"), size=12)
    book = read(lines(200) + labels + "200 400 m 300 502 l 400 400 l f\n")
    assert [p.kind for p in passages(book)] == ["paragraph", "figure"]
    assert f'alt="{"P" * 40} Source"' in passages(book)[-1].html


@pytest.mark.parametrize("sentence", ["(1) Moss, (2) fern, and (3) pine.", "a) Moss; or b) fern."])
def test_a_sentence_that_counts_its_parts_is_no_list(sentence):
    assert passages(read(lines(200) + text(72, 260, sentence)))[-1].html == f"<p>{sentence}</p>"


def test_stacked_figures_keep_their_own_captions():
    def figure(y, caption):
        return f"200 {792 - y} m 300 {842 - y} l 400 {792 - y} l f\n" + text(240, y + 25, caption)

    book = read(lines(200) + figure(320, "Figure 1: Up") + figure(404, "Figure 2: Down"))
    assert [p.text for p in passages(book) if p.kind == "figure"] == [
        "Figure 1: Up",
        "Figure 2: Down",
    ]


def test_text_in_a_shaded_box_stays_text():
    book = read("0.9 g 66 555 360 55 re f 0 g\n" + lines(200))
    assert [p.kind for p in passages(book)] == ["paragraph"]


def test_tables_and_formulas_are_pictures_whose_text_can_be_searched():
    cells = [("Ion", "Inside"), ("Sodium", "12"), ("Potassium", "140")]
    table = "".join(
        text(150, 260 + 12 * n, ion) + text(260, 260 + 12 * n, amount)
        for n, (ion, amount) in enumerate(cells)
    )
    formula = text(220, 400, ("I", "E"), " = ", ("S", "p"), ("I", "r"))
    found = passages(read(lines(200) + table + lines(330) + formula))
    assert [(p.kind, p.text) for p in found if "<img" in p.html] == [
        ("table", "Ion Inside Sodium 12 Potassium 140"),
        ("formula", "E = πr"),
    ]


def test_the_pdf_is_kept_and_known_by_its_content(tmp_path):
    path = tmp_path / "download.bin"
    path.write_bytes(pdf(*CHAPTERS))
    book = read_book(path)
    assert book.media[book.original] == path.read_bytes()
    assert [section.passages[0].page for section in book.sections] == [1, 1, 2, 2]


SCAN = "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q\n"
STAMP = text(72, 770, "Digitised by the library of a town, and not to be sold")
LOCK = f"/ID[<00><00>]/Encrypt<</Filter/%s/V 1/R 2/P -4/O<{'1' * 64}>/U<{'2' * 64}>>>"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (pdf(SCAN, SCAN), "scanned"),
        (pdf(SCAN + STAMP, SCAN + STAMP), "scanned"),
        (pdf(lines(200), trailer=LOCK % "Standard"), "password"),
        (pdf(lines(200), trailer=LOCK % "EBX_HANDLER"), "DRM"),
        (pdf(lines(200))[:200], "damaged"),
        (pdf(lines(200, ["!#$% &'* +,-/ 0123"] * 3)), "which letters"),
        (pdf(*[""] * (document.MAX_PAGES + 1)), "limit is 3,000"),
        (pdf(lines(20, [FULL] * 800, size=0.5)), "characters on a page"),
    ],
    ids=["scan", "stamped", "password", "drm", "cut", "garbled", "pages", "characters"],
)
def test_an_unreadable_pdf_is_refused_with_the_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        read_pdf(data, "cells.pdf", silent)


def test_a_scan_with_recognised_text_is_read():
    assert read(SCAN + "3 Tr\n" + lines(200)).sections[0].text == " ".join(PROSE)


def test_a_page_with_more_sideways_text_than_a_stamp_is_listed():
    turned = f"q 0 1 -1 0 792 0 cm {lines(300)} Q"
    stamp = f"q 0 1 -1 0 792 0 cm {text(72, 300, 'Draft')} Q"
    assert [s.where for s in read(CHAPTERS[0] + stamp, CHAPTERS[1] + turned).skipped] == ["Page 2"]


def test_a_scanned_page_among_others_is_listed():
    assert [s.where for s in read(CHAPTERS[0], SCAN, CHAPTERS[1]).skipped] == ["Page 2"]


places = st.integers(-50, 800)
phrases = st.sampled_from(
    [
        FULL,
        "mem-",
        "1.",
        "1.1 Walls",
        "• a",
        "b) c",
        "Figure 2",
        "Chapter 1",
        "Part I",
        "Index",
        "x = 2",
        "¨",
        "7",
        "A",
        "Walls . . . . . 3",
        "\xad",
        "Preface",
        "Appendix A",
    ]
)
runs = st.tuples(st.sampled_from(list(FONTS)), phrases)
marks = st.builds(text, places, places, runs, size=st.sampled_from([0, 6, 10, 10, 14, 40]))
boxes = st.builds("{} {} {} {} re S\n".format, places, places, places, places)


@given(
    st.lists(st.lists(marks | boxes, max_size=25).map("".join), min_size=1, max_size=4),
    st.lists(st.tuples(phrases.filter(str.isascii), st.integers(1, 5)), max_size=4),
)
def test_any_marks_on_pages_give_a_book_or_a_refusal(pages, bookmarks):
    with suppress(Refusal):
        book = read(*pages, bookmarks=bookmarks)
        assert all(1 <= passage.page <= len(pages) for passage in passages(book))


@cache
def real_book(folder, name):
    return read_book(folder / "formats/books/pdf" / f"{name}.pdf")


@pytest.mark.parametrize(
    ("name", "language", "chapters", "sections", "appendices"),
    [
        ("think-python-2.bookmarks", "en", 19, 210, [3, 5]),
        ("think-python-1.no-bookmarks", "en", 19, 211, [3]),
        ("intro-networking.bookmarks", "en", 10, 76, []),
        ("introduccion-redes.es", "es", 10, 76, []),
        ("machine-learning-cheatsheet.two-column", "en", 5, 20, []),
    ],
)
def test_real_books_have_their_own_outline(
    test_data, name, language, chapters, sections, appendices
):
    book = real_book(test_data, name)
    found = outline(book)
    divided = [titles for title, titles in found.items() if titles != [title]]
    back = [len(c.sections) for c in book.chapters if c.matter == "back" and len(c.sections) > 1]
    assert (book.language, len(found), sum(map(len, divided))) == (language, chapters, sections)
    assert back == appendices
    assert not book.skipped


def test_a_real_book_reads_cleanly(test_data):
    book = real_book(test_data, "intro-networking.bookmarks")
    body = " ".join(section.text for section in book.body)
    assert not re.search(r"[\ufb00-\ufb06]|CHAPTER \d|[a-z]- (?!and|or)[a-z]", body)
    captioned = {p.text for p in passages(book) if "<img" in p.html and "<figcaption>" in p.html}
    assert len(captioned) > 25
    assert "Figure 6.4: Buffering in the Transport Layer" in captioned
    assert book.licence == "CC BY 4.0"
    assert "router" in {t.name for s in book.body for t in s.terms if t.definition}


def test_printed_contents_give_the_same_outline_as_bookmarks(test_data):
    name = "machine-learning-cheatsheet.two-column"
    copy, file = pdfium.PdfDocument.new(), io.BytesIO()
    copy.import_pages(pdfium.PdfDocument(test_data / "formats/books/pdf" / f"{name}.pdf"))
    copy.save(file)
    book = read_pdf(file.getvalue(), "copy.pdf", silent)
    assert outline(book) == outline(real_book(test_data, name))
