"""Word's equations (Office Math) as the MathML that browsers render."""

import re
from collections.abc import Callable

from lxml.builder import E
from lxml.etree import QName, _Element

TOKEN = re.compile(r"(?P<mn>\d+(?:\.\d+)?)|(?P<mi>[^\W\d_])|(?P<mo>\S)")
UPRIGHT_TOKEN = re.compile(r"(?P<mn>\d+(?:\.\d+)?)|(?P<mi>[^\W\d_]+)|(?P<mo>\S)")
INTEGRALS = "∫∬∭∮∯∰"

# Constructs that only arrange their parts: the MathML tag, then the parts in MathML's order.
ARRANGEMENTS = {
    "sSub": ("msub", "e", "sub"),
    "sSup": ("msup", "e", "sup"),
    "sSubSup": ("msubsup", "e", "sub", "sup"),
    "limLow": ("munder", "e", "lim"),
    "limUpp": ("mover", "e", "lim"),
    "phant": ("mphantom", "e"),
}


def mathml(equation: _Element, display: bool) -> _Element:
    return E.math(_row(equation), display="block" if display else "inline")


def _convert(node: _Element) -> _Element:
    name = QName(node).localname
    if name in ARRANGEMENTS:
        tag, *parts = ARRANGEMENTS[name]
        return E(tag, *(_part(node, part) for part in parts))
    return CONSTRUCTS.get(name, _row)(node)


def _row(node: _Element) -> _Element:
    shown = (c for c in node.iterchildren("*") if not c.tag.endswith(("Pr", "}del")))
    return E.mrow(*map(_convert, shown))


def _part(node: _Element, name: str) -> _Element:
    part = node.find(f"{{*}}{name}")
    return E.mrow() if part is None else _row(part)


def _setting(node: _Element, name: str, default: str = "") -> str:
    setting = node.find(f"{node.tag}Pr/{{*}}{name}")
    if setting is None:
        return default
    return setting.get(f"{{{QName(setting).namespace}}}val", "on")


def _run(node: _Element) -> _Element:
    text = "".join(part.text or "" for part in node.iterfind("{*}t"))
    if _setting(node, "nor"):
        return E.mtext(text.replace(" ", "\N{NO-BREAK SPACE}"))
    upright = _setting(node, "sty") in ("p", "b")
    tokens = (UPRIGHT_TOKEN if upright else TOKEN).finditer(text.replace("&", ""))
    row = E.mrow(*(E(token.lastgroup, token[0].replace("-", "−")) for token in tokens))
    for operator in row.iter("mo"):
        operator.set("stretchy", "false")
    return row[0] if len(row) == 1 else row


def _fraction(node: _Element) -> _Element:
    above, below = _part(node, "num"), _part(node, "den")
    kind = _setting(node, "type")
    if kind in ("lin", "skw"):
        return E.mrow(above, E.mo("/"), below)
    return E.mfrac(above, below, {"linethickness": "0"} if kind == "noBar" else {})


def _radical(node: _Element) -> _Element:
    base, degree = _part(node, "e"), _part(node, "deg")
    return E.mroot(base, degree) if degree.xpath("string()") else E.msqrt(base)


def _brackets(node: _Element) -> _Element:
    row = E.mrow(E.mo(_setting(node, "begChr", "(")))
    for number, item in enumerate(node.iterfind("{*}e")):
        if number:
            row.append(E.mo(_setting(node, "sepChr", "|")))
        row.append(_row(item))
    row.append(E.mo(_setting(node, "endChr", ")")))
    return row


def _large_operator(node: _Element) -> _Element:
    sign = _setting(node, "chr", "∫")
    tag = "msubsup" if sign in INTEGRALS else "munderover"
    return E.mrow(E(tag, E.mo(sign), _part(node, "sub"), _part(node, "sup")), _part(node, "e"))


def _function(node: _Element) -> _Element:
    return E.mrow(_part(node, "fName"), E.mspace(width="0.17em"), _part(node, "e"))


def _accent(node: _Element) -> _Element:
    sign = _setting(node, "chr", "\u0302")
    spacing = {"\u0302": "^", "\u0303": "~", "\u0304": "¯", "\u0305": "¯", "\u20d7": "→"}
    return E.mover(_part(node, "e"), E.mo(spacing.get(sign, sign)), accent="true")


def _brace_or_bar(node: _Element) -> _Element:
    sign = _setting(node, "chr", "‾" if node.tag.endswith("}bar") else "⏟")
    return E("mover" if _setting(node, "pos") == "top" else "munder", _part(node, "e"), E.mo(sign))


def _prescripts(node: _Element) -> _Element:
    return E.mmultiscripts(
        _part(node, "e"), E.mprescripts(), _part(node, "sub"), _part(node, "sup")
    )


def _cells(row: _Element) -> list[_Element]:
    return [E.mtd(_row(cell)) for cell in row.iterfind("{*}e")]


CONSTRUCTS: dict[str, Callable[[_Element], _Element]] = {
    "r": _run,
    "f": _fraction,
    "rad": _radical,
    "d": _brackets,
    "nary": _large_operator,
    "func": _function,
    "acc": _accent,
    "bar": _brace_or_bar,
    "groupChr": _brace_or_bar,
    "sPre": _prescripts,
    "m": lambda node: E.mtable(*(E.mtr(*_cells(row)) for row in node.iterfind("{*}mr"))),
    "eqArr": lambda node: E.mtable(*map(E.mtr, _cells(node))),
}
