from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from textbook.errors import Refusal


class RereadCommand(BaseCommand):
    """Results go to stdout and progress to stderr; a refusal is one line and a non-zero exit."""

    requires_system_checks = []
    suppressed_base_arguments = {
        "--version",
        "--verbosity",
        "--settings",
        "--pythonpath",
        "--traceback",
        "--no-color",
        "--force-color",
    }
    _bar: Any = None

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(refusal) from refusal
        except OSError as error:
            message = f"{error.filename}: {error.strerror}." if error.filename else error
            raise CommandError(message) from error
        finally:
            if self._bar is not None:
                self._bar.close()

    def progress(self, step: str, done: float) -> None:
        """A `Progress` that draws a bar where stderr is a terminal."""
        if self._bar is None:
            layout = "{desc} {bar:30} {percentage:3.0f}%"
            self._bar = tqdm(total=1.0, bar_format=layout, leave=False, disable=None)
        self._bar.set_description_str(step, refresh=False)
        self._bar.n = done
        self._bar.refresh()
