import pytest
from hypothesis import given
from hypothesis import strategies as st

from textbook.generation.languages.english import ENGLISH
from textbook.generation.rules import BLANK, Strength
from textbook.generation.statements import LONGEST, read_entry, read_sentence

DEFINITION = "____ is the drift of particles to an emptier place."


@pytest.mark.parametrize(
    "sentence",
    [
        DEFINITION,
        "However, ____ is the drift of particles to an emptier place (Fick, 1855).",
        "____ (DF) is the drift of particles to an emptier place (Figure 2).",
        "____, also called spreading, is the drift of particles to an emptier place.",
        "____, on the other hand, is the drift of particles to an emptier place [3].",
        "Pumps cost energy; ____ is the drift of particles to an emptier place.",
        "They cross it by ____, which is the drift of particles to an emptier place.",
    ],
)
def test_a_definition_is_trimmed_until_it_stands_alone(sentence):
    found = read_sentence(sentence, "", ENGLISH)
    assert found == (Strength.DEFINES, DEFINITION, "the drift of particles to an emptier place")


@pytest.mark.parametrize(
    "sentence",
    [
        "____ is the reverse of this kind of movement across a membrane.",
        "____ is the process that Figure 3 shows for small molecules.",
        "____ is an important part of the life of every cell.",
        "____ is also a process that cells use to take in oxygen.",
        "____ and osmosis are the ways in which cells take in water.",
        "____ is the ratio of d = x^2 to the time that has passed.",
        "____ is a word for ____ in textbooks on the living cell.",
        "Is ____ the drift of particles to an emptier place?",
        "In 1855 a young physiologist used an approach called ____.",
        "This is called ____.",
    ],
)
def test_a_sentence_that_needs_its_context_or_says_little_is_no_clue(sentence):
    assert read_sentence(sentence, "It goes on and on.", ENGLISH) is None


def test_a_sentence_that_only_gives_a_name_brings_along_what_it_names():
    found = read_sentence("This is called ____.", "Particles drift to emptier places. ", ENGLISH)
    assert found.text == "Particles drift to emptier places. This is called ____."


def test_a_glossary_entry_must_do_more_than_spell_out_or_point_away():
    entry = ["Local Area Network.", "A network within one building."]
    assert read_entry(entry, ["LAN"]).text == "A network within one building"
    assert read_entry(["see diffusion"], ["spreading"]) is None


@given(
    st.lists(st.sampled_from([*DEFINITION.split()[1:], *'(),;:.“”"', "called", "which", "or"])),
    st.text(max_size=30),
)
def test_any_clue_has_exactly_one_blank(words, previous):
    found = read_sentence(f"The {BLANK} is {' '.join(words)} end.", previous, ENGLISH)
    assert found is None or (found.text.count(BLANK) == 1 and len(found.text) <= LONGEST + 2)
