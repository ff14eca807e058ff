"""Reread as its users run it: the real command, web server and worker, in a folder of their own.

Where the tests run on PostgreSQL and Redis, each folder also gets its own database and broker.
"""

import atexit
import os
import socket
import subprocess
import sys
import time
import uuid
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import urlopen

import psycopg

REREAD = Path(sys.executable).with_name("reread")


@cache
def environment(folder):
    variables = {k: v for k, v in os.environ.items() if k != "DJANGO_SETTINGS_MODULE"}
    if variables.get("DATABASE_URL"):
        variables["DATABASE_URL"] = create_database(variables["DATABASE_URL"])
    if variables.get("REDIS_URL"):
        variables["REDIS_URL"] = f"redis://127.0.0.1:{free_port()}"
    return variables | {"REREAD_DATA_DIR": str(folder)}


def create_database(server):
    def execute(statement):
        with psycopg.connect(server, autocommit=True) as connection:
            connection.execute(statement)

    name = f"reread_site_{uuid.uuid4().hex}"
    execute(f"CREATE DATABASE {name}")
    atexit.register(execute, f"DROP DATABASE {name} WITH (FORCE)")
    return urlsplit(server)._replace(path=f"/{name}").geturl()


def run_reread(folder, *arguments):
    command = [REREAD, *map(str, arguments)]
    return subprocess.run(command, env=environment(folder), capture_output=True, text=True)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def running(folder, *command):
    """A process whose output goes to `folder`/server.log."""
    with (folder / "server.log").open("a") as log:
        arguments = list(map(str, command))
        process = subprocess.Popen(arguments, env=environment(folder), stdout=log, stderr=log)
        try:
            yield process
        finally:
            process.terminate()
            process.wait(30)


@contextmanager
def running_broker(folder):
    if not (address := environment(folder).get("REDIS_URL")):
        yield None
        return
    options = ("--port", urlsplit(address).port, "--bind", "127.0.0.1", "--save", "")
    with running(folder, "redis-server", *options, "--dir", folder) as process:
        yield process


@contextmanager
def running_site(folder, command="serve"):
    """Yields the address, once it is healthy."""
    port = free_port()
    with running_broker(folder), running(folder, REREAD, command, "--port", port) as server:
        yield wait_until_healthy(port, server, folder)


def wait_until_healthy(port, server, folder):
    def is_healthy():
        assert server.poll() is None, (folder / "server.log").read_text()
        try:
            urlopen(f"http://127.0.0.1:{port}/healthz", timeout=30).close()
        except OSError:
            return False
        return True

    wait_until(is_healthy)
    return f"http://127.0.0.1:{port}"


def wait_until(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"{condition} never held"
        time.sleep(0.05)
    return value
