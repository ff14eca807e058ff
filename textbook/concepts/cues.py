"""The small words that show where a noun phrase stands and where a text defines it."""

from textbook.language import Language

_CUES = {
    "en": {
        "definite": "the",
        "indefinite": "a an",
        "determiner": "this these those their its his her our your my each some any such no",
        "copula": "is are was were",
        "naming": "called termed named known referred dubbed call calls term terms concept coined",
        "as": "as",
        "defining": "refers refer means describes involves occurs denotes defined states holds "
        "measures consists focuses",
        "of": "of",
        "and": "and",
        "or": "or",
        "relative": "which that who when where whereby",
        "preposition": "in on at by for with from into through about between during",
        "before verb": "to can may will would could should must might not we they you it he she",
        "auxiliary": "can may will would could should must might has have had does do",
        "particle": "away back ahead apart aside forth together",
        "degree": "very more most less too so quite be been being",
        "number": "two three four five six seven eight nine ten eleven twelve twenty thirty forty "
        "fifty sixty seventy eighty ninety hundred thousand million billion half",
    },
    "de": {
        "definite": "der die das den dem des im am zum zur vom beim",
        "indefinite": "ein eine einen einem einer eines",
        "determiner": "diese dieser dieses diesen seine ihre jede jeder kein keine",
        "copula": "ist sind war waren",
        "naming": "sogenannte sogenannten sogenannter genannte genannten man begriff",
        "as": "als",
        "defining": "bezeichnet beschreibt bedeutet genannt heißt versteht definiert",
        "of": "von",
        "and": "und",
        "or": "oder",
        "relative": "welche welcher dass wenn wo",
        "preposition": "in an auf bei für mit aus durch über zwischen nach",
        "before verb": "zu nicht wir sie es er",
        "auxiliary": "kann können wird werden wurde wurden hat haben muss",
        "degree": "sehr mehr so",
    },
    "es": {
        "definite": "el la los las al",
        "indefinite": "un una unos unas",
        "determiner": "este esta estos estas ese esa su sus cada",
        "copula": "es son era eran fue",
        "naming": "llamado llamada llamados llamadas llama llaman denominado denominada "
        "denominados denomina conocido conocida conoce término concepto",
        "as": "como",
        "defining": "refiere significa describe consiste define",
        "of": "de del",
        "and": "y e",
        "or": "o u",
        "relative": "que cual quien cuando donde",
        "preposition": "a en por para con desde entre sobre durante",
        "before verb": "se no le les puede pueden debe ha han",
        "auxiliary": "se puede pueden debe ha han está están",
        "degree": "muy más menos tan ser sido",
    },
    "fr": {
        "definite": "le la les l au aux",
        "indefinite": "un une",
        "determiner": "ce cet cette ces son sa ses leur leurs chaque",
        "copula": "est sont était étaient",
        "naming": "appelé appelée appelés appelées appelle nommé nommée terme notion",
        "as": "comme",
        "defining": "désigne signifie décrit consiste définit",
        "of": "de du des d",
        "and": "et",
        "or": "ou",
        "relative": "qui que dont où quand",
        "preposition": "à en dans par pour avec sur entre",
        "before verb": "se ne on il elle ils nous peut doit",
        "auxiliary": "peut peuvent doit a ont",
        "degree": "très plus moins être été",
    },
}
_LINKS = {
    "en": "of the and or to in for on",
    "de": "der des von",
    "es": "de del la",
    "fr": "de du des d l la à",
}


def cues(language: Language, *kinds: str) -> list[str]:
    """The language's words of these kinds; none where the language has no list."""
    listed = _CUES.get(language.code, {})
    return [word for kind in kinds for word in listed.get(kind, "").split()]


def links(language: Language) -> list[str]:
    """The stop words that may stand inside a concept, as in "law of effect"."""
    return _LINKS.get(language.code, "").split()
