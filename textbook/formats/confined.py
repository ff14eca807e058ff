"""Reads an untrusted file in a process of its own, with a limit on time and on memory."""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from textbook.errors import Refusal
from textbook.formats.limits import MB
from textbook.progress import Progress

Result = TypeVar("Result")

SECONDS = 300
MEMORY_BYTES = 4096 * MB


def run_confined(
    read: Callable[..., Result], *arguments: Any, progress: Progress | None = None
) -> Result:
    """Gives what `read` gives and refuses what it refuses. It gets `progress`, if there is one."""
    command = [sys.executable, "-P", "-m", __name__]
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # each thread reserves memory
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, env=environment) as child:
        assert child.stdin and child.stdout
        timer = threading.Timer(SECONDS, child.kill)
        timer.start()
        try:
            pickle.dump((read, arguments, bool(progress), SECONDS, MEMORY_BYTES), child.stdin)
            child.stdin.close()
            while (message := pickle.load(child.stdout))[0] == "progress":
                assert progress
                progress(*message[1:])
        except (EOFError, pickle.UnpicklingError):
            if child.wait() == -signal.SIGKILL and timer.finished.wait(1):
                raise Refusal(f"Reading took longer than the limit of {SECONDS} seconds.") from None
            raise Refusal("The file could not be read. It may be damaged, or too large.") from None
        finally:
            timer.cancel()
            child.kill()
    if message[0] == "result":
        return message[1]
    _, kind, text, details = message
    refusal = kind.__new__(kind, text)  # a subclass may take further arguments
    vars(refusal).update(details)
    raise refusal


def _serve() -> None:
    import resource

    read, arguments, reports, seconds, memory = pickle.load(sys.stdin.buffer)
    channel = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a parser prints stays out of the channel

    def send(*message: Any) -> None:
        pickle.dump(message, channel)
        channel.flush()

    signal.alarm(seconds + 5)  # ends a reader that outlives its worker
    with suppress(ValueError):  # macOS takes no limit on memory
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    options = {"progress": lambda step, done: send("progress", step, done)} if reports else {}
    try:
        send("result", read(*arguments, **options))
    except Refusal as refusal:
        send("refusal", type(refusal), str(refusal), vars(refusal))
    except MemoryError:
        text = f"Reading took more than the limit of {memory // MB:,} MB of memory."
        send("refusal", Refusal, text, {})


if __name__ == "__main__":
    _serve()
