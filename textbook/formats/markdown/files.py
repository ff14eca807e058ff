"""A page's Markdown and settings: from a text file or a notebook, with its includes."""

import json
import re
from typing import Any

import yaml

from textbook.errors import Refusal
from textbook.formats import limits
from textbook.formats.markdown.context import Context
from textbook.formats.parsing import is_text
from textbook.formats.source import Source

SUFFIXES = (".md", ".markdown", ".qmd", ".rmd", ".ipynb")
FRONT_MATTER = re.compile(
    r"\s*---[ \t]*\n(?=\s*(?:#.*\n\s*)?[\w-]+ ?:)(.*?\n)(?:---|\.\.\.)[ \t]*(?:\n|$)", re.S
)
INCLUDE = re.compile(
    r"(?<!\\)\{\{(?:#(?:rustdoc_include|include|playground)|< include) +([^\s{}>]+)[^{}\n]*\}\}"
)


class _Loader(yaml.BaseLoader):
    def compose_node(self, parent: Any, index: Any) -> Any:
        if self.check_event(yaml.AliasEvent):  # aliases can multiply without end
            self.get_event()
            return yaml.ScalarNode("", "")
        return super().compose_node(parent, index)


def is_prose(source: Source, name: str) -> bool:
    """Whether a lone file is Markdown. Other text under another name needs a heading to be."""
    start = source.head(name)
    heading = rb"(?:^|\r)[\x80-\xff]{0,3}(?:#{1,3} \S|={3,}\s*$)"  # after any byte order mark
    return is_text(start) and bool(
        name.lower().endswith(SUFFIXES) or re.search(heading, start.replace(b"\0", b""), re.M)
    )


def load_page(name: str, context: Context) -> tuple[dict, str]:
    """The settings, and the text with blank lines in their place."""
    text = context.source.text(name)
    if name.lower().endswith(".ipynb"):
        text = _notebook(text, name)
    about: dict = {}
    if front := FRONT_MATTER.match(text):
        about = _settings(front[1], name)
        text = "\n" * front[0].count("\n") + text[front.end() :]
    return about, _included(text, name, context, 0)


def load_yaml(text: str, name: str) -> dict:
    """Every value is a string, so that the language `no` stays Norwegian."""
    try:
        settings = yaml.load(text, _Loader)
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        raise Refusal(
            f"{name}, line {mark.line + 1 if mark else 1}: the YAML is broken."
        ) from error
    return (
        {key.lower(): value for key, value in settings.items()}
        if isinstance(settings, dict)
        else {}
    )


def _settings(text: str, name: str) -> dict:
    try:
        return load_yaml(text, name)
    except Refusal:  # most often a colon in an unquoted title
        lines = re.findall(r"^([\w-]+) ?:(.*)", text, re.M)
        return {key.lower(): value.strip().strip("\"'") for key, value in lines}


def _included(text: str, name: str, context: Context, depth: int) -> str:
    def content(include: re.Match[str]) -> str:
        path, _, part = include[1].partition(":")
        file = context.source.resolve(name, path)
        if not file:
            context.line = text.count("\n", 0, include.start()) + 1
            context.skip(f"The included file {path} is not in the upload.")
            return ""
        context.counts["includes"] += 1
        if depth >= limits.INCLUDES or context.counts["includes"] > limits.FILES:
            raise Refusal(f"{name} includes itself, or files more than {limits.INCLUDES} deep.")
        return _included(_excerpt(context.source.text(file), part), file, context, depth + 1)

    return INCLUDE.sub(content, text)


def _excerpt(text: str, part: str) -> str:
    """mdBook picks lines as `2`, `2:10`, `:10` or by the name of an anchor."""
    lines = text.splitlines()
    if numbers := re.fullmatch(r"(\d{0,9})(:?)(\d{0,9})", part):
        last = numbers[3] if numbers[2] else numbers[1]
        lines = lines[int(numbers[1] or 1) - 1 : int(last) if last else None]
    else:
        mark = re.compile(rf"ANCHOR(_END)?:\s*{re.escape(part)}\b")
        ends = [number for number, line in enumerate(lines) if mark.search(line)]
        lines = lines[ends[0] : ends[-1]] if ends else []
    return "\n".join(line for line in lines if not re.search(r"ANCHOR(_END)?:", line))


def _notebook(text: str, name: str) -> str:
    try:
        return "\n\n".join(part for cell in json.loads(text)["cells"] for part in _cell(cell))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise Refusal(f"{name} is not a Jupyter notebook that can be read.") from error


def _cell(cell: dict[str, Any]) -> list[str]:
    text, tags = "".join(cell["source"]), set(cell.get("metadata", {}).get("tags", ()))
    if "remove-cell" in tags:
        return []
    if cell["cell_type"] != "code":
        return [text]
    parts = [] if tags & {"remove-input", "hide-input"} else [f"~~~~~~\n{text}\n~~~~~~"]
    for output in () if "remove-output" in tags else cell.get("outputs", ()):
        data = output.get("data", {})
        if picture := data.get("image/png") or data.get("image/jpeg"):
            parts.append(f'<img src="data:;base64,{"".join("".join(picture).split())}" alt="">')
        elif printed := "".join(output.get("text") or data.get("text/plain", "")):
            parts.append(f"~~~~~~\n{printed.rstrip()}\n~~~~~~")
    return parts
