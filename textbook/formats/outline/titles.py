"""What a title tells: its number, its key, and whether it is a part or front or back matter."""

import re
import unicodedata
from functools import lru_cache

from textbook.formats.data import Matter

# Matched against slugs, in English, German, Spanish, Portuguese and French.
IMPRINT = (
    r"copyright(-\w+)?|credits|printing-history|colophon|imprint|licen[cs]e|licensing"
    r"|about-the-(authors?|translators?|publisher)|impressum|uber-d(en|ie)-autor(in|en)?"
    r"|creditos|derechos-de-autor|direitos-autorais|licen[cz]i?a|lizenz|mentions-legales"
    r"|(sobre|acerca-de)l?-((el|la|los|os?|a)-)?autor(a|es)?|a-propos-de-l-auteur"
)
FRONT = re.compile(
    rf"{IMPRINT}|(preface|foreword|vorwort|geleitwort|prefacio|prologo|avant-propos)(-.*)?"
    r"|cover|title(-page)?|half-title|front-?matter|dedication|epigraph|welcome|abstract"
    r"|((brief|detailed|table-of)-)?contents|list-of-(figures|tables|contributors)"
    r"|acknowledge?ments?|contribut(ors?|ions)(-list)?|(about|how-to-(use|read))-th(is|e)-(text)?book"
    r"|inhalt(sverzeichnis)?|widmung|danksagung|titelseite|uber-dieses-buch"
    r"|(tabla-de-)?contenidos?|indice-general|dedicatoria|agradecimi?entos|portada|capa|sumario"
    r"|sobre-(este|o|el)-li[bv]ro|table-des-matieres|sommaire|dedicace|remerciements|couverture"
)
APPENDIX = re.compile(r"(appendi(x|ces|xes)|anhang|anhange|ap[ep]+ndices?|anexos?|annexes?)(-.*)?")
BACK = re.compile(
    r"((subject|author|general)-)?index|glossary(-of(-\w+)?-terms)?|bibliography|references"
    r"|works-cited|further-reading|(end|foot)?notes|answer-key|afterword|back-?matter|change-?log"
    r"|(answers|solutions)(-to-.*(exercises|questions|problems))?|errata|gnu-free-documentation-.*"
    r"|glossar|literatur(verzeichnis)?|(stichwort|quellen)verzeichnis|(sach)?register|nachwort"
    r"|gloss?ario|bibliografia|referencias(-bibliograficas)?|indice(-(alfabetico|analitico|remissivo))?"
    r"|glossaire|bibliographie|postface|posfacio"
)
PART = re.compile(
    r"(part|unit|teil|parte|partie|unidade?|unite)-(\d+|[ivx]+|one|two|three|four|five|six)(-.*)?"
    r"|(erster|zweiter|dritter|prime[i]?ra|segunda|terce[i]?ra|premiere|deuxieme|troisieme)"
    r"-(teil|parte|partie)(-.*)?|appendi[cx]es"
)
STUDY_AID = re.compile(
    r"([\d-]+|(end-of-)?chapter-(\d+-)?)?(glossary(-of(-\w+)?-terms)?|key-terms"
    r"|((review|study|practice|discussion|conceptual|critical-thinking|self-check|additional)-)?"
    r"(questions|exercises|problems|quiz)(-and-(questions|exercises|problems))?(-for-review)?"
    r"|glossar|gloss?ario|glossaire|(ubungs)?aufgaben|ubungen|(kontroll)?fragen"
    r"|preguntas|ejercicios|perguntas|questoes|exercicios|exercices)(-\d+)*"
)
NUMBER = re.compile(
    r"(?:(?:chapter|section|kapitel|cap[ií]tulo|chapitre)\s+(?:\d+(?:\.\d+)*|[IVX]+)"
    r"|\d{1,2}(?:\.\d{1,2})*)(?:\s*[:)–—-]|\.)?\s+(?=\S)",
    re.I,
)
FEWEST_INITIALS = 8


def slugify(title: str) -> str:
    letters = unicodedata.normalize("NFKD", title.casefold())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.sub(r"[\W_]+", "-", plain)[:60].strip("-")


def matter_of(title: str) -> Matter:
    """By the title alone."""
    slug = slugify(title)
    if FRONT.fullmatch(slug):
        return "front"
    return "back" if BACK.fullmatch(slug) or APPENDIX.fullmatch(slug) else "body"


def place_matter(titles: list[str], stated: list[Matter | None]) -> list[Matter]:
    """By title and place: "References" amid the chapters teaches, and a last preface is back."""
    matters = [given or matter_of(title) for title, given in zip(titles, stated, strict=True)]
    if "body" not in matters:
        return [given or "body" for given in stated]
    body = [place for place, matter in enumerate(matters) if matter == "body"]
    for place, title in enumerate(titles):
        if stated[place] or matters[place] == "body":
            continue
        matters[place] = "front" if place < body[0] else "back"
        amid = body[0] < place and len(body) > 2 and place < body[-2]
        if amid and slugify(title) in ("references", "index", "notes", "solutions"):
            matters[place] = "body"
    return matters


def is_part(title: str) -> bool:
    return bool(PART.fullmatch(slugify(title)))


def is_imprint(title: str) -> bool:
    return bool(re.fullmatch(IMPRINT, slugify(title)))


@lru_cache(maxsize=64)
def is_glossary(title: str) -> bool:
    pattern = r"\bgloss?a(ry|r|rio|ire)\b|\bkey-terms$|^[\d-]*(vocabulary|definitions|terminology)$"
    return bool(re.search(pattern, slugify(title)))


@lru_cache(maxsize=4096)
def is_study_aid(title: str) -> bool:
    """A chapter's glossary, questions or exercises: they go over what other sections teach."""
    return bool(STUDY_AID.fullmatch(slugify(title)))


def are_initials(titles: list[str]) -> bool:
    """As in an index, whose letters make no sections."""
    letters = sum(len(title) == 1 and title.isalpha() for title in titles)
    return letters >= max(FEWEST_INITIALS, 0.8 * len(titles))


def without_numbers(titles: list[str]) -> list[str]:
    """The site numbers chapters and sections itself. A lone "10 Rules" keeps its number."""
    numbers = [NUMBER.match(title) for title in titles]
    if 2 * sum(map(bool, numbers)) <= len(titles):
        return titles
    return [title[n.end() :] if n else title for title, n in zip(titles, numbers, strict=True)]
