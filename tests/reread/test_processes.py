import os
import signal
from importlib.metadata import version

import psutil
import pytest

from tests.site import REREAD, environment, free_port, run_reread, wait_until, wait_until_healthy


@pytest.fixture(autouse=True)
def _not_under_nohup():
    before = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    yield
    signal.signal(signal.SIGHUP, before)


def test_closing_the_terminal_stops_the_whole_site_without_a_word(tmp_path):
    port, log = free_port(), tmp_path / "server.log"
    variables = environment(tmp_path) | {"REDIS_URL": ""}
    command = [REREAD, "serve", "--port", str(port)]
    with log.open("w") as file:
        site = psutil.Popen(command, env=variables, stdout=file, stderr=file, process_group=0)
    try:
        wait_until_healthy(port, site, tmp_path)
        wait_until((tmp_path / "queue.sqlite3").exists)
        children, greeting = site.children(), log.read_text()
    finally:
        os.killpg(site.pid, signal.SIGHUP)
    assert site.wait(30) == 0
    assert [child.is_running() for child in children] == [False] * 3
    assert log.read_text() == greeting


def test_the_version_is_rereads_own(tmp_path):
    assert run_reread(tmp_path, "--version").stdout.strip() == version("reread")
