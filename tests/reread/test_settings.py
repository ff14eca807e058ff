import subprocess
import sys

from tests.site import REREAD, environment


def test_the_deployment_check_is_clean_behind_tls(tmp_path):
    variables = environment(tmp_path) | {"REREAD_URL": "https://reread.example.org"}
    command = [REREAD, "check", "--deploy", "--fail-level", "WARNING"]
    done = subprocess.run(command, env=variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_a_web_process_loads_no_model_library(tmp_path):
    code = "import sys, reread.wsgi, reread.urls; print(*sys.modules)"
    command = [sys.executable, "-c", code]
    done = subprocess.run(command, env=environment(tmp_path), capture_output=True, text=True)
    assert "frontend.rest.urls" in done.stdout.split()
    assert not {"numpy", "scipy", "sklearn", "pandas"} & set(done.stdout.split())
