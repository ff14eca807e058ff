"""A tiny model-written book with a fixed annotation, and the same as an experiment folder."""

from textbook.concepts.data import AnnotatedBook, Annotation, Concept
from textbook.formats.data import Book, Chapter, Option, Passage, Question, Section, Term
from textbook.formats.tables.writing import write_csv

TEXTS = {
    "yeast": [
        "Bakers have relied on living things for thousands of years.",
        "Yeast is a fungus that turns sugar into gas. It works fastest in a warm kitchen.",
    ],
    "gluten": [
        "Wheat flour holds two proteins. Gluten is the stretchy web that they form in water.",
        "Kneading lines up the strands of gluten and makes them strong.",
    ],
    "rising": [
        "A dough needs time and patience before it is shaped.",
        "Proofing is the rest in which a loaf doubles, as gas from yeast is trapped. Cover it.",
    ],
    "baking": [
        "Steam in the oven keeps the crust soft while the loaf springs.",
        "Caramel is browned sugar. The crust owes its colour to it.",
    ],
    "keeping": ["Bread goes stale as its starch hardens. A freezer halts staling for months."],
}
CONCEPTS = {
    "yeast": Concept("yeast", "yeast", "yeast", "2"),
    "gluten": Concept("gluten", "gluten", "gluten", "1"),
    "proofing": Concept("proofing", "proofing", "rising", "2"),
    "caramel": Concept("caramel", "caramel", "baking", "2"),
    "staling": Concept("staling", "staling", "keeping", "1"),
}
# The stem, the right answer, the wrong ones, the section and the concepts needed.
QUESTIONS = {
    "fungus": ("Which fungus turns sugar into gas?", "yeast", ["gluten"], "yeast", ["yeast"]),
    "warm": ("Yeast works fastest where it is ___.", "warm", ["cold"], "yeast", ["yeast"]),
    "web": ("What stretchy web do proteins form?", "gluten", ["caramel"], "gluten", ["gluten"]),
    "rest": (
        "The rest in which yeast makes a loaf double is ___.",
        "proofing",
        ["gluten", "staling"],
        "rising",
        ["proofing", "yeast"],
    ),
    "colour": ("What gives the crust its colour?", "caramel", ["steam"], "baking", ["caramel"]),
}


def section(key, paragraphs):
    passages = [Passage(str(n), "paragraph", "", text) for n, text in enumerate(paragraphs, 1)]
    terms = [Term(concept.name) for concept in CONCEPTS.values() if concept.section == key]
    return Section(key, key.title(), passages, terms)


def bread():
    questions = [
        Question(key, "choice", "", text, (Option(right, weight=1), *map(Option, wrong)), "", home)
        for key, (text, right, wrong, home, _) in QUESTIONS.items()
    ]
    preface = section("preface", ["Which fungus turns sugar into gas? Read on about yeast."])
    chapters = [
        Chapter("Preface", "front", [preface]),
        Chapter("Bread", sections=[section(*item) for item in TEXTS.items()]),
    ]
    annotation = Annotation(
        dict(CONCEPTS),
        questions={key: dict.fromkeys(row[4], 1.0) for key, row in QUESTIONS.items()},
        options={
            q.key: [[o.text] if o.text in CONCEPTS else [] for o in q.options] for q in questions
        },
        prerequisites={"keeping": ["baking"]},
    )
    return AnnotatedBook(Book("bread", "Bread", chapters, questions), annotation)


RESPONSES = [
    ("r1", "ada", "fungus", 0),
    ("r2", "ada", "warm", 0),
    ("r3", "ada", "rest", 0),
    ("r4", "ada", "colour", 1),
    ("r5", "bo", "fungus", 1),
    ("r6", "bo", "warm", 1),
    ("r7", "bo", "rest", 0),
]


def write_folder(folder, responses=RESPONSES):
    tables = {
        "sections": (
            ["section", "title", "text"],
            [(key, key.title(), "\n\n".join(text)) for key, text in TEXTS.items()],
        ),
        "questions": (
            ["question", "text", "answer", "distractors", "section"],
            [
                (k, t, right, " | ".join(wrong), s)
                for k, (t, right, wrong, s, _) in QUESTIONS.items()
            ],
        ),
        "responses": (["response", "student", "question", "correct"], responses),
        "gold/concepts": (["item_id", "concept"], [(c.section, c.name) for c in CONCEPTS.values()]),
    }
    (folder / "gold").mkdir(parents=True)
    for name, (header, rows) in tables.items():
        (folder / f"{name}.csv").write_text(write_csv(header, rows), newline="")
    (folder / "gold" / "gaps.qrels").write_text("r1 0 yeast 1\nr3 0 yeast 1\nr7 0 rising 1\n")
    return folder
