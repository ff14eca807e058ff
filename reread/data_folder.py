"""The folder that holds all state. It is made on first use, not on import."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

SERVING = "serving"  # a file that is there while a web server runs on the folder


def locate_data_folder(default_name: str = "reread") -> Path:
    chosen = os.environ.get("REREAD_DATA_DIR")
    return Path(chosen).expanduser().resolve() if chosen else user_data_path(default_name, False)


def load_secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    if not path.exists():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.link(draft.name, path)  # of two processes that start at once, one key wins
    return path.read_text().strip()


def store_secret_key(folder: Path, key: str) -> None:
    (folder / "secret-key").touch(mode=0o600)
    (folder / "secret-key").write_text(key)
