"""Decides which headings are parts, chapters and sections."""

from collections import Counter, defaultdict

from textbook.formats.outline import matter_of
from textbook.formats.pdf.headings import Style, Title

PART, CHAPTER, SECTION, MINOR = range(4)


def settle_levels(titles: list[Title], listed: list[Title]) -> list[Title]:
    """All headings in order, each with a level. Those in `listed` count first, looks second."""
    listed = _without_root(listed)
    if len({title.level for title in listed}) > 1:
        _lift_from_parts(listed)
    else:
        _pick_chapters(listed or titles)
    ordered = sorted(dict.fromkeys([*listed, *titles]), key=lambda t: (t.start, t.end))
    _add_chapters(ordered)
    _add_sections(ordered)
    styles = sorted({title.style for title in ordered if title.level is None}, reverse=True)
    for title in ordered:
        if title.level is None:
            title.level = MINOR + styles.index(title.style)
    return ordered


def _without_root(listed: list[Title]) -> list[Title]:
    """A bookmark that holds all the others is the book's name."""
    if len(listed) < 3 or sum(title.level == CHAPTER for title in listed) > 1 or listed[0].label:
        return listed
    root, *others = listed
    if root.level != CHAPTER or root.depth:
        return listed
    root.level = None
    for title in others:
        title.level = (title.level or 0) - 1
    return others


def _lift_from_parts(listed: list[Title]) -> None:
    families: list[list[Title]] = []
    for title in listed:
        if title.level == CHAPTER or not families:
            families.append([])
        families[-1].append(title)
    for head, *members in families:
        labels = [title.label for title in members if title.level == SECTION]
        chapters = sum(label in ("chapter", "appendix") for label in labels)
        sections = any(title.depth == 2 for title in members if title.level == SECTION)
        if (head.label == "part" and not sections) or chapters > len(labels) / 2:
            for title in (head, *members):
                title.level = (title.level or 0) - 1


def _pick_chapters(titles: list[Title]) -> None:
    """Among headings that came with no levels. Only chapters and parts are given one."""
    flat = all(title.level for title in titles)
    style = _chapter_style([title for title in titles if title.label != "part" and title.printed])
    for title in titles:
        alike = title.style == style or (flat and (title.style > style or not title.printed))
        if title.label == "part" and title.style >= style and title.style[0] >= 0.9 * style[0]:
            title.level = (
                PART
                if any(other.label != "part" and other.style == style for other in titles)
                else CHAPTER
            )
        elif alike and title.depth < 2 and (flat or title.page > 1 or _opens_chapter(title)):
            title.level = CHAPTER
        else:
            title.level = None


def _chapter_style(titles: list[Title]) -> Style:
    """That of the headings called chapters, or else the largest that recurs through the book."""
    called = Counter(title.style for title in titles if title.label == "chapter")
    if called and called[max(called)] > 1:
        return max(called)
    pages: dict[Style, list[int]] = defaultdict(list)
    for title in titles:
        if title.depth < 2:
            pages[title.style].append(title.page)
    last = max((title.page for title in titles), default=0)
    recurring = [s for s, found in pages.items() if len(found) > 1 and found[-1] > last / 6]
    spread = [style for style in recurring if len(set(pages[style])) > 1]
    return max(spread or recurring or pages, default=(0, False))


def _usual_style(titles: list[Title], level: int) -> Style | None:
    styles = Counter(title.style for title in titles if title.level == level and title.printed)
    return styles.most_common(1)[0][0] if styles else None


def _add_chapters(titles: list[Title]) -> None:
    """A preface, an index and the like are often not listed, and may be set smaller."""
    chapters = [title for title in titles if title.level == CHAPTER and _teaches(title)]
    if not chapters:
        return
    style = _usual_style(titles, CHAPTER)
    distinct = style != _usual_style(titles, SECTION)
    names = Counter(title.printed for title in titles)
    last = max(title.start for title in titles if title.level is not None)
    current = above = None
    for title in titles:
        if title.level is None and title.depth < 2:
            alike = distinct and title.style == style
            opens_page = not above or above.page < title.page
            if title.start < chapters[0].start:
                own = not current or current.style <= title.style or current.over_entries
                named = own and matter_of(title.printed) == "front"
                is_chapter = named or (alike and (_opens_chapter(title) or title.over_entries))
            else:
                named = matter_of(title.printed) == "back" and names[title.printed] == 1
                large = title.style[0] > 0.7 * chapters[0].style[0]
                is_chapter = alike or (named and large and opens_page and title.start > last)
            title.level = CHAPTER if is_chapter else None
        current, above = title if title.level == CHAPTER else current, title


def _opens_chapter(title: Title) -> bool:
    return bool(title.depth or title.label or title.over_text)


def _add_sections(titles: list[Title]) -> None:
    chapters: list[list[Title]] = []
    for title in titles:
        if title.level in (PART, CHAPTER):
            chapters.append([title])
        elif chapters:
            chapters[-1].append(title)
    chapters = [c for c in chapters if c[0].level == CHAPTER and _teaches(c[0])]
    inner = [title for chapter in chapters for title in chapter[1:]]
    style = _usual_style(titles, SECTION) or _section_style(inner, len(chapters))
    alike = [title for title in inner if title.style == style]
    # A style that the list mostly passes over is that of something less than a section.
    telling = sum(title.level == SECTION for title in alike) > len(alike) / 2
    for _, *members in chapters:
        known = [title for title in members if title.level == SECTION]
        unnumbered = not known or (telling and not any(title.depth for title in known))
        for title in members:
            if title.level is None and title.style == style and title.depth < 3:
                title.level = SECTION if title.depth == 2 or unnumbered else None


def _teaches(chapter: Title) -> bool:
    named = matter_of(chapter.name or chapter.printed) == "body"
    return bool(chapter.label or chapter.depth) or (named and not chapter.over_entries)


def _section_style(titles: list[Title], chapters: int) -> Style | None:
    numbered = Counter(title.style for title in titles if title.depth == 2)
    if numbered.total() >= max(2, chapters):
        return numbered.most_common(1)[0][0]
    counts = Counter(title.style for title in titles)
    needed = min(chapters + 1, max(counts.values(), default=0))
    return max((style for style, count in counts.items() if count >= needed), default=None)
