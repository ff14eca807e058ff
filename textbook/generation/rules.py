"""What a defining sentence looks like in each language, and what one that needs its context does.

Patterns see a sentence with its concept already replaced by `BLANK`. A language with no rules
gets questions from its author's glossary alone.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum

from textbook.language import Language

BLANK = "____"
_NEVER = re.compile("(?!)")


class Strength(IntEnum):
    """How surely a clue fits its concept and no other."""

    USES = 1  # the concept has some part in what it says
    KEY = 2  # the concept is its subject
    DESCRIBES = 3
    DEFINES = 4
    GLOSSARY = 5


@dataclass(frozen=True, slots=True)
class Rules:
    # The first that matches decides. Its group `meaning`, if any, is a definition by itself.
    shapes: tuple[tuple[Strength | None, re.Pattern[str]], ...] = ()
    clause_break: re.Pattern[str] = _NEVER  # between two statements that each stand alone
    aside: re.Pattern[str] = _NEVER  # a definition in passing; its groups make a sentence
    names_previous: re.Pattern[str] = _NEVER  # it only gives a name to the sentence before
    passing: re.Pattern[str] = _NEVER  # a story or a worked example, which is not worth recalling
    opener: re.Pattern[str] = _NEVER  # a link to the sentence before, which can be cut off
    leans: re.Pattern[str] = _NEVER  # on something outside the sentence
    vague: re.Pattern[str] = _NEVER  # it would be as true of other concepts
    no_term: re.Pattern[str] = _NEVER  # a phrase that an extractor took for one
    alias: re.Pattern[str] = _NEVER  # what stands between two names of one thing
    kind_of: re.Pattern[str] = _NEVER  # between a thing and what may be its class, or its equal
    articles: Mapping[str, str] = field(default_factory=dict)  # each with the group that it is in
    either_article: Mapping[str, str] = field(default_factory=dict)  # that hides the next sound
    ask_term: str = BLANK + ": {}"
    ask_meaning: str = ""
    ask_pairs: str = ""


def _pattern(source: str) -> re.Pattern[str]:
    """Line breaks lay a pattern out; spaces within a line count."""
    return re.compile(re.sub(r"\n *", "", source), re.IGNORECASE)


_IT = rf"(?:(?:an?|the) )?[“\"]?{BLANK}[”\"]?"
_SUBJECT = rf"^(?:(?:in|within|according to) [^,_]{{3,40}}, )?(?:the (?:term|word|concept of|principle of) )?{_IT}"
_NAMED = r"(?:called|termed|known as|referred to as|(?:we|\w+s) call)"
_OFTEN = (
    r"(?:(?:often|usually|generally|typically|commonly|simply|broadly|essentially|sometimes) )?"
)
_NOUN = r"(?:an?|the|any|one|our|those|how|what)"
_NARROWED = (  # a class, and then what sets the concept apart within it
    r"""(?:[\w’'-]+,? ){0,5}?(?:that|which|who|whose|where|when|of|in|for|to|with|by|from|between
    |about|on|how|what|\w{3,}ed|\w{3,}ing) """
)
_MERE_LABEL = (
    r"(?:approach|phenomenon|concept|technique|process|theory|idea|method|something|project)"
)

_ENGLISH = Rules(
    shapes=(
        (
            Strength.DEFINES,
            _pattern(
                rf"""{_SUBJECT} {_OFTEN}(?:refers? to|(?:is|are|can be) {_OFTEN}defined as
                |(?:is|are)(?= {_NOUN} {_NARROWED})) 
                (?:(?P<meaning>(?!those|one (?!of))(?:(?!, (?:and|but|so|while|whereas|since) | and (?:is|are) )[^;])+)
                |.+)\.$"""
            ),
        ),
        (
            Strength.DEFINES,
            _pattern(
                rf"""^(?P<meaning>(?:(?! (?:and|but|so) (?:is|are) )[^,;:])+?)(?<! and)(?<! which)
                (?<! that)(?<! what) (?:is|are) {_OFTEN}{_NAMED} {_IT}\.$"""
            ),
        ),
        (
            Strength.DEFINES,
            _pattern(
                rf"""^.{{40,}}(?: is| are|(?:,|—| in| through) ?an? \w+) {_OFTEN}{_NAMED} {_IT}\.$
                |^\w+ (?:\w+ )?uses? the term {_IT} (?:to (?:refer to|describe|mean)|for) 
                |{_SUBJECT} {_OFTEN}(?:means|describes?|(?:occurs?|happens?|exists?|is) when
                |(?:is|are) characteri[sz]ed by|consists? of|(?:is|are) (?:composed|comprised|made up) of
                |(?:states|holds|asserts|says) that
                |are (?!\w+(?:ed|ly) )(?:[\w-]+ ){{1,4}}(?:that|who|which|in which|whose)) """
            ),
        ),
        (
            None,
            _pattern(rf"(?<!,)(?<! in)(?<! through) an? (?:\w+ )?{_MERE_LABEL} {_NAMED} {_IT}\.$"),
        ),
        (
            Strength.DESCRIBES,
            _pattern(
                rf"""{_SUBJECT}(?:, which|, {_NOUN}| {_OFTEN}(?:involves?|measures?|focus(?:es)? on
                |(?:proposes|suggests|posits|maintains|predicts) that|(?:is|are) responsible
                |occurs?|entails?|deals? with|studies|encompass(?:es)?|emphasi[sz]es?)) 
                |^(?:in(?! the)|according to(?= the)) {_IT}, (?!however|for )
                |^(?:an?|the) {_NARROWED}[^;:]{{20,}} is (?:an?|the) {BLANK}\.$
                |^.{{25,}}(?<!also) {_NAMED} {_IT}
                (?:\.$|,? (?:which|in which|where|that)\b|[,:;—] ?{_NOUN} )"""
            ),
        ),
        (
            Strength.KEY,
            _pattern(
                rf"""{_SUBJECT} {_OFTEN}(?:is|are|was|were|includes?|contains?|allows?|provides?|requires?|uses?
                |produces?|controls?|helps?|serves?|[a-z]+[^su\W]s(?= (?:an?|the|that|us|how|our) )) 
                |^.{{30,}}(?<!also) {_NAMED} {_IT}[,;]
                |^in the {BLANK}, """
            ),
        ),
        (
            Strength.USES,
            _pattern(
                rf"""(?:^|\b(?:an?|the|of|in|to|for|with|as|by|on|from|that|is|through) ){BLANK}
                (?:\.$|,? (?:is|are|was|were|can|has|have|that|which|to|in|by|as|when)\b)"""
            ),
        ),
    ),
    clause_break=_pattern(r"; (?!and |or |this )|, (?:but|whereas) (?=an? |the |in |_)"),
    aside=_pattern(
        rf"""(?:\b(?:is|are|by|as|called|concept of|with|for|in|on|through)|[:,]) ({_IT}), which
        ( (?:is|are|refers to|means|involves|occurs when) (?:(?!, and )[^;—])+\.)$"""
    ),
    names_previous=_pattern(
        rf"""(?:th(?:is|ese)(?: [\w-]+){{0,4}} (?:is|are|became) {_OFTEN}{_NAMED}
        |(?:we|\w+s) (?:call|refer to) this(?: \w+){{0,2}}?) {_IT}\."""
    ),
    passing=_pattern(
        r"""\d|\b(?:was|were|had|would|could|might|will|found|study|studies show|example|assume|said)\b
        |\b(?:has|have) (?:\w+ )?(?:been|\w+ed)\b"""
    ),
    opener=_pattern(
        r"""^(?:however|thus|therefore|in contrast|by contrast|conversely|on the other hand|finally
        |in addition|additionally|furthermore|moreover|similarly|likewise|in other words|in general
        |generally(?: speaking)?|in fact|indeed|specifically|simply put|briefly|first|second|third
        |in turn|in effect|lastly|next|in short|in summary|meanwhile|alternatively|essentially|basically), 
        |^(?:but|and|recall that|remember that|note that) 
        |, (?:however|on the other hand|in contrast|by contrast|then|in turn|therefore),(?= )"""
    ),
    leans=_pattern(
        r"""^(?:[^,]{0,30}, )?(?:it|its|they|their|he|his|she|her|that|those|such|both|each|others?
        |here|there|so|yet|instead|then|again|now|later|one|some|many|most|let|suppose|imagine
        |consider|for (?:example|instance)|as a result|as (?:you|we)|we|you|if you|the (?:two|three|four|other))\b
        |^(?:\S+ ){0,4}(?:it|they|them|he|she|another|also|still|then|same|second|third|next|last
        |final)\b
        |\b(?:this|these|I|my|(?-i:Figure|Table)|the (?:figure|table|exercise)|chapters?|sections? \d|shown|previous(?:ly)?
        |following|former|latter|earlier|mentioned|discussed|here|video|module|the graph|we(?: will|’ll|'ll| have)
        |(?:above|below)(?=[.,)])|our example|an example|the example|such an?|the (?:study|researchers|authors)
        |(?:of|in|at|for|to|from) that \w+)\b"""
    ),
    vague=_pattern(
        rf"""{BLANK}\W? (?:is|are|has|have|plays?) (?:(?:an?|the|one of the) )?(?:very |most |quite )?
        (?:more|less|not|no|also|just|only|both|been|important|essential|crucial|critical|key|major|good|great
        |useful|powerful|popular|interesting|complex|simple|big|significant|(?<!most )common|example|similar
        |different|best|easy|difficult|opposite|same|first|one (?:of|type|example|way)|topic|part)\b
        |{BLANK}\W?,? (?:and|or) |\b(?:and|or) {_IT}"""
    ),
    no_term=_pattern(
        r"""^(?:usual|whole|entire|main|basic|overall|typical|important|good|best|new|next|first|last
        |final|simple|different|specific|particular|certain|various|real|only|key|major) 
        |^(?:\w+ing?ly|\w+ally|\w+ty|two|three|four|five|ten|hundred|thousand)(?<![ielr]ty)$
        |^(?:answer|approach|combination|difference|example|goal|idea|point|problem|process|purpose
        |question|reason|result|solution|step|thing|trick|way|alternative)s?$"""
    ),
    alias=_pattern(
        rf"""[”"]?(?:(?:,| ?\(|—) ?(?:or|aka|i\.e\.,?)(?: simply| just| more \w+,?)? 
        |\W+(?:which )?(?:is |are |or )?(?:more )?(?:also|sometimes|often|\w+ly) {_NAMED} )
        (?:an? |the )?[“"]?"""
    ),
    kind_of=_pattern(
        rf"""\W*(?:(?:which )?(?:is|are) (?:an? |the |one )?(?:\w+ ){{0,2}}(?:of )?
        |(?:such as|includ\w+|like|especially|e\.g\.,?) (?:[\w -]+, ){{0,3}}(?:and |or )?(?:an? |the )?
        |and other |or (?:an? |the )?|\(|(?:is|are) {_NAMED} (?:an? |the )?)"""
    ),
    articles={"a": "a", "an": "a", "the": "the"},
    either_article={"a": "a(n)", "an": "a(n)", "A": "A(n)", "An": "A(n)"},
    ask_term="Which term fits this description? “{}”",
    ask_meaning="Which of these describes “{}”?",
    ask_pairs="Match each description with its term.",
)

_SPANISH = Rules(
    shapes=(
        (
            Strength.DEFINES,
            _pattern(
                rf"""^(?:(?:el|la|los|las|una?) )?{BLANK} (?:es (?:una?|el|la)|son (?:los|las)
                |se define como|se refiere a|consiste en) 
                |^.{{40,}} (?:se (?:llama|denomina)n?|se conocen? como|(?:llam|denomin)ad[oa]s?) 
                (?:(?:el|la|una?) )?[“"«]?{BLANK}[”"»]?\.$"""
            ),
        ),
    ),
    leans=_pattern(
        r"""^(?:pero|y|así|sin embargo|por|además|entonces|su|sus|se)\b
        |\b(?:est[aeo]s?|es[aeo]s?|ell[oa]s?|dich[oa]s?|otr[oa]|también|figura|tabla|capítulo
        |anterior|siguiente|aquí|ejemplo)\b"""
    ),
    alias=_pattern(r"\W*(?:\(|o|también \w+(?: como)?)\W*"),
    articles={
        "el": "el", "un": "el", "del": "el", "al": "el", "la": "la", "una": "la",
        "los": "los", "las": "las",
    },
    ask_term="¿Qué término corresponde a esta descripción? «{}»",
    ask_meaning="¿Qué describe «{}»?",
    ask_pairs="Relaciona cada descripción con su término.",
)  # fmt: skip

_RULES = {"en": _ENGLISH, "es": _SPANISH}


def rules_for(tongue: Language) -> Rules:
    return _RULES.get(tongue.code, Rules())
