"""Creative Commons licences, from their address to their short name and back."""

import re

ADDRESS = re.compile(r"creativecommons\.org/licenses/(by[a-z-]*)/(\d\.\d)")
NAME = re.compile(r"CC[ -](BY(?:-(?:NC|SA|ND))*)[ -](\d\.\d)", re.I)


def licence_name(url: str) -> str:
    found = ADDRESS.search(url)
    return f"CC {found[1].upper()} {found[2]}" if found else ""


def licence_url(name: str) -> str:
    found = NAME.search(name)
    return f"https://creativecommons.org/licenses/{found[1].lower()}/{found[2]}/" if found else ""
