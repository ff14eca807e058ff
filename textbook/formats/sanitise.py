"""The only HTML that leaves a reader: no script, no style, and nothing that a browser fetches."""

import re

import nh3
from lxml.html import HtmlElement

from textbook.formats.addresses import REMOTE
from textbook.formats.markup import BLOCKS, HEADINGS, UNREAD, inner_html, parse_html
from textbook.formats.mathml import make_core

ID_PREFIX = "bk-"

CLASSES = {
    *("note", "note-title", "example", "solution", "footnote", "footnote-mark", "label"),
    *("equation", "table-wrap", "glossary", "missing-picture", "plain-list", "small-caps"),
    *("boxed", "struck", "overlined"),  # in formulas
}
TAGS = {
    *HEADINGS,
    *("a", "abbr", "aside", "b", "blockquote", "br", "caption", "cite", "code", "dd", "del"),
    *("details", "dfn", "div", "dl", "dt", "em", "figcaption", "figure", "hr", "i", "img", "ins"),
    *("kbd", "li", "mark", "ol", "p", "pre", "q", "s", "samp", "small", "span", "strong", "sub"),
    *("summary", "sup", "table", "tbody", "td", "tfoot", "th", "thead", "tr", "u", "ul", "var"),
    *("math", "mfrac", "mi", "mmultiscripts", "mn", "mo", "mover", "mpadded", "mphantom"),
    *("mprescripts", "mroot", "mrow", "ms", "mspace", "msqrt", "mstyle", "msub", "msubsup"),
    *("msup", "mtable", "mtd", "mtext", "mtr", "munder", "munderover"),
}
ATTRIBUTES = {
    "*": {"id", "class", "lang", "dir"},
    "a": {"href"},
    "abbr": {"title"},
    "img": {"src", "alt", "width", "height"},
    "ol": {"start", "type"},
    "td": {"colspan", "rowspan", "align"},
    "th": {"colspan", "rowspan", "align", "scope"},
    "math": {"display"},
    "mfrac": {"linethickness"},
    "mi": {"mathvariant"},
    "mo": {"stretchy", "fence", "form", "largeop", "movablelimits", "minsize", "maxsize"},
    "mover": {"accent"},
    "munder": {"accentunder"},
    "mspace": {"width"},
    "mstyle": {"displaystyle", "scriptlevel"},
    "mtable": {"displaystyle", "columnalign"},
    "mtd": {"columnspan", "rowspan", "columnalign"},
}
RENAMED = {"tt": "code", "strike": "s", "semantics": "mrow", **dict.fromkeys(BLOCKS - TAGS, "div")}
LINK = re.compile(r"https?://|mailto:|section:[\w-]+(?:#[\w-]+)?$", re.I)
PICTURE = re.compile(r"media:[0-9a-f]+\.[a-z]+$")


def sanitise(html: str | HtmlElement) -> str:
    """Safe HTML. Given an element, it is its content, and the element may be changed."""
    root = parse_html(html) if isinstance(html, str) else html
    for math in root.iter("math"):
        make_core(math)
    for element in root.iterdescendants(*RENAMED):
        element.tag = RENAMED[element.tag]
    for link in root.iterdescendants("a"):
        if not LINK.match(link.get("href", "")):
            link.tag = "span"  # or it would look like a link, and lead nowhere
    for picture in list(root.iter("img")):
        if not PICTURE.match(picture.get("src", "")):
            _replace_picture(picture)
    return _CLEANER.clean(inner_html(root)).strip()


def anchor(source_id: str) -> str:
    """The id that an element has once sanitised. The prefix keeps it apart from the page's."""
    return ID_PREFIX + re.sub(r"[^\w-]", "-", source_id.removeprefix(ID_PREFIX))


def _replace_picture(picture: HtmlElement) -> None:
    """A remote picture becomes a link to it; any other, its description."""
    address = picture.get("src", "").strip()
    picture.text = picture.get("alt", "").strip() or "Picture"
    if REMOTE.match(address) and next(picture.iterancestors("a"), None) is None:
        picture.tag = "a"
        picture.set("href", f"https:{address}" if address.startswith("//") else address)
    else:
        picture.tag = "span"
        picture.set("class", "missing-picture")


def _filter(tag: str, attribute: str, value: str) -> str | None:
    if attribute == "id":
        return anchor(value)
    if attribute == "class":
        return " ".join(name for name in value.split() if name in CLASSES) or None
    if attribute == "href":
        return value if LINK.match(value) else None
    if attribute == "src":
        return value if PICTURE.match(value) else None
    return value


_CLEANER = nh3.Cleaner(
    tags=TAGS,
    clean_content_tags=UNREAD | {"annotation", "annotation-xml"},
    attributes=ATTRIBUTES,
    attribute_filter=_filter,
    url_schemes={"http", "https", "mailto", "section", "media"},
    link_rel="noreferrer",
)
