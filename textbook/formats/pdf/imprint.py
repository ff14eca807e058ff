"""A PDF's title and credit, from its properties or else from its first pages."""

import re

from textbook.formats.outline import matter_of
from textbook.formats.pdf.blocks import Block
from textbook.formats.pdf.headings import Title
from textbook.formats.pdf.levels import MINOR

FIRST_PAGES = 6
NO_TITLE = re.compile(
    r"\.(?:dvi|tex|docx?|odt|rtf|pdf|e?ps|indd|indb|qx[dp]|fm|x?html?|md|txt|pptx?)$|^microsoft "
    r"|^(?:untitled|unknown|document|dokument|book|main|title|about:blank)\W*\d*$|[\\_]|://|^\W*$",
    re.I,
)
NO_AUTHOR = re.compile(
    r"(?:unknown|user|admin(?:istrator)?|owner|author|.*(?:office|windows).*)?", re.I
)
COPYRIGHT = re.compile(
    r"(?:copyright|©)[\s©c()]*\d{4}[\d\s,–-]*(?:by )?(.{3,80}?)(?:(?<!\b\w)\.|$)", re.I
)


def find_title(stated: str, titles: list[Title]) -> str:
    """Programs often state a file's name as the title. Empty where no title is printed either."""
    if not NO_TITLE.search(stated.strip()):
        return stated
    opening = []
    for title in titles:
        if title.page > FIRST_PAGES or (title.level or 0) < MINOR:
            break
        if matter_of(title.printed) == "body":
            opening.append(title)
    return max(opening, key=lambda title: title.style).printed if opening else ""


def find_credit(stated: str, blocks: list[Block]) -> str:
    if not NO_AUTHOR.fullmatch(stated.strip()):
        return stated.strip()
    lines = (line for block in blocks if block.page <= FIRST_PAGES for line in block.lines)
    return next((found[1] for line in lines if (found := COPYRIGHT.search(line.text))), "")
