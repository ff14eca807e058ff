import os
import time

import pytest

from textbook.errors import Refusal
from textbook.formats import confined
from textbook.formats.limits import MB


def test_a_reader_that_never_ends_is_stopped(monkeypatch):
    monkeypatch.setattr(confined, "SECONDS", 1)
    with pytest.raises(Refusal, match="longer than the limit of 1 seconds"):
        confined.run_confined(time.sleep, 600)


def test_a_reader_that_wants_too_much_memory_is_stopped(monkeypatch):
    monkeypatch.setattr(confined, "MEMORY_BYTES", 200 * MB)
    with pytest.raises(Refusal, match="200 MB of memory"):
        confined.run_confined(bytearray, 300 * MB)


def test_a_reader_that_crashes_takes_only_itself_down():
    with pytest.raises(Refusal, match="could not be read"):
        confined.run_confined(os._exit, 1)
