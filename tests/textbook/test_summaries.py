from textbook.language import language
from textbook.summaries import summarise

PARAGRAPHS = {
    1: "Have you ever wondered how a cell gets what it needs from the world around it?",
    2: "The weather that spring was mild, and the laboratory windows stood open. "
    "Diffusion is the drift of particles from a crowded place to an emptier one.",
    3: "It is a kind of diffusion that matters more than any other kind of diffusion does.",
    4: "Many textbooks print a long list of historical experiments at about the same point.",
    5: "Osmosis is the movement of water across a membrane toward the saltier side.",
    6: "Active transport refers to the pumping of molecules against their natural drift.",
}


def test_a_summary_covers_the_concepts_in_sentences_that_stand_alone():
    weights = {"diffusion": 1, "osmosis": 0.8, "active transport": 0.8}
    mentions = [
        (key, passage, start, start + len(key))
        for key in weights
        for passage, text in PARAGRAPHS.items()
        if (start := text.lower().find(key)) >= 0
    ]
    summary = summarise("Moving things", PARAGRAPHS, weights, mentions, language("en"))
    assert [sentence.text.split()[0] for sentence in summary] == ["Diffusion", "Osmosis", "Active"]


def test_a_section_without_prose_has_no_summary():
    assert summarise("", {1: "", 2: "42"}, {}, [], language("en")) == []
