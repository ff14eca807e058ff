"""The arguments that several offline commands take."""

from argparse import ArgumentParser
from pathlib import Path

SOURCE = "an experiment folder, or a book; PATH#SLUG picks one book of an OpenStax repository"


def add_source(parser: ArgumentParser) -> None:
    parser.add_argument("source", type=Path, metavar="SOURCE", help=SOURCE)


def add_sources(parser: ArgumentParser, meaning: str = SOURCE) -> None:
    parser.add_argument("sources", nargs="+", type=Path, metavar="SOURCE", help=meaning)


def add_kc_model(parser: ArgumentParser) -> None:
    parser.add_argument("--kc-model", metavar="NAME", help="the DataShop KC model to trace by")
    parser.add_argument("--kc-file", type=Path, metavar="FILE", help="a DataShop KC-model export")
