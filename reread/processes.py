"""Runs the web server and the worker as children, and starts again whichever dies."""

import os
import signal
import socket
import subprocess
import sys
import threading

from django.conf import settings

from textbook.errors import Refusal

LOOPBACK = ("127.0.0.1", "localhost", "::1")


def check_address(host: str, port: int) -> str:
    """The site's address. The web server would silently share a port that is taken."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except (OSError, OverflowError) as error:
        raise Refusal(f"Cannot listen on {host}, port {port}: {error}. Try --port.") from None
    shown = "localhost" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    return settings.SITE_URL or f"http://{shown}:{port}"


def run_site(host: str, port: int) -> None:
    if host not in LOOPBACK and not settings.SITE_URL:
        os.environ.setdefault("REREAD_HOSTS", "*")
    address = socket.getaddrinfo(host, port)[0][4][0] if host != "localhost" else "127.0.0.1"
    web = f"granian reread.wsgi:application --interface wsgi --host {address} --port {port}"
    worker = "celery --quiet --app reread.celery worker --pool solo"
    _supervise(
        [
            f"{web} --blocking-threads 4 --log-level warning --workers-kill-timeout 5".split(),
            f"{worker} --without-gossip --without-mingle --without-heartbeat".split(),
        ]
    )


def _supervise(modules: list[list[str]]) -> None:
    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopping.set())
    children = [_start(module) for module in modules]
    while not stopping.wait(1):
        for index, child in enumerate(children):
            if child.poll() is not None:
                children[index] = _start(modules[index])
    for child in children:
        child.terminate()
    for child in children:
        try:
            child.wait(8)
        except subprocess.TimeoutExpired:  # a long job; it starts again with the next worker
            child.kill()


def _start(module: list[str]) -> subprocess.Popen[bytes]:
    # Away from the user's folder, where a file such as `celery.py` would shadow a library.
    environment = os.environ | {"REREAD_DATA_DIR": str(settings.DATA_DIR)}
    command = [sys.executable, "-m", *module]
    return subprocess.Popen(command, cwd=settings.DATA_DIR, env=environment, stdout=sys.stderr)
