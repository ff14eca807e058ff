"""The sheet that instructors download and fill in: one example of each kind of question."""

_HEADER = ["type", "question", *"ABCD", "answer", "tolerance", "explanation", "section", "id"]
_EXAMPLES = [
    ("choice", "Which planet is nearest the Sun?", ["Venus", "Mercury", "Mars", "Earth"], "B", ""),
    ("multiple", "Which planets have rings?", ["Saturn", "Mars", "Uranus", "Venus"], "A, C", ""),
    ("true/false", "The Moon makes its own light.", [], "false", ""),
    ("short", "Our galaxy is called _____.", [], "the Milky Way | Milky Way", ""),
    ("numeric", r"What is \(g\) on Earth, in \(m/s^2\)?", [], "9.8", "0.1"),
    ("matching", "Match each moon to its planet.", ["Io -> Jupiter", "Titan -> Saturn"], "", ""),
    ("ordering", "Order these from smallest to largest.", ["Moon", "Earth", "Sun"], "", ""),
    ("open", "Why does Earth have seasons?", [], "Its axis is tilted against its orbit.", ""),
]
_EXPLANATIONS = {"true/false": "It reflects the light of the Sun."}


def template_rows() -> tuple[list[str], list[list[str]]]:
    """The header and the rows, as `write_csv` and `write_xlsx` take them."""
    return list(_HEADER), [
        [
            kind,
            text,
            *[*options, "", "", "", ""][:4],
            answer,
            margin,
            _EXPLANATIONS.get(kind, ""),
            "",
            f"astronomy-{number}",
        ]
        for number, (kind, text, options, answer, margin) in enumerate(_EXAMPLES, 1)
    ]
