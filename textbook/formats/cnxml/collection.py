"""Which book of a repository is meant, and its modules in order."""

import posixpath
from collections.abc import Iterator
from dataclasses import dataclass, field

from textbook.errors import Refusal
from textbook.formats.books import SeveralBooks
from textbook.formats.cnxml.elements import Element, classes, load, text_of
from textbook.formats.data import Matter, Skipped
from textbook.formats.source import Source


@dataclass(slots=True)
class Module:
    id: str
    file: str
    title: str
    root: Element

    @property
    def introduces(self) -> bool:
        return bool(classes(self.root) & {"introduction", "intro"})

    def place(self, element: Element) -> str:
        return f"{self.title} ({self.file}, line {element.sourceline})"


@dataclass(slots=True)
class ModuleGroup:
    """A chapter, or a preface or appendix on its own."""

    title: str
    matter: Matter
    modules: list[Module]


@dataclass(slots=True)
class Collection:
    slug: str
    title: str
    language: str
    licence: str
    licence_url: str
    authors: list[str]
    by_openstax: bool
    chapters: list[ModuleGroup] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)


def find_collections(source: Source) -> list[str]:
    names = source.ending("collection.xml")
    return [name for name in names if b"cnx.rice.edu/collxml" in source.head(name)]


def read_collection(source: Source, slug: str | None) -> Collection:
    slug, root = _choose(source, slug)
    licence = root.find("metadata/license")
    collection = Collection(
        slug=slug,
        title=text_of(root.find("metadata/title")) or slug,
        language=text_of(root.find("metadata/language")) or "en",
        licence=text_of(licence),
        licence_url="" if licence is None else licence.get("url", ""),
        authors=[text_of(name) for name in root.iterfind("metadata/actors/person/fullname")],
        by_openstax=any(b"openstax.org" in source.head(name) for name in source.named("books.xml")),
    )
    collection.chapters = list(_Walk(source, collection.skipped).chapters(root))
    if not collection.chapters:
        raise Refusal(f"{source.path.name} has none of the modules that its collection lists.")
    return collection


def _choose(source: Source, slug: str | None) -> tuple[str, Element]:
    roots = {}
    for name in find_collections(source):
        root = load(source, name)
        stem = posixpath.basename(name).partition(".")[0]
        roots[text_of(root.find("metadata/slug")) or stem] = root
    if not roots:
        raise Refusal(
            f"{source.path.name} has CNXML modules but no collection to put them in order. "
            "Import the whole repository, with its collections folder."
        )
    if not slug and len(roots) == 1:
        return roots.popitem()
    if slug and slug in roots:
        return slug, roots[slug]
    problem = f"has no book called {slug}" if slug else f"holds {len(roots)} books"
    raise SeveralBooks(
        f"{source.path.name} {problem}. Choose a collection: {', '.join(roots)}.",
        {name: text_of(root.find("metadata/title")) for name, root in roots.items()},
    )


class _Walk:
    def __init__(self, source: Source, skipped: list[Skipped]) -> None:
        self.source, self.skipped = source, skipped
        self.files = {
            posixpath.basename(posixpath.dirname(name)): name
            for name in source.named("index.cnxml")
        }
        self.seen: set[str] = set()

    def chapters(self, parent: Element) -> Iterator[ModuleGroup]:
        """A subcollection that holds others is a unit, and only those are chapters."""
        entries = parent.xpath("content/module | content/subcollection")
        groups = [place for place, entry in enumerate(entries) if entry.tag == "subcollection"]
        for place, entry in enumerate(entries):
            if entry.find("content/subcollection") is not None:
                yield from self.chapters(entry)
            elif not (modules := list(self._modules(entry))):
                continue
            elif entry.tag == "subcollection":
                yield ModuleGroup(text_of(entry.find("title")), "body", modules)
            else:
                yield ModuleGroup(modules[0].title, _matter(modules[0], place, groups), modules)

    def _modules(self, parent: Element) -> Iterator[Module]:
        for entry in parent.iter("module"):
            name = entry.get("document", "")
            if name not in self.files:
                self.skipped.append(Skipped(f"Module {name}", "It is not in the upload."))
            elif name in self.seen:
                self.skipped.append(Skipped(f"Module {name}", "The collection lists it again."))
            else:
                self.seen.add(name)
                root = load(self.source, self.files[name])
                title = text_of(entry.find("title")) or text_of(root.find("title")) or name
                yield Module(name, self.files[name], title, root)


def _matter(module: Module, place: int, chapters: list[int]) -> Matter:
    """Of a module outside any chapter, given the places of the chapters beside it."""
    if "appendix" in classes(module.root) or (chapters and place > chapters[-1]):
        return "back"
    return "front" if "preface" in classes(module.root) or chapters else "body"
