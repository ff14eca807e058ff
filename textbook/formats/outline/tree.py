"""Which headings are chapters and sections, and which items fall in each section."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from string import ascii_uppercase

from textbook.formats.data import Matter
from textbook.formats.outline import titles
from textbook.formats.outline.stream import Block, File, Heading, Item

Placed = tuple[str, Item]  # with the name of its file


@dataclass(slots=True)
class Node:
    """A heading, the items straight under it, and the headings below it."""

    heading: Heading
    file: str = ""
    items: list[Placed] = field(default_factory=list)
    children: list["Node"] = field(default_factory=list)

    def anchor(self) -> Placed:
        """Stands for a heading that becomes a title, so that links still find it."""
        return self.file, Heading(0, "", self.heading.id)

    def flattened(self, level: int) -> Iterator[Placed]:
        yield self.file, replace(self.heading, level=min(level, 6))
        yield from self.content(level + 1)

    def content(self, level: int) -> Iterator[Placed]:
        yield from self.items
        for child in self.children:
            yield from child.flattened(level)


@dataclass(slots=True)
class SectionDraft:
    title: str
    key: str
    items: list[Placed]


@dataclass(slots=True)
class ChapterDraft:
    title: str
    matter: Matter
    sections: list[SectionDraft]
    opens_unnumbered: bool = False


def draft_chapters(items: list[Item], book_title: str) -> list[ChapterDraft]:
    root = _tree(items)
    nodes = list(_chapters(root))
    if not nodes or _has_content(root.items):
        opening = Heading(0, book_title, matter="front" if nodes else "body")
        nodes.insert(0, Node(opening, items=root.items))
    else:
        nodes[0].items[:0] = root.items
    matters = titles.place_matter(
        [n.heading.title for n in nodes], [n.heading.matter for n in nodes]
    )
    chapters = [
        ChapterDraft(node.heading.title, matter, _sections(node))
        for node, matter in zip(nodes, matters, strict=True)
    ]
    _part_from_imprint(chapters)
    _drop_numbers(chapters)
    _set_off_letters(chapters)
    _give_keys(chapters)
    return chapters


def _tree(items: list[Item]) -> Node:
    path = [Node(Heading(0, ""))]
    file = ""
    waiting: list[Placed] = []  # the start of a file, and anchors, go with what follows them
    for item in items:
        if isinstance(item, File):
            file = item.name
        if isinstance(item, Heading):
            while len(path) > 1 and _closes(item, path[-1].heading, len(path)):
                path.pop()
            node = Node(item, file)
            path[-1].children.append(node)
            path.append(node)
        else:
            waiting.append((file, item))
            if isinstance(item, File) or _is_anchor(item):
                continue
        path[-1].items += waiting
        waiting = []
    path[-1].items += waiting
    return path[0]


def _closes(new: Heading, open_: Heading, depth: int) -> bool:
    if new.minor != open_.minor:
        return open_.minor
    return new.level <= open_.level or depth > 12


def _is_anchor(item: Item) -> bool:
    return (
        isinstance(item, Block)
        and item.html.startswith("<span id=")
        and item.html.endswith('"></span>')
        and item.html.count("<") == 2
    )


def _has_content(items: list[Placed]) -> bool:
    return any(isinstance(item, Block) and not _is_anchor(item) for _, item in items)


def _major_children(node: Node) -> list[Node]:
    """Minor headings come first, if at all, and join the node's own items."""
    for child in node.children:
        if child.heading.minor:
            node.items += child.flattened(2)
    node.children = [child for child in node.children if not child.heading.minor]
    return node.children


def _chapters(parent: Node) -> Iterator[Node]:
    """A part's own text opens its first chapter."""
    carried: list[Placed] = []
    for node in _major_children(parent):
        heading = node.heading
        heading.matter = heading.matter or parent.heading.matter
        part = titles.is_part(heading.title) if heading.part is None else heading.part
        if part and titles.matter_of(heading.title) == "back":
            heading.matter = heading.matter or "back"
        inner = list(_chapters(node)) if part else []
        if inner or (part and not _has_content(node.items)):
            carried += [node.anchor(), *node.items]
        else:
            inner = [node]
        if inner:
            inner[0].items[:0], carried = carried, []
        yield from inner


def _sections(chapter: Node) -> list[SectionDraft]:
    """Text before the first section opens that section, so the sections stay the author's."""
    if titles.are_initials([child.heading.title for child in chapter.children]):
        for child in chapter.children:
            child.heading.minor = True
    nodes = _major_children(chapter)
    opening = [chapter.anchor(), *chapter.items]
    if not nodes:
        return [SectionDraft(chapter.heading.title, chapter.heading.key, opening)]
    sections = [
        SectionDraft(n.heading.title, n.heading.key, [n.anchor(), *n.content(2)]) for n in nodes
    ]
    if _has_content(opening):
        title = titles.without_numbers([node.heading.title for node in nodes])[0]
        sections[0].items[0] = (
            nodes[0].file,
            replace(nodes[0].heading, level=2, title=title, html=""),
        )
    sections[0].items[:0] = opening
    return sections


def _part_from_imprint(chapters: list[ChapterDraft]) -> None:
    """Credits and copyright pages that are filed under the last chapter are back matter."""
    for place, last in reversed(list(enumerate(chapters))):
        if last.matter == "body":
            imprint: list[SectionDraft] = []
            while len(last.sections) > 1 and titles.is_imprint(last.sections[-1].title):
                imprint.insert(0, last.sections.pop())
            if imprint:
                chapters.insert(place + 1, ChapterDraft(imprint[0].title, "back", imprint))
            return


def _drop_numbers(chapters: list[ChapterDraft]) -> None:
    body = [chapter for chapter in chapters if chapter.matter == "body"]
    for chapter, title in zip(body, titles.without_numbers([c.title for c in body]), strict=True):
        plain = titles.without_numbers([section.title for section in chapter.sections])
        numbered = [own != s.title for s, own in zip(chapter.sections, plain, strict=True)]
        namesake = len(plain) > 1 and chapter.sections[0].title == chapter.title
        chapter.opens_unnumbered = namesake or numbered[:2] == [False, True]
        for section, own in zip(chapter.sections, plain, strict=True):
            section.title = title if section.title == chapter.title else own
        chapter.title = title


def _set_off_letters(chapters: list[ChapterDraft]) -> None:
    """An appendix keeps its letter, which the text cites, but not as the title's first word."""
    lettered = [c for c in chapters if c.matter == "back" and re.match(r"[A-Z] \w", c.title)]
    if len(lettered) > 1 and ascii_uppercase.startswith("".join(c.title[0] for c in lettered)):
        for chapter in lettered:
            title = chapter.title.replace(" ", ". ", 1)
            for section in chapter.sections:
                section.title = title if section.title == chapter.title else section.title
            chapter.title = title


def _give_keys(chapters: list[ChapterDraft]) -> None:
    """A title that recurs, such as "Summary", takes its chapter's too, and not a count."""
    pairs = [(chapter, section) for chapter in chapters for section in chapter.sections]
    wishes = [titles.slugify(section.key or section.title) or "section" for _, section in pairs]
    wished = Counter(wishes)
    taken: Counter[str] = Counter()
    for (chapter, section), key in zip(pairs, wishes, strict=True):
        if wished[key] > 1 and section.title != chapter.title:
            key = f"{titles.slugify(chapter.title)[:30]}-{key}".strip("-")
        taken[key] += 1
        section.key = key if taken[key] == 1 else f"{key}_{taken[key]}"
