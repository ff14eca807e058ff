"""The ways to find concepts. Web processes read this module, so it imports none of them."""

from dataclasses import dataclass
from importlib.util import find_spec

from textbook.errors import Refusal

DEFAULT = "face"
_PKE = ("pke", "HanTa")


@dataclass(frozen=True, slots=True)
class Method:
    name: str
    label: str  # in plain words, for a menu
    needs: tuple[str, ...] = ()  # modules from the `research` extra

    @property
    def available(self) -> bool:
        return all(find_spec(module) for module in self.needs)


METHODS = {
    method.name: method
    for method in (
        Method("face", "Learned from authors' glossaries (recommended)"),
        Method(
            "title-mmr",
            "Closest in meaning to the section and its title (downloads a 23 MB model)",
            ("onnxruntime", "tokenizers", "huggingface_hub"),
        ),
        Method("topicrank", "TopicRank: one phrase for each main topic", _PKE),
        Method("textrank", "TextRank: phrases of well-connected words", _PKE),
        Method("multipartite", "MultipartiteRank: main topics, early phrases first", _PKE),
        Method("yake", "YAKE: phrases that stand out by position and context", _PKE),
        Method("tfidf", "TF-IDF: frequent in the section, rare in the book", _PKE),
    )
}


def require_method(name: str) -> Method:
    """The method of that name, or a refusal that says what to do."""
    if name not in METHODS:
        raise Refusal(f"There is no concept method “{name}”. Choose from {', '.join(METHODS)}.")
    if not METHODS[name].available:
        raise Refusal(
            f"The method “{name}” needs the research extra. "
            "Install it from Reread's folder with: pip install '.[research]'"
        )
    return METHODS[name]
