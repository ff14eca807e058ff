"""Numbers for figures, tables and examples, and the words for a link that has none."""

import re
from collections import Counter
from string import ascii_lowercase, ascii_uppercase

from textbook.formats.cnxml.collection import Module, ModuleGroup
from textbook.formats.cnxml.elements import Element, text_of

NUMBERED = ("figure", "table", "example", "equation")
UNNUMBERED = re.compile(r"\bun+umber")
NAMES = {"para": "passage", "media": "figure", "subfigure": "figure", "item": "list"}
NOTE_NAMES = {
    "bringhome": "Bring It Home",
    "clearup": "Clear It Up",
    "linkup": "Link It Up",
    "workout": "Work It Out",
    "try": "Try It",
    "collab": "Collaborative Exercise",
    "calculator": "Using a Calculator",
    "micro-connection": "Micro Connections",
    "sociology-real-world": "Sociology in the Real World",
    "sociology-big-picture": "Big Picture",
    "sociology-policy-debate": "Social Policy and Debate",
}


class Labels:
    def __init__(self, chapters: list[ModuleGroup]) -> None:
        self.modules = {module.id: module for chapter in chapters for module in chapter.modules}
        self._numbers: dict[Element, str] = {}
        self._targets: dict[tuple[str, str], Element] = {}
        self._linked: set[Element] = set()
        counts: Counter[str] = Counter()
        for chapter in chapters:
            counts[chapter.matter] += 1
            count = counts[chapter.matter]
            prefixes = {"front": "", "body": f"{count}.", "back": ascii_uppercase[(count - 1) % 26]}
            self._number(chapter, prefixes[chapter.matter])
        for module in self.modules.values():
            for element in module.root.xpath("//*[@id]"):
                self._targets[module.id, element.get("id")] = element
        for module in self.modules.values():
            self._linked.update(self.target(module, link) for link in module.root.iter("link"))

    def number(self, element: Element) -> str:
        """Such as "Figure 3.2", or nothing."""
        return self._numbers.get(element, "")

    def is_linked(self, element: Element) -> bool:
        return element in self._linked

    def target(self, module: Module, link: Element) -> Element | None:
        return self._targets.get((link.get("document") or module.id, link.get("target-id", "")))

    def words(self, module: Module, link: Element) -> str:
        target = self.target(module, link)
        if target is None:
            other = self.modules.get(link.get("document", ""))
            return other.title if other else "another part of the original book"
        named = text_of(target.find("title")) or text_of(target.find("label"))
        return self.number(target) or named or f"the {NAMES.get(target.tag, target.tag)}"

    def _number(self, chapter: ModuleGroup, prefix: str) -> None:
        counts: Counter[str] = Counter()
        for module in chapter.modules:
            for element in module.root.iter(*NUMBERED):
                if UNNUMBERED.search(element.get("class", "")):
                    continue
                counts[element.tag] += 1
                number = f"{element.tag.title()} {prefix}{counts[element.tag]}"
                self._numbers[element] = number
                for letter, part in zip(
                    ascii_lowercase, element.findall("subfigure"), strict=False
                ):
                    self._numbers[part] = f"{number}({letter})"


def note_name(note: Element) -> str:
    """OpenStax names a kind of box by its last class, which only its style sheet spells out."""
    names = [name for name in note.get("class", "").split() if not name.startswith("os-")]
    if not names or (note.find("label") is not None and not text_of(note.find("label"))):
        return ""
    words = [
        w if w in ("to", "in", "for", "on", "the") else w.title() for w in names[-1].split("-")
    ]
    return NOTE_NAMES.get(names[-1]) or " ".join(words)
