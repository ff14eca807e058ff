import pytest

from tests.textbook.concepts.books import book, names, section
from textbook.concepts.annotate import annotate
from textbook.concepts.embeddings import MODEL
from textbook.concepts.extractors import extract
from textbook.concepts.methods import METHODS
from textbook.errors import Refusal

TEXT = (
    "An inverted index is a map from terms to documents. The inverted index is built once. "
    "A query is answered from the inverted index. The weather was fine on that day."
)


def require(method):
    if not METHODS[method].available:
        pytest.skip("the research extra is not installed")
    if method == "title-mmr":
        from huggingface_hub import try_to_load_from_cache

        if not isinstance(try_to_load_from_cache(MODEL, "onnx/model_quantized.onnx"), str):
            pytest.skip(f"{MODEL} is not downloaded")


@pytest.mark.parametrize("method", METHODS)
def test_each_method_ranks_the_topic_high_and_copes_with_empty_sections(method):
    require(method)
    sections = section("a", TEXT, title="Indexes"), section("b", ""), section("c", "It is so.")
    found = extract(book(*sections), method, top=5)
    phrases, weights = zip(*found["a"], strict=True)
    assert any(phrase.endswith("index") for phrase in phrases[:3])
    assert list(weights) == sorted(weights, reverse=True)
    assert 0 < weights[-1] <= weights[0] <= 1
    assert found["b"] == found["c"] == []


@pytest.mark.parametrize("method", ["topicrank", "textrank", "title-mmr"])
def test_another_methods_phrases_become_the_concepts(method):
    require(method)
    assert "weather" in names(annotate(book(section("a", TEXT)), method))


def test_an_unknown_method_is_refused():
    with pytest.raises(Refusal, match="Choose from face"):
        annotate(book(), "magic")
