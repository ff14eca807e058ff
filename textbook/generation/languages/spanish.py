"""Only the plainest definitions."""

from textbook.generation.rules import BLANK, Rules, Strength, any_of, either

_IT = rf'(?:(?:el|la|los|las|una?) )?[“"«]?{BLANK}[”"»]?'
_IS = any_of("es una? | es el | es la | son l[oa]s | se define como | se refiere a | consiste en")
_IS_CALLED = any_of("se llaman? | se denominan? | se conocen? como")
_OPENS_ON_OTHERS = any_of("pero | y | así | sin embargo | por | además | entonces | sus? | se")
_POINTS_AWAY = any_of(
    """est[aeo]s? | es[aeo]s? | ell[oa]s? | dich[oa]s? | otr[oa] | también | figura | tabla
    | capítulo | anterior | siguiente | aquí | ejemplo"""
)

SPANISH = Rules(
    shapes=((Strength.DEFINES, either(rf"^{_IT} {_IS} ", rf"^.{{40,}} {_IS_CALLED} {_IT}\.$")),),
    leans=either(rf"^{_OPENS_ON_OTHERS}\b", rf"\b{_POINTS_AWAY}\b"),
    alias=either(r"\W*(?:o|también \w+(?: como)?)\W+"),
    kind_of=either(r"\W*\(", r" (?:es una?|como(?: el| la)?) "),
    articles=dict.fromkeys(("el", "un", "del", "al"), "el")
    | dict.fromkeys(("la", "una"), "la")
    | {"los": "los", "las": "las"},
    bare_after=frozenset(("de", "en", "como", "llama", "denomina")),
    ask_term="¿Qué término corresponde a esta descripción? «{}»",
    ask_meaning="¿Qué describe «{}»?",
    ask_pairs="Relaciona cada descripción con su término.",
)
