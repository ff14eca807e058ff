"""A phrase's normal form. Inflections and spellings meet in it; different words do not."""

import re
import unicodedata
from functools import lru_cache

from textbook.language import WORD, Language

LONGEST_KEY = 200

# A sign belongs to its word in "B+ tree" and "Rh- blood", but not in "B- and T-cells" or "a+b".
_PLUS = r"[A-Za-z][A-Za-z\d²³]{0,7}+[+⁺](?![\w+])|[A-Z]\+(?=[a-z]{3})"
_MINUS = (
    r"(?:[A-Za-z]{1,4}[\d²³]{1,3}|[A-Za-z]{1,2}|[A-Z]{3})[-−⁻]"
    r"(?![\w>-]|,? (?:and|or|to|und|oder) \w+-\w)"
)
# So does the dot of a file's ending: "*.socket" and ".socket" are no "socket".
_DOTTED = r"""(?<![^\s("“”„«'‘`])\*?\.[a-z]{2,}+(?!\w)"""
SIGNED_WORD = re.compile(
    rf"(?=\w{{1,8}}+[-+−⁺⁻])(?:{_PLUS}|{_MINUS})|{WORD.pattern}|(?=[*.]){_DOTTED}"
)

_ACRONYM = re.compile(r"([A-Z]{2,5})(?:['’]?s)?")
_ACCENTS = re.compile("[\u0300-\u036f]")
# English and these are not stemmed, for a stemmer makes one word of "positive" and "positivism",
# and of "universo" and "universidad".
_PLURAL_S = (r"(?<=...)s?(?:es?|x)?$", "")
_STRESS = (r"[\u0300-\u0302\u0308]", "")  # it moves in a plural; a tilde or cedilla does not
_ROMANCE = {  # rules to apply in turn, to a word whose accents stand apart from their letters
    "ca": (_STRESS, _PLURAL_S),
    "es": (_STRESS, _PLURAL_S, (r"(?<=..)z$", "c")),
    "fr": (
        (r"(?<=^.)[\u0300-\u0302]", ""),  # capitals often go without
        (r"(?<=.[^e])aux?$", "al"),
        _PLURAL_S,
    ),
    "it": (
        (r"(?<=[cg])h(?=[ei]$)", ""),
        (r"^(art|bas|chiav|class|fas|gen|legg|nav|part|ret)e$", r"\1i"),
        (r"(?<=.)(ion|or|al|il|nt|ar|tric|dic|em|mm|ist)[ae]$", r"\1i"),
        (r"(?<=...)e$", "a"),
        (r"(?<=...)i?[io]$", "o"),
    ),
    "pt": (
        _STRESS,
        (r"(?:o|(?<!^m)a)\u0303es$", "a\u0303o"),
        (r"(?<=..[aeou])is$", "l"),
        (r"(?<=..)ns$", "m"),
        _PLURAL_S,
    ),
}
_IRREGULAR = dict(
    pair.split(":")
    for pair in """
    analyses:analysis apices:apex appendices:appendix axes:axis bacilli:bacillus
    bacteria:bacterium biases:bias calories:calorie children:child cilia:cilium cocci:coccus
    cookies:cookie corpora:corpus cortices:cortex crises:crisis criteria:criterion
    curricula:curriculum diagnoses:diagnosis feet:foot flagella:flagellum foci:focus fungi:fungus
    ganglia:ganglion gases:gas genera:genus gyri:gyrus halves:half indices:index lenses:lens
    lives:life loci:locus matrices:matrix maxima:maximum men:man mice:mouse minima:minimum
    mitochondria:mitochondrion movies:movie nuclei:nucleus ova:ovum phenomena:phenomenon
    pili:pilus quanta:quantum radii:radius schemata:schema spectra:spectrum stimuli:stimulus
    strata:stratum sulci:sulcus taxa:taxon teeth:tooth vertices:vertex villi:villus women:woman
    calves:calf hooves:hoof knives:knife leaves:leaf loaves:loaf scarves:scarf selves:self
    shelves:shelf thieves:thief wives:wife wolves:wolf
    emphases:emphasis metastases:metastasis oases:oasis paralyses:paralysis synopses:synopsis
    testes:testis
    bias:bias diabetes:diabetes goods:goods lens:lens news:news series:series species:species
    mores:mores economics:economics ethics:ethics genetics:genetics mechanics:mechanics
    physics:physics politics:politics semantics:semantics statistics:statistics
    """.split()  # noqa: SIM905
)
_PLURALS = (
    (re.compile(r"(?<=..)ies$"), "y"),
    (re.compile(r"(?<=the)ses$|(?<=[^aeiou]{2}o)ses$(?<!closes)"), "sis"),
    (re.compile(r"(cyt|mei|mit|myc|neur|scler|sten|symbi|zoon)oses$"), r"\1osis"),
    (re.compile(r"(?:(?<=ss|sh|zz)|(?<=x)|(?<=ch)(?<![^eo]ach|nich)|(?<=[^aeofb]us))es$"), ""),
    (re.compile(r"(?<=..[^siu])s$"), ""),
    (re.compile(r"(?<=...a)e$"), ""),
)
_BRITISH = (
    (re.compile(r"(?<=...)(?<!cont)our(?=$|al|is|hood|ed)"), "or"),
    (
        re.compile(
            r"(?<=...[iy])s(?=e$|ed$|er$|ing$|ation)(?<!pris|rcis|ecis|omis|rvis|evis|rwis|rtis)"
        ),
        "z",
    ),
    (re.compile(r"(?<=..[tb])re$"), "er"),
    (re.compile(r"(?<=dg)e(?=ment)"), ""),
    (re.compile(r"(?<=h)ae(?=m)|(?<=an)ae|(?<=^f)oe(?=t)|^oe"), "e"),
)


def concept_key(phrase: str, language: Language) -> str:
    """The phrase's words in normal form, parted by spaces."""
    words = SIGNED_WORD.findall(phrase.lower() if phrase.isupper() and " " in phrase else phrase)
    key = " ".join(fold(word, language) for word in words) or " ".join(phrase.split())
    return key[:LONGEST_KEY].rstrip()


@lru_cache(maxsize=100_000)
def fold(word: str, language: Language) -> str:
    """A word's normal form. Acronyms keep their capitals: "AIDS" is not "aid"."""
    if acronym := _ACRONYM.fullmatch(word):
        return acronym[1]
    if word.startswith((".", "*.")):
        return word.removeprefix("*")
    word = unicodedata.normalize("NFKC", word).lower().replace("’", "'").replace("−", "-")
    if language.code in _ROMANCE:
        word = unicodedata.normalize("NFD", word)
        for pattern, plain in _ROMANCE[language.code]:
            word = re.sub(pattern, plain, word) or word
        return unicodedata.normalize("NFC", word)
    if language.code != "en":
        stem = language.stem(word) or word
        # The genitive "Zellkerns" loses only its s, but "Zellkern" loses its "ern".
        return language.stem(stem) if language.code == "de" and word == f"{stem}s" else stem
    if not word.isascii():
        word = _ACCENTS.sub("", unicodedata.normalize("NFD", word)) or word
    word = _singular(word.removesuffix("'s"))
    for ending, american in _BRITISH:
        word = ending.sub(american, word)
    return word


def _singular(word: str) -> str:
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if word.endswith(("s", "ae")):
        for plural, singular in _PLURALS:
            if plural.search(word):
                return plural.sub(singular, word)
    return word
