import json
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import reread
from textbook.errors import Refusal
from textbook.formats.books import read_book


@pytest.fixture
def read(tmp_path):
    def read_files(files):
        lone = isinstance(files, str)
        for name, text in ({"book.md": files} if lone else files).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text, encoding="utf-8")
        return read_book(tmp_path / "book.md" if lone else tmp_path)

    return read_files


def outline(book):
    return [
        (chapter.title, [section.title for section in chapter.sections])
        for chapter in book.chapters
    ]


def html_of(book):
    return "".join(passage.html for section in book.sections for passage in section.passages)


def test_the_demo_book_is_read_whole():
    book = read_book(Path(reread.__file__).parent / "demo_book")
    assert (len(book.body), len(book.questions), book.skipped) == (24, 100, [])
    assert all(section.terms for section in book.body)
    assert "Answer:" not in html_of(book)


def test_a_lone_top_heading_is_the_title(read):
    book = read("# Tea\n## Leaves\n### Picking\na\n### Drying\nb\n## Pots\nc")
    assert (book.title, outline(book)) == (
        "Tea",
        [("Leaves", ["Picking", "Drying"]), ("Pots", ["Pots"])],
    )


def test_under_another_title_it_is_a_chapter(read):
    book = read(
        "---\nTitle: Tea: a guide\nlang: no\nlicense: CC BY 4.0\n---\n# Leaves\n## Picking\na"
    )
    assert (book.title, book.language) == ("Tea: a guide", "no")
    assert book.licence_url == "https://creativecommons.org/licenses/by/4.0/"
    assert outline(book) == [("Leaves", ["Picking"])]


def test_files_are_in_natural_order_and_link_to_each_other(read):
    book = read({"10-b.md": "# B\n## Far away\nx", "2-a.md": "# A\n[see](10-b.md#far-away)"})
    assert [chapter.title for chapter in book.chapters] == ["A", "B"]
    assert 'href="section:far-away"' in html_of(book)


def test_blocks_keep_their_kinds(read, tmp_path):
    (tmp_path / "pot.png").write_bytes(b"\x89PNG pot")
    book = read(
        "# A\n\nIt costs $5 or $6, and $x^2$.[^n]\n\n$$\na\n- b\n$$\n\n"
        '![Alt](pot.png "A *pot*")\n\n'
        "> [!TIP]\n> Warm it.\n\n| a |\n|--:|\n| 1 |\n\n```\n# code\n```\n\n[^n]: Roughly."
    )
    assert [(p.kind, p.text) for p in book.sections[0].passages] == [
        ("paragraph", "It costs $5 or $6, and x^2."),
        ("note", "[1] Roughly."),
        ("formula", "a−b"),
        ("figure", "A pot"),
        ("note", "Tip Warm it."),
        ("table", "a 1"),
        ("code", "# code"),
    ]
    assert list(book.media.values()) == [b"\x89PNG pot"]


@pytest.mark.parametrize(
    ("typed", "kind", "right"),
    [
        ("Which?\n\n   - [ ] a\n   - [x] b", "choice", ["b"]),
        ("Which?\n* [X] a\n* [] b\n* [x] c\nexplanation: So.", "multiple", ["a", "c"]),
        ("So?\n- [ ] True\n- [x] False", "truefalse", ["False"]),
        ("So?\n**ANSWER:** True.", "truefalse", ["True"]),
        ("A ___.\n\n\tAnswer: pot | `tea pot`", "short", ["pot", "tea pot"]),
        ("A ___ or ___.\nAnswer: pot\nAnswer: cup | mug", "short", ["pot", "cup", "mug"]),
        ("Why?\nModel answer: Because.", "open", []),
        (
            "Why?\nAnswer: Because the leaves would otherwise stew and turn the tea bitter.",
            "open",
            [],
        ),
        ("Run:\n   ```\n   1. x\n   Answer: no\n   ```\n   Answer: 3", "numeric", ["3"]),
    ],
)
def test_questions_as_people_type_them(read, typed, kind, right):
    book = read(f"# A\n## S\nText.\n### questions\n1) {typed}\n\nAfter.\n")
    [question] = book.questions
    assert (question.kind, question.right_answers, question.section) == (kind, right, "s")
    assert book.sections[0].text == "Text.\n\nAfter."


@pytest.mark.parametrize(
    ("answer", "low", "high"),
    [
        ("0.67 ± 0.01", 0.66, 0.68),
        ("0,67 +/- 0,01", 0.66, 0.68),
        ("200 ± 5%", 190, 210),
        ("−2 to 3", -2, 3),
        ("1..5", 1, 5),
        ("1,200", 1200, 1200),
    ],
)
def test_numeric_keys(read, answer, low, high):
    [question] = read(f"# A\nText\n## Questions\n1. How much?\nAnswer: {answer}").questions
    assert (question.options[0].low, question.options[0].high) == (low, high)


def test_a_faulty_question_is_skipped_with_its_line(read):
    book = read("---\ntitle: T\n---\n# A\nText\n## Questions\n1. Which?\n- [ ] a\n- [ ] b\n2. Why?")
    assert [question.text for question in book.questions] == ["Why?"]
    assert [skipped.where for skipped in book.skipped] == ["book.md, line 7"]


def test_no_key_stays_under_a_subheading_of_the_questions(read):
    book = read("# A\nText\n## Quiz\n### Easy\n1. So?\nAnswer: true")
    assert len(book.questions) == 1
    assert "true" not in html_of(book)


def test_mdbook_follows_its_summary_and_includes(read):
    book = read(
        {
            "book.toml": '[book]\ntitle = "Tea"\nauthors = ["A", "B"]',
            "src/SUMMARY.md": "[Hello](hi.md)\n- [Z](z.md)\n    - [Y](y.md)\n- [Gone](gone.md)",
            "src/hi.md": "Hi",
            "src/z.md": "# Z\n```rust\n# hidden\n{{#include x.rs:2}}\n```",
            "src/y.md": "# Y\ny",
            "src/x.rs": "one\ntwo\nthree",
            "src/unlisted.md": "u",
        }
    )
    assert (book.title, book.credit) == ("Tea", "A, B")
    assert outline(book) == [("Hello", ["Hello"]), ("Z", ["Z", "Y"])]
    assert book.body[0].text == "two"
    assert len(book.skipped) == 2


def test_a_page_that_includes_itself_is_refused(read):
    with pytest.raises(Refusal, match="includes itself"):
        read("# A\n{{#include book.md}}")


def test_quarto_leaves_no_markup_in_the_text(read):
    book = read(
        {
            "_quarto.yml": "book:\n  title: Tea\n  chapters:\n  - part: One\n    chapters: [a.qmd]",
            "refs.bib": "@book{lu,\n author = {Lu, Yu and Ann Other},\n year = {1760}\n}",
            "a.qmd": "# A {#sec-a}\nSee @fig-p, @sec-a, @lu and [@fisher_tea_1935, p. 3]."
            " [Hot]{.big}\n\n"
            "![Pot](p.png){#fig-p width=50%}\n\n::: {.callout-tip}\n## Mind\nIt burns.\n:::\n\n"
            "```{r, include=FALSE}\n# secret\n```\n\n**Q1**: Which?\n\n"
            '```{r, echo=FALSE}\no <- c("cup", answer = "pot")\ncat(longmcq(o))\n```',
        }
    )
    assert book.sections[0].text.split("\n\n") == [
        "See Figure 1, A, Lu & Other (1760) and (Fisher, 1935, p. 3). Hot",
        "Figure 1 Pot",
        "Mind It burns.",
    ]
    assert [(q.text, q.right_answers) for q in book.questions] == [("Which?", ["pot"])]


def test_jupyter_book_reads_directives_and_notebooks(read):
    cells = [
        {"cell_type": "markdown", "source": ["(pots)=\n", "# Pots"]},
        {"cell_type": "code", "source": "1 + 1", "outputs": [{"data": {"text/plain": "2"}}]},
    ]
    book = read(
        {
            "_toc.yml": "root: index\nchapters:\n- file: pots",
            "index.md": "# Tea\nSee {ref}`pots` {cite}`lu1760`.\n\n:::{note}\n:class: x\nHot.\n:::",
            "pots.ipynb": json.dumps({"cells": cells}),
        }
    )
    assert [s.text for s in book.sections] == ["See Pots (Lu, 1760).\n\nNote Hot.", "1 + 1\n\n2"]


@pytest.mark.parametrize(
    ("folder", "chapters", "sections"),
    [
        ("embedded-rust.mdbook", 11, 42),
        ("statistical-inferences.quarto", 17, 163),
        ("speech-processing.jupyterbook", 13, 41),
    ],
)
def test_real_projects_give_their_counts(test_data, folder, chapters, sections):
    book = read_book(test_data / "formats/books/markdown" / folder)
    assert Counter(chapter.matter for chapter in book.chapters)["body"] == chapters
    assert len(book.body) == sections


PIECES = [
    *("\n", "\n\n", "# ", "## Questions\n", "1. ", "- [x] ", "- [ ] ", "Answer: ", "|", ";", "___"),
    *(
        "$",
        "$$",
        "\\frac",
        "```",
        "{r}",
        "{note}",
        "{figure} ",
        ":::",
        "[^a]",
        "[^a]: ",
        "> [!NOTE]",
    ),
    *(
        "![a](b)",
        "{#a}",
        "[",
        "]",
        "@a",
        "{ref}`a`",
        "<div>",
        "<script>",
        ": ",
        "---",
        "word ",
        "1",
    ),
]


@settings(max_examples=200, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    text=st.lists(st.sampled_from(PIECES), max_size=25).map("".join),
    listing=st.sampled_from(
        [("x.txt", ""), ("_toc.yml", "root: a"), ("_quarto.yml", "book: {chapters: [a.md]}")]
    ),
)
def test_any_text_gives_a_safe_book(read, text, listing):
    book = read(
        {"_toc.yml": "", "_quarto.yml": "", listing[0]: listing[1], "a.md": f"Start\n\n{text}"}
    )
    assert book.sections[0].passages[0].text.startswith("Start")
    assert "<script" not in html_of(book)
    assert all(question.right_answers for question in book.questions if question.graded)


def test_built_copies_beside_the_source_are_not_the_book(read):
    listing = {"_quarto.yml": "book: {chapters: [a.md]}"}
    built = {f"docs/{name}.html": "<html><h1>Built</h1><p>Old" for name in ("index", "a", "404")}
    book = read({**listing, **built, "docs/a.pdf": "%PDF-1.4", "a.md": "# Source\nNew"})
    assert [chapter.title for chapter in book.chapters] == ["Source"]


def test_a_language_that_is_not_given_is_told_from_the_text(tmp_path):
    text = "# Zellen\n\n" + "Die Zelle ist von einer Membran umgeben, und sie hat einen Kern. " * 4
    (tmp_path / "zellen.md").write_text(text)
    assert read_book(tmp_path / "zellen.md").language == "de"
