"""Question banks. `read_bank` tells the format by the content; one module reads each."""

import re
from pathlib import Path

from lxml import etree
from lxml.etree import _Element as Element

from textbook.errors import Refusal
from textbook.formats.banks import aiken, gift, moodle, qti1, qti2, sheet
from textbook.formats.banks.builder import BankBuilder
from textbook.formats.banks.columns import is_header
from textbook.formats.banks.template import template_rows
from textbook.formats.data import Bank
from textbook.formats.parsing import drop_namespaces, is_text
from textbook.formats.source import Source
from textbook.formats.storable import drop_nuls
from textbook.formats.tables import NoHeader, read_tables
from textbook.formats.tables.workbooks import is_workbook

__all__ = ["read_bank", "template_rows"]

FORMATS = (
    "GIFT, Aiken, Moodle XML, QTI 1.2 or 2.x, a Common Cartridge, or a sheet whose header has "
    "the columns “question” and “answer”"
)

_XML = re.compile(
    rb"[\s\x80-\xff]*+(?:<!--.*?-->\s*|<[?!][^>]*>\s*|\]>\s*)*+"
    rb"<(?:\w+:)?(?:quiz|questestinterop|assessmentItem)[\s>]",
    re.S,
)


def read_bank(path: Path) -> Bank:
    with Source(path) as source:
        builder = BankBuilder(source)
        if is_workbook(source.names):
            _read_sheets(path, builder)
        else:
            _read_files(source, builder)
        bank = drop_nuls(builder.finish())
    if not bank.questions and not bank.skipped:
        raise Refusal(f"No questions were found in {path.name}. Give {FORMATS}.")
    return bank


def _read_files(source: Source, bank: BankBuilder) -> None:
    is_package = bool(source.named("imsmanifest.xml")) or "word/document.xml" in source
    items: list[tuple[str, Element]] = []
    unread = []
    for name in source.names:
        bank.rich.base, bank.category = name, ""
        head = source.head(name, 2**14)
        if _XML.match(head.replace(b"\0", b"")):  # UTF-16 pads each letter with a zero
            items += [(name, item) for item in _read_xml(source, name, bank)]
        elif not is_package and not _read_other(source, name, head, bank):
            unread.append(name)
    bank.category = ""
    qti1.read(items, bank)
    for name in () if source.single else unread:
        if name not in bank.rich.media.opened:
            bank.rich.base = name
            bank.skip("", "No questions were found in this file, and none shows it as a picture.")


def _read_xml(source: Source, name: str, bank: BankBuilder) -> list[Element]:
    """Gives back the QTI 1.2 items, which are read together since files repeat each other's."""
    root = drop_namespaces(source.xml(name))
    etree.cleanup_namespaces(root)
    if root.tag == "quiz":
        moodle.read(root, bank)
    elif root.tag == "assessmentItem":
        qti2.read(root, bank)
    return list(root.iter("item")) if root.tag == "questestinterop" else []


def _read_other(source: Source, name: str, head: bytes, bank: BankBuilder) -> bool:
    """Whether the file turned out to be a sheet, GIFT or Aiken."""
    if not is_text(head):
        may_be_sheet = source.single or name.lower().endswith((".xlsx", ".xls", ".ods", ".gz"))
        return bool(may_be_sheet) and _read_sheets(source.read(name), bank)
    text = source.text(name)
    if _read_sheets(text.encode(), bank):
        return True
    as_gift, as_aiken = len(gift.ANSWERS.findall(text)), len(aiken.ANSWER.findall(text))
    if as_gift or as_aiken:
        (gift if as_gift > as_aiken else aiken).read(text, bank)
    return bool(as_gift or as_aiken)


def _read_sheets(source: Path | bytes, bank: BankBuilder) -> bool:
    try:
        tables, skipped = read_tables(source, is_header)
    except NoHeader:
        return False
    for table in tables:
        sheet.read(table, bank)
    for item in skipped:
        bank.skip(item.where, item.why)
    return True
