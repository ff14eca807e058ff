"""The patterns of words by which printed captions, list items and headings are known."""

import re
import unicodedata

BULLETS = "•◦▪▫■□●○‣⁃∙·►▸➢➤✓❖◆◇"
MARKER = re.compile(
    rf"(?:[{BULLETS}]\s*|[-–*]\s+|\(?(?P<count>\d{{1,3}}|[a-zA-Z]|[ivx]{{2,4}})[.)]\s+)(?=\S)"
)
RUN_IN = re.compile(  # "(1) this, (2) that" is a sentence, and no item of a list
    r"\(?(?:1\).*[,;] (?:\w+ )?\(?2|a\).*[,;] (?:\w+ )?\(?b|i\).*[,;] (?:\w+ )?\(?ii)\) "
)
CAPTION = re.compile(
    r"(?i:fig(?:ure|ura|uur|ur|\.)?|abb(?:ildung|\.)|tab(?:le|la|ela|elle|ella|leau|el|\.)"
    r"|exhibit|chart|diagram|plate|illustration|cuadro|quadro|рис(?:унок|\.)|таблица|图|表)"
    r"\s*[A-Z]?[.-]?\d+(?:[.\-–]\d+)*+(?:\s*[:.–—|-]|\s+[^a-zà-ÿ\s]|$)"
)
SENTENCE_END = re.compile(r"[.!?:。！？][\"'”’»)\]]*\d{0,2}$")
LEADER = re.compile(r"(?: ?[.·_…]){4,}+ ?")
PAGE_REFERENCE = re.compile(r"(?<=[\s.·_…–-])(?:\d{1,4}|[ivx]{1,5})$")

_CHAPTER = r"chapter|cap[ií]tulo|chapitre|kapitel|capitolo|hoofdstuk|unit|lesson|lecture|module"
_APPENDIX = r"appendix|ap[eéê]ndice|annexe?|anexo|anhang"
_PART = r"part|parte|partie|teil"
LABEL = re.compile(
    rf"(?i:(?P<chapter>{_CHAPTER})|(?P<appendix>{_APPENDIX})|(?P<part>{_PART}))"
    r"\s+(?:\d+|[IVXLC]+|[A-Z]|(?i:one|two|three|four|five|six|seven|eight|nine|ten))\b[.:]?\s*"
)
NUMBER = re.compile(r"(?P<number>\d{1,3}(?:\.\d+)*|[A-Z](?:\.\d+)+)[.:]?\s+")
_LETTER = re.compile(r"(?:[A-Z]|[IVX]+)[.:]?\s+")


def title_key(title: str) -> str:
    """A title without its number, case, accents and punctuation, to compare with another."""
    number = LABEL.match(title) or NUMBER.match(title) or _LETTER.match(title)
    name = (title[number.end() :] if number else "") or title
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))
