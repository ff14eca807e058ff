import pytest
from hypothesis import given
from hypothesis import strategies as st

from textbook.language import guess_language, language


@pytest.mark.parametrize(("tag", "code"), [("en-GB", "en"), (" DE_at", "de"), ("", "en")])
def test_a_tag_names_its_language_however_it_is_written(tag, code):
    assert language(tag).code == code


def test_words_keep_their_signs():
    words = language("en").words("C++ and C# aren’t in Broca’s peer-to-peer pH.")
    assert words == ["c++", "and", "c#", "aren't", "in", "broca's", "peer", "to", "peer", "ph"]


@pytest.mark.parametrize(
    ("tag", "text", "stems"),
    [
        ("en", "The indexes of a computer", ["index", "comput"]),
        ("de", "Die Zellen und die Zelle", ["zell", "zell"]),
        ("es", "Los gatos y el gato", ["gat", "gat"]),
        ("sw", "Seli za mwili", ["seli", "za", "mwili"]),
        ("zh", "细胞", ["细", "胞"]),
    ],
)
def test_stems_and_stop_words_follow_the_language(tag, text, stems):
    assert language(tag).stems(text) == stems


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. B. F. Skinner saw 3.5 rats (cf. Fig. 2).", "Why?"],
        ["She said “Stop.”", "He did, e.g. at noon."],
    ],
)
def test_sentences_do_not_end_at_abbreviations(sentences):
    assert language("en").sentences(" ".join(sentences)) == sentences


@given(st.text(st.sampled_from("aB .!?\n”)。3")))
def test_sentences_lose_nothing_but_space(text):
    assert "".join("".join(language("en").sentences(text)).split()) == "".join(text.split())


@pytest.mark.parametrize(
    ("text", "tag"),
    [
        ("The cell is the unit of life, and it has a wall. ", "en"),
        ("Die Zelle ist die Einheit des Lebens, und sie hat eine Wand. ", "de"),
        ("La célula es la unidad de la vida, y tiene una pared que lo protege. ", "es"),
        ("", "en"),
    ],
)
def test_a_texts_language_is_guessed(text, tag):
    assert guess_language(text * 5) == tag
