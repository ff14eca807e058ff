"""Small uploads for the readers' tests, and short ways to look at the books that they give."""

import io
import zipfile

from PIL import Image

from textbook.formats.books import read_book


def picture():
    data = io.BytesIO()
    Image.new("RGB", (2, 2)).save(data, "PNG")
    return data.getvalue()


def read_zip(folder, files):
    """The name tells nothing of the format."""
    with zipfile.ZipFile(folder / "upload.bin", "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return read_book(folder / "upload.bin")


def outline(book, matter="body"):
    return {c.title: [s.title for s in c.sections] for c in book.chapters if c.matter == matter}


def passages(book):
    return [passage for section in book.sections for passage in section.passages]


def html_of(book):
    return "".join(passage.html for passage in passages(book))


def text_of(book):
    return " ".join(passage.text for passage in passages(book))
