"""An author's own LaTeX commands, expanded within bounds."""

import re

from textbook.formats import limits

DEFINITION = re.compile(
    r"\\(?P<by>(?:re)?newcommand|providecommand|DeclareMathOperator|def)\*?\s*"
    r"\{?\s*\\(?P<name>[A-Za-z]+)\s*\}?\s*(?:\[(?P<count>\d)\]|(?P<marks>(?:#\d)*))\s*(?=\{)"
)
COMMAND = re.compile(r"\\([A-Za-z]+|.)", re.S)
TOKEN = re.compile(r"\\[A-Za-z]+|\\.|\S", re.S)
EXPANSIONS = 500  # in one formula; a macro may call itself


class Macros:
    def __init__(self) -> None:
        self._known = {"amp": (0, "&"), "lt": (0, "<"), "gt": (0, ">")}

    def learn(self, latex: str) -> str:
        """Note the definitions, and return the rest."""
        rest, done = [], 0
        while found := DEFINITION.search(latex, done):
            rest.append(latex[done : found.start()])
            body, done = _argument(latex, found.end())
            if found["by"] == "DeclareMathOperator":
                body = rf"\operatorname{{{body}}}"
            count = int(found["count"] or len(found["marks"]) // 2)
            self._known[found["name"]] = (count, body.replace(r"\ensuremath", ""))
        return "".join(rest) + latex[done:]

    def expand(self, latex: str) -> str:
        """The formula as written, if it would grow without end."""
        expanded, done, budget = latex, 0, EXPANSIONS
        while found := COMMAND.search(expanded, done):
            done = found.end()
            if found[1] not in self._known:
                continue
            count, body = self._known[found[1]]
            for number in range(1, count + 1):
                argument, done = _argument(expanded, done)
                body = body.replace(f"#{number}", argument, 20)[: limits.FORMULA_CHARACTERS]
            expanded, done = f"{expanded[: found.start()]} {body} {expanded[done:]}", found.start()
            budget -= 1
            if not budget or len(expanded) > limits.FORMULA_CHARACTERS:
                return latex
        return expanded


def _argument(latex: str, start: int) -> tuple[str, int]:
    """The next token or group in braces, and where it ends."""
    depth = opening = 0
    for token in TOKEN.finditer(latex, start):
        if not depth and token[0] != "{":
            return token[0], token.end()
        opening = opening or token.end()
        depth += {"{": 1, "}": -1}.get(token[0], 0)
        if not depth:
            return latex[opening : token.start()], token.end()
    return "", len(latex)
