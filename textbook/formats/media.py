"""The pictures of a book or a bank, each named by its content."""

import base64
import hashlib
import re
from urllib.parse import unquote_to_bytes

from lxml import etree
from lxml.html import HtmlElement

from textbook.errors import Refusal
from textbook.formats import limits
from textbook.formats.addresses import REMOTE
from textbook.formats.data import Skipped
from textbook.formats.source import Source
from textbook.formats.svg import clean_svg

SIGNATURES = {
    "png": rb"\x89PNG",
    "jpg": rb"\xff\xd8\xff",
    "gif": rb"GIF8[79]a",
    "webp": rb"RIFF....WEBP",
    "avif": rb"....ftypavif",
    "bmp": rb"BM....\0\0\0\0",
}
PLAYERS = ("video", "audio", "iframe", "object", "embed")


class Media:
    """Collects pictures in `files`, and lists in `skipped` those that it cannot keep."""

    def __init__(self, source: Source | None = None) -> None:
        self.source = source
        self.files: dict[str, bytes] = {}
        self.skipped: list[Skipped] = []
        self.opened: set[str | None] = set()  # the names of the source's files that were asked for
        self._size = 0

    def add(self, data: bytes, where: str) -> str | None:
        """The `media:NAME` address of a picture, or None if it is skipped."""
        try:
            return self._store(data, where)
        except Refusal as refusal:
            self.skipped.append(Skipped(where, str(refusal)))
            return None

    def load(self, href: str, base: str = "") -> str | None:
        """The same for a `data:` address, or one that is written in the source's file `base`."""
        inline = href[:5].lower() == "data:"
        where = ": ".join(filter(None, (base, "an embedded picture" if inline else href)))
        try:
            data = _decoded(href) if inline else None
            if self.source and not inline:
                self.opened.add(self.source.resolve(base, href))
                data = self.source.picture(base, href)
            if data is None:
                raise Refusal("The picture is not in the upload.")
        except Refusal as refusal:
            self.skipped.append(Skipped(where, str(refusal)))
            return None
        return self.add(data, where)

    def embed(self, root: HtmlElement, base: str = "") -> None:
        """Point the pictures under `root` at their media. `sanitise` deals with the rest."""
        for element in list(root.iter("img", "svg", *PLAYERS)):
            if element.tag == "svg":
                _svg_to_img(element)
            elif element.tag != "img":
                self._link_player(element, base)
            href = element.get("src", "").strip()
            if element.tag != "img" or REMOTE.match(href):
                continue
            if href.removeprefix("media:") not in self.files:
                element.set("src", (href and self.load(href, base)) or "")

    def _link_player(self, player: HtmlElement, base: str) -> None:
        href = next(iter(player.xpath("@src | @data | source/@src")), "")
        label = player.get("title") or "Open the video or interactive"
        if re.search(r"\.(?:svg|png|jpe?g|gif)$", href, re.I):
            player.clear(keep_tail=True)
            player.tag = "img"
            player.set("src", href)
        elif REMOTE.match(href):
            player.clear(keep_tail=True)
            player.tag, player.text = "a", label
            player.set("href", f"https:{href}" if href.startswith("//") else href)
        else:
            where = f"{base}: {href[:80] or player.tag}"
            self.skipped.append(Skipped(where, "Sound, video and embedded pages are not imported."))
            player.clear(keep_tail=True)
            player.tag = "span"

    def _store(self, data: bytes, where: str) -> str:
        if len(data) > limits.PICTURE_BYTES:
            raise Refusal(f"The picture is larger than {limits.PICTURE_BYTES // limits.MB} MB.")
        suffix = next((s for s, start in SIGNATURES.items() if re.match(start, data, re.S)), "svg")
        data, lost = clean_svg(data) if suffix == "svg" else (data, [])
        if lost:
            why = f"The drawing lacks some or all of “{'; '.join(lost)[:200]}”. Save it as PNG."
            self.skipped.append(Skipped(where, why))
        name = media_name(data, suffix)
        if name not in self.files:
            if self._size + len(data) > limits.MEDIA_BYTES:
                raise Refusal(f"The pictures pass {limits.MEDIA_BYTES // limits.MB} MB in all.")
            self._size += len(data)
            self.files[name] = data
        return f"media:{name}"


def media_name(data: bytes, suffix: str) -> str:
    return f"{hashlib.sha256(data).hexdigest()[:24]}.{suffix}"


def _decoded(address: str) -> bytes:
    header, _, payload = address.partition(",")
    data = unquote_to_bytes(payload)
    try:
        return base64.b64decode(data + b"==") if header.lower().endswith("base64") else data
    except ValueError as error:
        raise Refusal("The picture is damaged.") from error


def _svg_to_img(svg: HtmlElement) -> None:
    """An inline drawing becomes a file, and one that only frames a picture becomes that."""
    alt = svg.get("aria-label") or svg.findtext("title") or ""
    if len(svg) == 1 and svg[0].tag == "image":
        href = svg[0].get("xlink:href") or svg[0].get("href", "")
    else:
        xml = etree.tostring(svg, encoding="unicode", with_tail=False)
        drawing = re.sub(r"\s(?:xlink:(?=href)|xmlns(?::\w+)?=\"[^\"]*\")", " ", xml)
        href = "data:;base64," + base64.b64encode(drawing.encode()).decode()
    svg.clear(keep_tail=True)
    svg.tag = "img"
    svg.attrib.update({"src": href, "alt": alt})
