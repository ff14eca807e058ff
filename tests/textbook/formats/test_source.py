import zipfile

import pytest

from textbook.errors import Refusal
from textbook.formats import limits
from textbook.formats.books import read_book
from textbook.formats.parsing import decode, parse_xml
from textbook.formats.source import Source


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def test_a_zip_is_told_by_content_and_loses_its_wrapping(tmp_path):
    files = {
        "book/a.md": "A",
        "book/img/Big Cat.png": "B",
        "__MACOSX/book/._a.md": "",
        ".git/x": "",
    }
    with Source(zipped(tmp_path / "upload.bin", files)) as source:
        assert source.names == ["a.md", "img/Big Cat.png"]
        assert source.resolve("a.md", "./img/big%20cat.png#top") == "img/Big Cat.png"
        assert source.resolve("a.md", "../elsewhere.md") is None


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
def test_text_reads_the_same_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "a.md").write_bytes("Zoë’s café\r\nnext".encode(encoding))
    with Source(tmp_path) as source:
        assert source.text("a.md") == "Zoë’s café\nnext"


def test_a_zip_with_a_path_that_leaves_it_is_refused(tmp_path):
    with pytest.raises(Refusal, match="leads out of it"):
        Source(zipped(tmp_path / "b.zip", {"a/../../b.md": "x"}))


def test_no_link_or_picture_leaves_the_upload(tmp_path):
    (tmp_path / "private.png").write_bytes(b"private")
    folder = tmp_path / "book"
    folder.mkdir()
    (folder / "a.md").write_text("A")
    (folder / "own.png").write_bytes(b"own")
    (folder / "linked.png").symlink_to(tmp_path / "private.png")
    (folder / "up").symlink_to(tmp_path)
    for path in (folder, folder / "a.md"):
        with Source(path) as source:
            assert source.picture("a.md", "own.png") == b"own"
            for href in (
                "linked.png",
                "up/private.png",
                "../private.png",
                f"{tmp_path}/private.png",
            ):
                assert source.picture("a.md", href) is None


@pytest.mark.parametrize(
    ("limit", "message"),
    [
        ("UPLOAD_BYTES", "b.zip is larger than"),
        ("UNPACKED_BYTES", "unpacks to more than"),
        ("FILES", "limit of 1 files"),
        ("NESTING", "nested more than 1 deep"),
        ("TEXT_FILE_BYTES", "a.md is larger than"),
        ("TEXT_BYTES", "is longer than"),
        ("PASSAGES", "limit of 1 passages"),
    ],
)
def test_each_limit_is_a_refusal(tmp_path, monkeypatch, limit, message):
    path = zipped(tmp_path / "b.zip", {"a.md": "# A\n\nText", "b/c/d.md": "# B\n\nText"})
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(Refusal, match=message):
        read_book(path)


def test_an_entity_never_reads_a_file(tmp_path):
    (tmp_path / "private.txt").write_text("private")
    xml = f'<!DOCTYPE a [<!ENTITY x SYSTEM "{tmp_path}/private.txt"><!ENTITY y "z">]><a>&x;&y;</a>'
    assert parse_xml(xml.encode(), "a.xml").text == "&x;z"


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("Python", "Python"),
        ("AT&amp;T&#8482;", "AT&T™"),
        ("", ""),
        ("&other;&other;", "&p;"),
        ("x" * 201, "&p;"),
    ],
)
def test_a_files_own_entity_is_written_out_if_short_and_not_nested(value, text):
    xml = f'<!DOCTYPE a [<!ENTITY other "x"><!ENTITY p "{value}">]><a>(&p;)</a>'
    assert parse_xml(xml.encode(), "a.xml").text == f"({text})"


def test_a_files_own_entity_outranks_the_standard_one():
    assert parse_xml(b'<!DOCTYPE a [<!ENTITY lang "C">]><a>&lang;</a>', "a.xml").text == "C"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ('<meta charset="windows-1251">Клетка', "cp1251"),
        ('<META http-equiv="Content-Type" content="text/html; charset=ISO-8859-2">Błona', "l2"),
        ('<?xml version="1.0" encoding="Shift_JIS"?><p>細胞</p>', "shift_jis"),
        ('<meta charset="windows-1251">Клетка', "utf-8"),
        ('<meta charset="windows-1251">Клетка', "utf-16"),
        ('<meta charset="iso-8859-1">Zoë’s', "cp1252"),
        ('<meta charset="utf-16">Zoë’s!', "cp1252"),
        ('<meta charset="utf-8">Zoë’s', "cp1252"),
        ('<meta charset="unheard-of">Zoë’s', "cp1252"),
    ],
)
def test_a_declared_encoding_is_honoured_unless_it_is_plainly_wrong(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_broken_or_deep_xml_is_refused_with_its_line():
    with pytest.raises(Refusal, match=r"a\.xml, line 3: the XML is broken"):
        parse_xml(b"<a>\n<b>\n</a>", "a.xml")
    with pytest.raises(Refusal, match="nested more than 100 deep"):
        parse_xml(b"<a>" * 150 + b"</a>" * 150, "a.xml")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b" \n\n", "no text"),
        (b"# Only a title", "no text"),
        (b"PK\x03\x04cut short", "damaged"),
        (bytes(range(256)), "not a book in a format"),
    ],
)
def test_a_file_without_a_book_gets_one_clear_message(tmp_path, content, message):
    (tmp_path / "book.md").write_bytes(content)
    with pytest.raises(Refusal, match=message):
        read_book(tmp_path / "book.md")


def test_a_missing_path_is_named(tmp_path):
    with pytest.raises(Refusal, match="no file or folder at"):
        read_book(tmp_path / "nothing")
