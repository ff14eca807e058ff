"""Which headings are parts, chapters and sections, and which chapters teach."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from textbook.formats.html.contents import APART, Title
from textbook.formats.outline import matter_of, slugify
from textbook.formats.outline.titles import APPENDIX, NUMBER, is_part

CHAPTER = re.compile(r"(?:chapter|kapitel|cap[ií]tulo|chapitre|lesson)\s+(?:\d+|[IVX]+)\b", re.I)
DECIMAL = re.compile(r"\d{1,2}((?:\.\d{1,2})*)[.:]?\s")
TITLE_PAGE_WORDS = 150

Families = dict[Title | None, list[Title]]  # the headings straight under each one


def settle(pages: list[list[Title]], book_title: str) -> None:
    """Set each heading's `level`, `part` and `matter`."""
    titles = [title for page in pages for title in page]
    listed = [title for title in titles if title.entry]
    if len({title.entry.depth for title in listed if title.entry}) > 1:
        for title in listed:
            title.heading.level = title.entry.depth if title.entry else 0
    else:
        openers = {page[0] for page in pages if page and listed}
        _rank_flat(listed or titles, openers, book_title)
    _rank_unlisted(pages)
    _lift_title_pages(titles, book_title)
    families = _families(titles)
    _mark_parts(families)
    _mark_matter(families)


def _rank_flat(titles: list[Title], page_openers: set[Title], book_title: str) -> None:
    """A flat list tells no levels, so numbers do, or else the headings' own ranks."""
    teaching = [title for title in titles if not _stands_apart(title)]
    ranks = Counter(
        title.rank for title in teaching if title.rank and not _names(title, book_title)
    )
    top = min((rank for rank, n in ranks.items() if n > 1), default=min(ranks, default=1))
    lone_chapter = len(page_openers) < 2 and top == max(ranks, default=0)
    if lone_chapter or (teaching and teaching[0].rank and CHAPTER.match(teaching[0].names[0])):
        top = min(ranks, default=1)
    depths = {title: _numbered_depth(title) for title in titles}
    by_number = len(set(depths.values()) - {0}) > 1 and len(ranks) <= 1
    last = teaching[-1] if teaching else None
    ended = False
    for title in titles:
        level = max(title.rank - top, 0) + 1
        if by_number:
            level = depths[title] or (1 if ended or _stands_apart(title) else level)
        elif title in page_openers and _stands_apart(title) and (ended or title.matter):
            level = 1
        title.heading.level = level
        ended = ended or title is last


def _numbered_depth(title: Title) -> int:
    for name in title.names:
        if CHAPTER.match(name):
            return 1
        if decimal := DECIMAL.match(name):
            return decimal[1].count(".") + 1
    return 0


def _rank_unlisted(pages: list[list[Title]]) -> None:
    """An unlisted heading ranks with the listed ones that look like it, else under the last."""
    listed = [title for page in pages for title in page if title.heading.level]
    usual = Counter((title.look, title.heading.level) for title in listed)
    anywhere = {look: level for (look, level), _ in reversed(usual.most_common())}
    following = dict(pairwise(listed))
    above: Title | None = None
    for page in pages:
        here = {title.look: title.heading.level for title in reversed(page) if title.heading.level}
        on_page = set(page)
        if page and not here and page[0].look in anywhere:
            here = {page[0].look: anywhere[page[0].look]}
        for title in page:
            heading = title.heading
            if heading.level or title.look in here:
                heading.level = heading.level or here[title.look]
                above = title
            elif above is None:
                heading.level = 1
            else:
                heading.level = above.heading.level + max(title.rank - above.rank, 1)
                after = following.get(above)
                opens = after is not None and after.heading.level > above.heading.level
                heading.minor = opens and (after not in on_page or title.rank >= after.rank)


def _lift_title_pages(titles: list[Title], book_title: str) -> None:
    """A heading that only names the book, or that holds all of it, is no chapter."""
    for _ in range(3):
        families = _families(titles)
        teaching = [title for title in families[None] if not _stands_apart(title)]
        if not teaching:
            return
        first, children = teaching[0], families[teaching[0]]
        named = _names(first, book_title)
        words = first.words + sum(child.words for child in children)
        holds_all = len(teaching) == 1 and sum(bool(families[child]) for child in children) > 1
        if holds_all and not CHAPTER.match(first.heading.title):
            shift = min(child.heading.level for child in children) - first.heading.level
            for title in _descendants(first, families):
                title.heading.level -= shift
        elif not (named and len(teaching) > 1 and (words < TITLE_PAGE_WORDS or not children)):
            return
        first.roles.add("titlepage")


def _families(titles: list[Title]) -> Families:
    families: Families = defaultdict(list)
    path: list[Title] = []
    for title in (title for title in titles if not title.heading.minor):
        while path and path[-1].heading.level >= title.heading.level:
            path.pop()
        families[path[-1] if path else None].append(title)
        path.append(title)
    return families


def _descendants(title: Title, families: Families) -> list[Title]:
    return [t for child in families[title] for t in (child, *_descendants(child, families))]


def _mark_parts(families: Families) -> None:
    """A part holds chapters, numbered on through the book; a chapter holds "3.1" and "3.2"."""
    tops = [title for title in families[None] if families[title]]
    firsts = (name for title in tops for name in families[title][0].names)
    runs_on = any(re.match(r"(?!1\b)\d{1,2}[.:]?\s", name) for name in firsts)
    for title in tops:
        children = families[title]
        depths = Counter(map(_numbered_depth, children))
        chapters = sum(any(map(CHAPTER.match, child.names)) for child in children)
        if any(map(CHAPTER.match, title.names)) or 2 * depths[2] > len(children):
            title.heading.part = False
        elif 2 * max(chapters, depths[1] * runs_on) > len(children) or "part" in title.roles:
            title.heading.part = True
        else:
            title.heading.part = any(map(is_part, title.names))


def _mark_matter(families: Families) -> None:
    groups = [families[title] if title.heading.part else [title] for title in families[None]]
    parts = [group for group, top in zip(groups, families[None], strict=True) if top.heading.part]
    chapters = [title for group in groups for title in group]
    for siblings in (families[None], *parts):
        _mark_appendices([title for title in siblings if not title.heading.part])
    sizes = {t: sum(d.words for d in (t, *_descendants(t, families))) for t in chapters}
    total = left = sum(sizes.values())
    begun = ended = False
    for title in chapters:
        heading = title.heading
        by_title = matter_of(heading.title) != "body" and not title.matter  # the outline places it
        if not heading.matter and not by_title and (ended or _stands_apart(title)):
            heading.matter = "back" if begun else "front"
        begun = begun or not (heading.matter or by_title)
        left -= sizes[title]
        ended = ended or (begun and _stands_apart(title) and left < total / 50)
    if sum(sizes[title] for title in chapters if not title.heading.matter) <= total / 20:
        # The markup calls nearly the whole book front or back matter, so only titles count.
        for title in chapters:
            title.heading.matter = None


def _mark_appendices(siblings: list[Title]) -> None:
    """They run from the first, named or lettered "A", unless numbered chapters resume."""
    within = False
    for place, title in enumerate(siblings):
        plain = [slugify(_unnumbered(name)) for name in title.names]
        lettered = _is_lettered(title, "A") and any(_numbered_depth(t) for t in siblings[:place])
        pair = _is_lettered(title, "A") and any(
            _is_lettered(t, "B") for t in siblings[place + 1 : place + 2]
        )
        if any(map(APPENDIX.fullmatch, plain)) or (place and (pair or lettered)):
            within = True
        elif _numbered_depth(title):
            within = False
        if within:
            title.heading.matter = "back"


def _is_lettered(title: Title, letter: str) -> bool:
    return any(re.match(rf"{letter}[.:)] ", name) for name in title.names)


def _names(title: Title, book_title: str) -> bool:
    return any(slugify(name) == slugify(book_title) for name in title.names)


def _stands_apart(title: Title) -> bool:
    named = any(matter_of(name) != "body" for name in title.names)
    return bool(named or title.matter or title.roles & APART)


def _unnumbered(name: str) -> str:
    number = NUMBER.match(name)
    return name[number.end() :] if number else name
