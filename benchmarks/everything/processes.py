"""Runs and times `reread` on one scratch site. This process stays small, since a child's peak
memory is never reported as less than its parent's."""

import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path
from threading import Timer
from typing import Any

import psutil

from benchmarks.everything.timings import Timing
from tests.site import REREAD, environment, free_port, running, running_broker, wait_until_healthy

COUNTED = (sys.executable, "-m", "benchmarks.everything.counted")
MAIL = {"REREAD_MAIL_URL": "dummymail://", "REREAD_URL": "http://localhost"}


class Refused(SystemExit):
    """The command said why it does not take its input."""


@dataclass
class Site:
    folder: Path
    timings: list[Timing] = field(default_factory=list)

    @property
    def data(self) -> Path:
        return self.folder / "data"

    def add(self, timing: Timing) -> None:
        print(timing.name, *timing.cells(), sep="  ", file=sys.stderr)
        self.timings.append(timing)

    def time(self, name: str, *arguments: object, group: str = "command", **options: Any) -> Path:
        """Gives the file that holds what the command printed."""
        output = self.folder / f"{len(self.timings)}.txt"
        self.add(Timing(group, name, *self._run(arguments, output, **options)))
        return output

    def time_if_taken(self, name: str, *arguments: object) -> None:
        """For a command that needs what a book may lack, such as questions."""
        try:
            self.time(name, *arguments)
        except Refused as refusal:
            print(refusal, file=sys.stderr)

    def time_serving(self, name: str, command: str, data: Path) -> None:
        """Until the site is healthy. The memory is that of all its processes together."""
        data.mkdir(exist_ok=True)
        port, start = free_port(), time.perf_counter()
        with running_broker(data), running(data, REREAD, command, "--port", port) as server:
            wait_until_healthy(port, server, data)
            seconds, parent = time.perf_counter() - start, psutil.Process(server.pid)
            memory = sum(p.memory_info().rss for p in (parent, *parent.children(recursive=True)))
        self.add(Timing("command", name, seconds, memory / 2**20, None))

    def call(self, module: str, function: str, *arguments: object) -> Any:
        """Runs one of this package's functions inside the site, untimed, and gives its result."""
        call = f"{module}.{function}(*{[str(argument) for argument in arguments]})"
        code = f"from benchmarks.everything import {module}; import msgspec; "
        code += f"print(msgspec.json.encode({call}).decode())"
        self._run(("shell", "-v0", "-c", code), output := self.folder / "result.json")
        return json.loads(output.read_text())

    def _run(
        self,
        arguments: tuple[object, ...],
        output: Path,
        limit: float = 3600,
        data: Path | None = None,
    ) -> tuple[float, float, int | None, bool]:
        tally, errors = self.folder / "queries", self.folder / "errors.txt"
        tally.unlink(missing_ok=True)
        variables = environment(data or self.data) | MAIL | {"BENCHMARK_QUERIES": str(tally)}
        command = [*((REREAD,) if arguments == ("--help",) else COUNTED), *map(str, arguments)]
        with output.open("w") as out, errors.open("w") as err:
            start = time.perf_counter()
            process = subprocess.Popen(command, env=variables, stdout=out, stderr=err)
            (timer := Timer(limit, process.kill)).start()
            _, process.returncode, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
            timer.cancel()
        if process.returncode and seconds < limit:
            said = errors.read_text()
            kind = Refused if said.startswith("CommandError") else SystemExit
            raise kind(f"{' '.join(map(str, arguments))} failed:\n{said}")
        queries = int(tally.read_text()) if tally.exists() else None
        return seconds, usage.ru_maxrss / 1024, queries, seconds < limit
