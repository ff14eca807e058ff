"""An SVG drawing, copied without anything that runs or fetches."""

import re
import textwrap

from lxml import etree

from textbook.errors import Refusal
from textbook.formats.markup import BLOCKS
from textbook.formats.parsing import parse_xml

SVG = "http://www.w3.org/2000/svg"
TAGS = {  # by the lower case that an HTML parser gives them
    name.lower(): name
    for name in (
        *("svg", "g", "a", "defs", "symbol", "use", "switch", "title", "desc", "style", "image"),
        *("path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "marker", "pattern"),
        *("text", "tspan", "textPath", "clipPath", "mask", "linearGradient", "radialGradient"),
        *("stop", "filter", "feBlend", "feColorMatrix", "feComposite", "feDropShadow", "feFlood"),
        *("feGaussianBlur", "feMerge", "feMergeNode", "feOffset"),
    )
}
ATTRIBUTES = {
    name.lower(): name
    for name in (
        *("viewBox", "preserveAspectRatio", "gradientUnits", "gradientTransform", "spreadMethod"),
        *("patternUnits", "patternContentUnits", "patternTransform", "clipPathUnits", "maskUnits"),
        *("maskContentUnits", "markerUnits", "markerWidth", "markerHeight", "refX", "refY"),
        *("filterUnits", "primitiveUnits", "stdDeviation", "edgeMode", "pathLength", "textLength"),
        *("lengthAdjust", "startOffset", "requiredFeatures", "requiredExtensions"),
        "systemLanguage",
    )
}
OWN_ADDRESS = re.compile(r"#|data:image/(?:png|jpeg|gif|webp)[;,]")
FETCH = re.compile(r"""url\((?![\s'"]*#)|@import|image(?:-set)?\(|src\(|\\""", re.I)
LENGTH = re.compile(r"(-?\d{1,9}(?:\.\d*)?)(?:px)?")
LABEL_TAGS = {"foreignobject", "body", "div", "p", "span", "br", "b", "i", "em", "strong", "font"}
LONGEST_LABEL = 300
LINE_HEIGHT, LETTER_WIDTH = 18, 7.5  # in pixels, at a browser's usual size of type


def clean_svg(data: bytes) -> tuple[bytes, list[str]]:
    """The safe drawing, and the words of each label that it lacks."""
    root = parse_xml(data, "The picture") if b"<svg" in data[:4096] else None
    if root is None or etree.QName(root).localname != "svg":
        raise Refusal("Browsers cannot show this kind of picture. Save it as PNG, JPEG or SVG.")
    clean = etree.Element(f"{{{SVG}}}svg", nsmap={None: SVG})  # type: ignore[dict-item]
    lost: list[str] = []
    _copy(root, clean, lost)
    return etree.tostring(clean, encoding="utf-8"), lost


def _name(element: etree._Element) -> str:
    return etree.QName(element).localname.lower()


def _copy(original: etree._Element, copy: etree._Element, lost: list[str]) -> None:
    for qualified, value in original.items():
        name, value = str(qualified).removeprefix("{http://www.w3.org/1999/xlink}"), str(value)
        safe = OWN_ADDRESS.match(value) if name == "href" else not FETCH.search(value)
        if safe and not name.lower().startswith(("on", "{", "ping")):
            copy.set(ATTRIBUTES.get(name, name), value)
    if _name(copy) == "style":
        copy.text = FETCH.sub("none(", original.text or "")
        return
    copy.text = original.text
    for child in original:
        if tag := TAGS.get(_name(child)):
            twin = etree.SubElement(copy, f"{{{SVG}}}{tag}")
            twin.tail = child.tail
            _copy(child, twin, lost)
        elif _name(child) == "foreignobject":
            lines = [" ".join(line.split()) for line in _words(child).split("\0") if line.strip()]
            pictured = any(_name(part) in ("img", "svg") for part in child.iter())
            if (lines or pictured) and not (_has_stand_in(child) or _label(child, lines, copy)):
                lost.append(" ".join(lines) or "a picture")


def _words(element: etree._Element) -> str:
    """With a null character, which XML cannot hold, between lines."""
    if _name(element) in ("script", "style"):
        return ""
    gap = "\0" if _name(element) in BLOCKS or _name(element) == "br" else ""
    inner = "".join(_words(child) + (child.tail or "") for child in element)
    return gap + (element.text or "") + inner + gap


def _has_stand_in(foreign: etree._Element) -> bool:
    """draw.io follows each label with a picture of it, or with its text, perhaps cut short."""
    switch, other = foreign.getparent(), foreign.getnext()
    if switch is None or other is None or _name(switch) != "switch":
        return False
    own, others = (re.sub(r"[\s\0]", "", _words(each)) for each in (foreign, other))
    return _name(other) == "image" or own == others


def _label(foreign: etree._Element, lines: list[str], parent: etree._Element) -> bool:
    """Writes a few plain words as text, in the middle of their box. False for anything else."""
    box = [LENGTH.fullmatch(foreign.get(name, "0")) for name in ("x", "y", "width", "height")]
    plain = {_name(part) for part in foreign.iter()} <= LABEL_TAGS
    if not (all(box) and plain) or sum(map(len, lines)) > LONGEST_LABEL:
        return False
    x, y, width, height = (float(length[1]) for length in box if length)
    if min(width, height) <= 0:
        return False
    letters = max(1, int(width / LETTER_WIDTH))
    rows = [row for line in lines for row in textwrap.wrap(line, letters, break_long_words=False)]
    if len(rows) * LINE_HEIGHT > height:
        rows = lines
    text = etree.SubElement(parent, f"{{{SVG}}}text", fill="currentColor", stroke="none")
    text.attrib.update({"text-anchor": "middle", "dominant-baseline": "central"})
    if (transform := foreign.get("transform")) and not FETCH.search(transform):
        text.set("transform", transform)
    for index, row in enumerate(rows):
        middle = y + height / 2 + (index - (len(rows) - 1) / 2) * LINE_HEIGHT
        place = {"x": f"{x + width / 2:g}", "y": f"{middle:g}"}
        etree.SubElement(text, f"{{{SVG}}}tspan", place).text = row
    return True
