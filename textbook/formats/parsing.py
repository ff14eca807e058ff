"""From a file's bytes to text or to XML."""

import codecs
import re
from html import unescape
from html.entities import html5

from bs4.dammit import EncodingDetector, UnicodeDammit
from lxml import etree

from textbook.errors import Refusal
from textbook.formats import limits

# Files that declare these are in windows-1252, as browsers know, unless a byte-order mark says not.
MISDECLARED = ("iso-8859-1", "iso8859-1", "latin1", "latin-1", "utf-16", "unicode")


def is_text(data: bytes) -> bool:
    """Whether a file that starts so is plain text."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return True
    controls = len(re.findall(rb"[\0-\x08]", data[:1024]))
    return controls < 3 and not data.startswith((b"%PDF", b"{\\rtf", b"<?xml"))


def decode(data: bytes) -> str:
    """Text as any editor saves it, with Unix line ends. Valid UTF-8 outranks a declaration."""
    if not data:
        return ""
    declared = EncodingDetector.find_declared_encoding(data[:2048], is_html=True)
    encodings = ["utf-8", *([declared] if declared and declared not in MISDECLARED else [])]
    text = UnicodeDammit(data, user_encodings=[*encodings, "windows-1252"]).unicode_markup or ""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def parse_xml(data: bytes, name: str) -> etree._Element:
    """The root element, without comments. No entity expands another, and nothing is fetched."""
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(data.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        cause = error.msg.partition(", line")[0]
        raise Refusal(f"{name}, line {error.lineno}: the XML is broken ({cause}).") from error
    own = _own_entities(root)
    for entity in list(root.iter(etree.Entity)):
        written = entity.text or ""
        standard = html5.get(written[1:], written)  # a DTD's &nbsp; and the like
        entity.tail = own.get(written, standard) + (entity.tail or "")
    etree.strip_elements(root, etree.Entity, with_tail=False)
    check_nesting(root, name)
    return root


def _own_entities(root: etree._Element) -> dict[str, str]:
    """Those that the file itself declares as a short, plain text, such as `&product;`."""
    dtd = root.getroottree().docinfo.internalDTD
    declared = {f"&{e.name};": e.content for e in dtd.iterentities()} if dtd else {}  # type: ignore
    return {
        name: unescape(text)
        for name, text in declared.items()
        if text is not None and len(text) <= limits.ENTITY_CHARACTERS and "<" not in text
        if declared.keys().isdisjoint(re.findall(r"&[^&;]+;", text))
    }


def drop_namespaces(root: etree._Element) -> etree._Element:
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def check_nesting(root: etree._Element, name: str) -> None:
    if deep := root.xpath("*/" * limits.NESTING + "*"):
        line = deep[0].sourceline  # type: ignore[index, union-attr]
        raise Refusal(f"{name}, line {line}: elements are nested more than {limits.NESTING} deep.")
