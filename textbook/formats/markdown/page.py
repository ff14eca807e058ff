"""One Markdown file as headings, blocks and questions."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from lxml.html import HtmlElement
from markdown_it.token import Token

from textbook.formats.answer_keys import BUILDS_ON_LAST
from textbook.formats.markdown.context import Context
from textbook.formats.markdown.fences import figure
from textbook.formats.markdown.files import load_page
from textbook.formats.markdown.parser import PARSER, Env, render
from textbook.formats.markdown.questions import HAS_KEY, QUESTIONS_TITLE, read_questions
from textbook.formats.markup import HEADINGS, inner_html, outer_html, parse_html, plain_text
from textbook.formats.outline import Block, Heading, Item, split_html

ALERT = re.compile(r"\s*\[!(\w+)\][+-]?[ \t]*([^\n]*)")
STEM_START = re.compile(r"<p>(?:<strong>)?Q\d+[:.]?(?:</strong>)?[:.]? *")


@dataclass(slots=True)
class Page:
    file: str
    about: dict
    items: list[Item]

    @property
    def has_title(self) -> bool:
        return any(isinstance(item, Heading) and item.level == 1 for item in self.items)


def read_page(file: str, context: Context) -> Page:
    context.file = file
    about, text = load_page(file, context)
    env: Env = {"context": context}
    tokens = list(_without_questions(PARSER.parse(text, env), text.split("\n"), env))
    body = parse_html(PARSER.renderer.render(tokens, PARSER.options, env), file)
    _make_notes(body)
    _make_figures(body, context)
    _place_footnotes(body)
    _name_headings(body, context)
    return Page(file, about, _with_questions(split_html(body), context))


def _without_questions(tokens: list[Token], lines: list[str], env: Env) -> Iterator[Token]:
    """Questions are read from the lines as typed, since people indent them in every way."""
    starts = [
        n for n, token in enumerate(tokens) if token.type == "heading_open" and not token.level
    ]
    end = next((n for n, t in enumerate(tokens) if t.type == "footnote_block_open"), len(tokens))
    yield from tokens[: starts[0] if starts else end]
    questions_tag = ""  # of the questions' heading, while the headings are under it
    for start, stop in zip(starts, [*starts[1:], end], strict=False):
        first = (tokens[start].map or [0, 0])[1]
        own = lines[first : (tokens[stop].map or [0])[0] if stop < end else len(lines)]
        title, tag = tokens[start + 1].content.strip("*_: ").lower(), tokens[start].tag
        if not questions_tag or tag <= questions_tag:
            questions_tag = tag if QUESTIONS_TITLE.search(title) else ""
        html = None
        if title == "questions" or (questions_tag and any(map(HAS_KEY.match, own))):
            html = read_questions(own, first, env["context"], partial(render, env=env))
        if html is None:
            yield from tokens[start:stop]
        else:
            yield Token("html_block", "", 0, content=html)
    yield from tokens[end:]


def _with_questions(items: list[Item], context: Context) -> list[Item]:
    """Put each question where its marker is. One without a stem takes the text before it."""
    placed: list[Item] = []
    last = ""
    for item in items:
        question = context.questions.get(item.html) if isinstance(item, Block) else None
        if question and not question.html:
            stem = _take_stem(placed)
            cited = (
                f"<blockquote>{last}</blockquote>" if last and BUILDS_ON_LAST.search(stem) else ""
            )
            question = replace(question, html=cited + stem)
            last = stem
        if not question or question.html:
            placed.append(question or item)
        else:
            context.skip("There are options, but no question before them.")
    return placed


def _take_stem(items: list[Item]) -> str:
    """Back to a paragraph that starts like "Q3:", or else the last block alone."""
    blocks: list[str] = []
    for item in reversed(items):
        if not isinstance(item, Block):
            break
        blocks.insert(0, item.html)
        if start := STEM_START.match(item.html):
            del items[-len(blocks) :]
            return "<p>" + "".join(blocks)[start.end() :]
    if blocks:
        items.pop()
    return "".join(blocks[-1:])


def _make_notes(body: HtmlElement) -> None:
    for quote in body.xpath(".//blockquote[*[1][self::p]]"):
        if alert := ALERT.match(quote[0].text or ""):
            titled = "\n" in quote[0].text or not len(quote[0])
            title = quote.makeelement("p", {"class": "note-title"})
            title.text = (titled and alert[2]) or alert[1].title()
            quote[0].text = quote[0].text[alert.end() if titled else alert.start(2) :].lstrip()
            if not (quote[0].text or len(quote[0])):
                del quote[0]
            quote.insert(0, title)
            quote.tag = "aside"
            quote.set("class", "note")
    for title in body.xpath(".//aside/p[@class='note-title']"):
        heading = title.getnext()
        if heading is not None and heading.tag in HEADINGS:  # how Quarto titles a callout
            title.text = plain_text(heading)
            heading.drop_tree()


def _make_figures(body: HtmlElement, context: Context) -> None:
    for paragraph in body.xpath(".//p[count(*) = 1][img][not(normalize-space())]"):
        picture = paragraph[0]
        caption, name = picture.attrib.pop("title", ""), picture.attrib.pop("id", "")
        html = figure(outer_html(picture), caption, name, context)
        paragraph.getparent().replace(paragraph, parse_html(html)[0])
    for paragraph in body.xpath(".//p[starts-with(., ':') or starts-with(., 'Table:')]"):
        table = paragraph.getprevious()
        if table is None or table.tag != "table":
            continue
        if marked := re.match(
            r"(?:Table)?: +(.*?)(?:\{#([\w-]+)[^{}]*\})?\s*$", inner_html(paragraph), re.S
        ):
            label = context.number(marked[2] or "", "Table")
            caption = parse_html(f"<div>{label}{marked[1]}</div>")[0]
            caption.tag = "caption"
            table.insert(0, caption)
            if marked[2]:
                table.set("id", marked[2])
            paragraph.drop_tree()
    for cell in body.xpath(".//*[@style][self::td or self::th]"):
        cell.set("align", cell.get("style").removeprefix("text-align:"))


def _place_footnotes(body: HtmlElement) -> None:
    """Each goes after the block that cites it, since the page may become many sections."""
    marks = {
        link.get("href"): link.getparent()
        for link in reversed(body.xpath(".//sup[@class='footnote-ref']/a"))
    }
    for mark in body.find_class("footnote-ref"):
        mark.set("class", "footnote-mark")
    for note in reversed(body.find_class("footnote-item")):
        for back in note.find_class("footnote-backref"):
            back.drop_tree()
        mark = marks.get(f"#{note.get('id')}")
        blocks = [] if mark is None else mark.xpath("ancestor::*[parent::body][not(self::section)]")
        if mark is not None and blocks and len(note):
            note.tag = "div"
            note.set("class", "footnote")
            note[0].text = f"{mark.text_content()} {note[0].text or ''}"
            blocks[0].addnext(note)


def _name_headings(body: HtmlElement, context: Context) -> None:
    """As GitHub does, so that the same links work there."""
    seen: Counter[str] = Counter()
    for heading in body.iter(*HEADINGS):
        title = plain_text(heading)
        name = re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")
        heading.set("id", heading.get("id") or (f"{name}-{seen[name]}" if seen[name] else name))
        seen[name] += 1
        context.labels.setdefault(heading.get("id"), title)
        target = heading.getprevious()
        if target is not None and target.tag == "span":
            context.labels.setdefault(target.get("id", ""), title)
