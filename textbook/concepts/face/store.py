"""The file of weights: one column for each model, under a note of the books that it has seen."""

import json
import os
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b
from pathlib import Path

import numpy as np

from textbook.concepts.corpus import Corpus
from textbook.concepts.face.model import Weights
from textbook.errors import Refusal

SHIPPED = Path(__file__).with_name("weights.tsv")
_SHINGLE = 12  # words


@dataclass(frozen=True, slots=True)
class Model:
    language: str  # empty for the model that knows no words, and so serves any language
    books: tuple[str, ...]  # that it was trained on
    weights: Weights


@dataclass(frozen=True, slots=True)
class Models:
    fingerprints: dict[str, list[int]]  # by book: a sample of its `shingles`
    models: list[Model]

    def recognise(self, corpus: Corpus) -> set[str]:
        """The training books whose text this is, in any format, whole or in large part."""
        present = shingles(corpus)
        return {
            book
            for book, sample in self.fingerprints.items()
            if (present.searchsorted(sample) < present.searchsorted(sample, "right")).any()
        }

    def choose(self, corpus: Corpus) -> tuple[Model, bool]:
        """The best model that has not seen this text, and whether there was one."""
        seen = self.recognise(corpus)
        fitting = [model for model in self.models if model.language in (corpus.language.code, "")]
        best = max(fitting, key=lambda m: (seen.isdisjoint(m.books), m.language, len(m.books)))
        return best, seen.isdisjoint(best.books)


def shingles(corpus: Corpus) -> np.ndarray:
    """A hash of each run of twelve words, in rising order."""
    digests = b"".join(blake2b(form.encode(), digest_size=8).digest() for form in corpus.forms)
    totals = np.cumsum(np.frombuffer(digests, "<u8")[corpus.form])
    return np.sort((totals[_SHINGLE:] - totals[:-_SHINGLE]) >> np.uint64(20)).astype(np.int64)


def load_models() -> Models:
    """From the file that REREAD_CONCEPT_WEIGHTS names, or else the shipped one."""
    path = Path(os.environ.get("REREAD_CONCEPT_WEIGHTS") or SHIPPED)
    try:
        return _parse(path.read_text("utf-8"))
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise Refusal(f"{path} is not a file of weights from `reread train_concepts`.") from error


def save_models(models: Models, path: Path) -> None:
    columns = [{"language": model.language, "books": model.books} for model in models.models]
    lines = [json.dumps(models.fingerprints, separators=(",", ":")), json.dumps(columns)]
    for name in sorted({name for model in models.models for name in model.weights}):
        cells = [f"{round(m.weights.get(name, 0), 3) or 0:g}" for m in models.models]
        lines.append("\t".join([name, *cells]))
    path.write_text("\n".join(lines) + "\n", "utf-8")


@lru_cache(maxsize=1)
def _parse(text: str) -> Models:
    fingerprints, columns, *lines = text.splitlines()
    names, *cells = zip(*(line.split("\t") for line in lines), strict=True)
    models = [
        Model(
            about["language"],
            tuple(about["books"]),
            dict(zip(names, map(float, values), strict=True)),
        )
        for about, values in zip(json.loads(columns), cells, strict=True)
    ]
    return Models(json.loads(fingerprints), models)
