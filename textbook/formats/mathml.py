"""Formulas: from LaTeX, to the MathML Core that browsers draw, and as plain text."""

import re
import unicodedata
from functools import lru_cache
from html import escape
from itertools import chain, repeat

from lxml.html import HtmlElement

from textbook.formats import limits

TOKENS = ("mi", "mn", "mo", "mtext", "ms")
ALPHABETS = {
    "bold": "BOLD",
    "bold-italic": "BOLD ITALIC",
    "double-struck": "DOUBLE-STRUCK",
    "script": "SCRIPT",
    "fraktur": "FRAKTUR",
}
ARITY = {
    **dict.fromkeys(("mfrac", "mroot", "msub", "msup", "munder", "mover"), 2),
    **dict.fromkeys(("msubsup", "munderover"), 3),
}
RELATIONS = set("=<>≤≥≠≈→⇒∈+×±")
UNSEEN = re.compile("[\u2061-\u2064\u200b]")


@lru_cache(maxsize=4096)
def latex_to_mathml(latex: str, display: bool = False) -> str:
    """A `<math>` element, or the LaTeX itself as `<code>` where it cannot be converted."""
    from latex2mathml.converter import convert_to_element

    tidy = re.sub(r"\\(?:label|tag\*?)\{[^{}]*\}|\\(?:nonumber|notag)\b", "", latex).strip()
    tidy = re.sub(r"\\(?:begin|end)\{(?:equation|displaymath)\*?\}", "", tidy)
    tidy = re.sub(
        r"(\\(?:begin|end))\{(?:align|aligned|eqnarray|gather|gathered|multline)\*?\}",
        r"\1{align*}",
        tidy,
    )
    # A macro can expand without end, so none is defined.
    if len(tidy) <= limits.FORMULA_CHARACTERS and not re.search(
        r"\\(?:(?:re)?new[ce]|def\b)", tidy
    ):
        try:
            return _written(convert_to_element(tidy, display="block" if display else "inline"))
        except Exception:  # the converter's errors share no base class
            pass
    return f"<code>{escape(latex.strip())}</code>"


def _written(element: HtmlElement) -> str:
    """The converter leaves character references in its text, beside bare `<` and `&`."""
    attributes = "".join(f' {name}="{escape(value)}"' for name, value in element.items())
    text = re.sub(r"&amp;(#x[0-9A-Fa-f]+;)", r"&\1", escape(element.text or "", quote=False))
    return f"<{element.tag}{attributes}>{text}{''.join(map(_written, element))}</{element.tag}>"


def make_core(math: HtmlElement) -> None:
    """Rewrite what MathML Core dropped, in place."""
    for element in list(math.iter()):
        tag = element.tag
        if tag in TOKENS:
            element.text = _token_text(element)
        elif tag == "mtable" and math.get("display") == "block":
            element.set("displaystyle", element.get("displaystyle", "true"))
        elif tag == "mfenced":
            _unfence(element)
        elif tag == "menclose":
            element.tag = "mrow"
            element.set("class", _enclosure(element.get("notation", "")))
        elif tag == "mlabeledtr":
            element.tag = "mtr"
            element.extend(element[:1])
        elif tag == "none" or len(element) != ARITY.get(tag, len(element)):
            element.tag = "mrow"


def _token_text(token: HtmlElement) -> str:
    text = token.text or ""
    if text.startswith("\\") and re.fullmatch(r"\\[A-Za-z]+", text):  # a command left unconverted
        text = text[1:]
    if token.tag == "mtext":
        text = re.sub(r"^ | $", "\xa0", text)  # browsers drop a plain space there
    if alphabet := ALPHABETS.get(token.get("mathvariant") or _inherited_variant(token)):
        return "".join(_styled(letter, alphabet) for letter in text)
    return text


def _inherited_variant(token: HtmlElement) -> str:
    return next((style.get("mathvariant", "") for style in token.iterancestors("mstyle")), "")


def _enclosure(notation: str) -> str:
    return "struck" if "strike" in notation else "overlined" if notation == "top" else "boxed"


@lru_cache(maxsize=1024)
def _styled(letter: str, alphabet: str) -> str:
    name = re.sub(r"LATIN |GREEK |LETTER ", "", unicodedata.name(letter, ""))
    for styled in (f"MATHEMATICAL {alphabet} {name}", f"{alphabet} {name}"):
        try:
            return unicodedata.lookup(styled)
        except KeyError:
            continue
    return letter


def _unfence(fenced: HtmlElement) -> None:
    def operator(symbol: str) -> HtmlElement:
        mo = fenced.makeelement("mo")
        mo.text = symbol
        return mo

    separators = "".join(fenced.get("separators", ",").split())
    if separators:
        for child, symbol in zip(
            fenced[1:], chain(separators, repeat(separators[-1])), strict=False
        ):
            child.addprevious(operator(symbol))
    fenced.insert(0, operator(fenced.get("open", "(")))
    fenced.append(operator(fenced.get("close", ")")))
    fenced.tag = "mrow"


def formula_text(math: HtmlElement) -> str:
    """Such as `x^2 + (a + b)/2`."""
    return " ".join(unicodedata.normalize("NFKC", _linear(math)).split())


def _linear(element: HtmlElement) -> str:
    tag = element.tag
    if tag in TOKENS:
        text = UNSEEN.sub("", element.text_content() if len(element) else element.text or "")
        spaced = text.strip() in RELATIONS or (tag != "mn" and len(text) > 2)
        return f" {text} " if spaced else text
    if tag in ("annotation", "annotation-xml", "mphantom"):
        return ""
    parts = [_linear(child) for child in element]
    if len(parts) == ARITY.get(tag):
        return _scripted(tag, parts)
    if tag == "msqrt":
        return "√" + _grouped("".join(parts))
    return "".join(parts) + (" " if tag in ("mspace", "mtd") else "")


def _scripted(tag: str, parts: list[str]) -> str:
    base, *scripts = map(_grouped, parts)
    if tag == "mfrac":
        return f"{base}/{scripts[0]}"
    if tag == "mroot":
        return f"{base}^(1/{scripts[0]})"
    marks = {"msub": "_", "munder": "_", "msup": "^", "mover": [""]}.get(tag, "_^")
    return parts[0].strip() + "".join(m + s for m, s in zip(marks, scripts, strict=True))


def _grouped(text: str) -> str:
    text = text.strip()
    return text if len(text) < 2 or re.fullmatch(r"[\w.,]+|\([^()]*\)", text) else f"({text})"
