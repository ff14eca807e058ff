"""Runs the web server, the worker and the scheduler as children, and restarts any that dies."""

import os
import signal
import socket
import subprocess
import sys
import threading
from collections.abc import Collection

from django.conf import settings
from django.db import connections

from reread.data_folder import SERVING
from textbook.errors import Refusal

PARTS = ("web", "worker", "scheduler")
THREADS = 4
LOOPBACK = ("127.0.0.1", "localhost", "::1")
STOPS = [stop for stop in signal.Signals if stop.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")]


def check_address(host: str, port: int) -> str:
    """The site's address. The web server would silently share a port that is taken."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except (OSError, OverflowError) as error:
        raise Refusal(f"Cannot listen on {host}, port {port}: {error}. Try --port.") from None
    shown = "localhost" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    return settings.SITE_URL or f"http://{shown}:{port}"


def run_site(host: str, port: int, parts: Collection[str] = PARTS, processes: int = 1) -> None:
    if host not in LOOPBACK and not settings.SITE_URL:
        os.environ.setdefault("REREAD_HOSTS", "*")
    if "worker" in parts and "web" in parts:
        settings.QUEUE_FILE.unlink(missing_ok=True)  # it only grows, and the jobs are in the table
    address = socket.getaddrinfo(host, port)[0][4][0] if host != "localhost" else "127.0.0.1"
    celery = "celery --quiet --app reread.celery"
    modules = {
        "web": f"granian reread.wsgi:application --interface wsgi --host {address} --port {port} "
        f"--workers {processes} --blocking-threads {THREADS} --backpressure 2048 --backlog 2048 "
        "--respawn-failed-workers --workers-kill-timeout 5 --log-level warning",
        "worker": f"{celery} worker --pool solo --without-gossip --without-mingle",
        "scheduler": f"{celery} beat",
    }
    connections.close_all()
    serving = settings.DATA_DIR / SERVING
    if "web" in parts:
        serving.touch()
    _supervise({part: modules[part].split() for part in parts})
    if "web" in parts:
        serving.unlink(missing_ok=True)


def _supervise(modules: dict[str, list[str]]) -> None:
    stopping = threading.Event()
    for stop in STOPS:
        if stop.name != "SIGHUP" or signal.getsignal(stop) != signal.SIG_IGN:  # as under nohup
            signal.signal(stop, lambda *_: stopping.set())
    children = {part: _start(module) for part, module in modules.items()}
    while not stopping.wait(1):
        for part, child in children.items():
            if child.poll() is not None:
                children[part] = _start(modules[part])
    for child in children.values():
        child.terminate()
    for child in children.values():
        try:
            child.wait(8)
        except subprocess.TimeoutExpired:  # a long job; it starts again with the next worker
            child.kill()


def _start(module: list[str]) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-m", *module],
        cwd=settings.DATA_DIR,  # in the user's folder, a `celery.py` would shadow the library
        env=os.environ | {"REREAD_DATA_DIR": str(settings.DATA_DIR), "OMP_NUM_THREADS": "1"},
        stdout=subprocess.DEVNULL if module[0] == "celery" else sys.stderr,  # only its banners
        start_new_session=True,  # or a closed terminal would be its signal to restart
    )
