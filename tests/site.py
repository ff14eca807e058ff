"""Reread as its users run it: the real command, web server and worker, in a folder of their own."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.request import urlopen

REREAD = Path(sys.executable).with_name("reread")


def environment(folder):
    inherited = {k: v for k, v in os.environ.items() if k != "DJANGO_SETTINGS_MODULE"}
    return inherited | {"REREAD_DATA_DIR": str(folder)}


def run_reread(folder, *arguments):
    command = [REREAD, *map(str, arguments)]
    return subprocess.run(command, env=environment(folder), capture_output=True, text=True)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def running_site(folder, command="serve"):
    """Yields the address, once it is healthy. The server's output is in `folder`/server.log."""
    port = free_port()
    with (folder / "server.log").open("w") as log:
        arguments = [REREAD, command, "--port", str(port)]
        server = subprocess.Popen(arguments, env=environment(folder), stderr=log)
        try:
            wait_until_healthy(f"http://127.0.0.1:{port}", server, folder)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()
            server.wait(30)


def wait_until_healthy(address, server, folder):
    deadline = time.monotonic() + 240
    while server.poll() is None and time.monotonic() < deadline:
        try:
            return urlopen(f"{address}/healthz", timeout=30).close()
        except OSError:
            time.sleep(0.2)
    raise AssertionError((folder / "server.log").read_text())
