"""The books that are timed."""

import shutil
from itertools import count
from pathlib import Path

from lxml import etree

COLLECTION = "{http://cnx.rice.edu/collxml}"


def join_books(model: Path, times: int, folder: Path) -> Path:
    """An OpenStax book of `times` as many words as `model`, from the chapters of all beside it.

    Its vocabulary grows as one repeated book's would not, until the chapters run out and repeat.
    """
    shutil.copytree(model, folder, ignore=shutil.ignore_patterns("modules"))
    path = _find_collection(folder)
    tree = etree.parse(path)
    content = tree.find(f"{COLLECTION}content")
    wanted = times * sum(_count_words(model, row) for row in content.iter(f"{COLLECTION}module"))
    content.clear()
    books = sorted(book.parent for book in model.parent.glob("*/collections"))
    for book, lap in ((book, lap) for lap in count() for book in books):
        for chapter in etree.parse(_find_collection(book)).findall(f"*/{COLLECTION}subcollection"):
            if wanted <= 0:
                tree.write(path)
                return folder
            content.append(chapter)
            for module in chapter.iter(f"{COLLECTION}module"):
                wanted -= _count_words(book, module)
                name = module.get("document")
                module.set("document", name + "x" * lap)
                shutil.copytree(book / "modules" / name, folder / "modules" / (name + "x" * lap))
    raise AssertionError


def _find_collection(book: Path) -> Path:
    return max((book / "collections").iterdir(), key=lambda path: path.stat().st_size)


def _count_words(book: Path, module: etree._Element) -> int:
    page = etree.parse(book / "modules" / module.get("document") / "index.cnxml")
    return len("".join(page.getroot().itertext()).split())
