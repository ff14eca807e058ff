import zipfile

import pytest

from textbook.formats.banks import read_bank


@pytest.fixture(scope="session")
def read(tmp_path_factory):
    """Reads a bank from text, from bytes, or from a zip of the files in a dict."""
    path = tmp_path_factory.mktemp("bank") / "upload"

    def read(content):
        if isinstance(content, dict):
            with zipfile.ZipFile(path, "w") as archive:
                for name, data in content.items():
                    archive.writestr(name, data)
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_bank(path)

    return read


@pytest.fixture(scope="session")
def only(read):
    """The one question of a bank in which nothing is skipped."""

    def only(content):
        bank = read(content)
        assert bank.skipped == []
        (question,) = bank.questions
        return question

    return only
