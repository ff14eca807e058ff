from textbook.generation.rules import BLANK, Rules, Strength, any_of, either

_IT = rf'(?:(?:an?|the) )?[“"]?{BLANK}[”"]?'
_SETTING = r"(?:(?:in|within|according to) [^,_]{3,40}, )?"
_OFTEN = r"(?:(?:often|usually|sometimes|(?:gener|typic|essenti)ally|commonly|simply|broadly) )?"
_SUBJECT = rf"^{_SETTING}(?:the (?:term|word|concept of|principle of) )?{_IT}"
_NAMED = any_of(r"called | termed | known as | referred to as | we call | \w+s call")
_IS_NAMED = rf"(?:is|are) {_OFTEN}{_NAMED}"
_NOUN = any_of("an? | the | any | one | our | those | how | what")
_NARROWING = any_of(
    r"""that | which | who | whose | where | when | of | in | for | to | with | by | from | between
    | about | on | how | what | \w{3,}ed | \w{3,}ing"""
)
_CLASS = rf"(?:[\w’'-]+,? ){{0,5}}?{_NARROWING} "  # and the start of what sets the concept apart
_ONE_CLAUSE = r"(?:(?!, (?:and|but|so|while|whereas|since) | (?:and|but|so) (?:is|are) )[^;:])+"

_DEFINING_VERB = any_of(
    """means | describes? | (?:occurs?|happens?|exists?) when | consists? of
    | (?:(?<=is )|(?<=are ))(?:when|characteri[sz]ed by|(?:composed|comprised|made up) of)
    | (?:states|holds|asserts|says) that"""
)
_DESCRIBING_VERB = any_of(
    """involves? | focus(?:es)? on | entails? | emphasi[sz]es? | deals? with
    | (?:measures?|studies)(?= the | how | an? )
    | encompass(?:es)? | (?:proposes|suggests|posits|maintains|predicts) that
    | (?:is|are) responsible"""
)
_VERB = any_of(
    r"""is | are | includes? | contains? | allows? | provides? | requires? | uses? | produces?
    | controls? | helps? | serves? | occurs? | plays | develops | comes from | looks at
    | \w{3,}(?:ates|izes|ifies) | [a-z]+[^su\W]s(?= (?:an?|the|that|us|how) )"""
)
_BRINGS_IN = any_of(
    r"""is | are | by | as | called | concept of | with | for | in | on | through | \w+[’']s
    | uses? | develops? | chooses? | includes?"""
)
_MERE_LABEL = any_of("approach | phenomenon | concept | technique | process | theory | project")
_BARE_AFTER = "of in to for with as by on from that through about is called termed"

_EQUATES = either(
    rf"{_SUBJECT} {_OFTEN}(?:refers? to|(?:is|are|can be) {_OFTEN}(?:defined|conceptuali[sz]ed) as"
    rf"|(?:is|are) {_OFTEN}(?={_NOUN} {_CLASS})) ?"
    rf"(?:(?P<meaning>(?!those|one (?!of)){_ONE_CLAUSE})|.+)\.$"
)
_NAMES = either(
    rf"^(?P<meaning>[^,;:]+?)(?<! and| but)(?<! that| what)(?<! it) {_IS_NAMED} {_IT}\.$"
)
_DEFINES = either(
    rf"^.{{40,}}(?:{_IS_NAMED}|(?:,|—| in| through) ?an? \w+ {_OFTEN}{_NAMED}) {_IT}\.$",
    rf"^\w+ (?:\w+ )?uses? the term {_IT} (?:to (?:refer to|describe|mean)|for) ",
    rf"{_SUBJECT} (?:is |are )?(?P<meaning>{_OFTEN}{_DEFINING_VERB} .+)\.$",
    rf"{_SUBJECT} are (?!\w+(?:ed|ly) )(?:[\w-]+ ){{1,4}}(?:that|who|(?:in )?which|\w+ed by) ",
)
_ONLY_LABELS = either(
    rf"^.*(?<!,)(?<! in)(?<! through) an? (?:\w+ )?{_MERE_LABEL} {_NAMED} {_IT}\.$"
)
_DESCRIBES = either(
    rf"{_SUBJECT} (?P<meaning>{_OFTEN}{_DESCRIBING_VERB} .+)\.$",
    rf"{_SUBJECT}(?:, which (?:is|are|refers to|means|involves)|, {_NOUN}) ",
    rf"^(?:in(?! the)|according to(?= the)) {_IT}, (?!however|for )",
    rf"^(?:an?|the) {_CLASS}[^;:]{{20,}} is (?:an?|the) {BLANK}\.$",
    rf"^.{{25,}}(?<!also) {_NAMED} {_IT}(?:\.$|,? (?:which|in which|where|that)\b|[,:—] ?{_NOUN} )",
)
_TELLS_OF = either(
    rf"{_SUBJECT} {_OFTEN}{_VERB} ",
    rf"^.{{30,}}(?<!also) {_NAMED} {_IT}[,;]",
    rf"^(?:in|during) {_IT}, ",
)
_USES = either(
    r"^(?!.*(?:\d| (?-i:[A-Z])))"  # names and numbers make it a story
    rf"(?:|.*\b(?:an?|the|{_BARE_AFTER.replace(' ', '|')}) ){BLANK}"
    r"(?:\.$|,? (?:is|are|can|may|has|have|that|which|to|in|by|as|when)\b)"
)

_CONNECTIVE = any_of(
    """however | thus | therefore | (?:in|by) contrast | conversely | on the other hand | in turn
    | in addition | additionally | furthermore | moreover | similarly | likewise | in other words
    | in general | generally(?: speaking)? | in fact | indeed | specifically | simply put | briefly
    | first | second | third | next | finally | lastly | in short | in summary | in effect
    | meanwhile | alternatively | essentially | basically | interestingly | importantly"""
)
_OPENS_ON_OTHERS = any_of(
    """its | their | his | her | that | those | such | both | each | others? | there | so | yet
    | instead | again | now | later | one | some | many | most | let | suppose | imagine | consider
    | for example | for instance | as a result | (?:as |if )?you | (?:as )?we
    | the (?:two|three|four|other)"""
)
_EARLY_REFERENCE = any_of(
    """it | they | them | he | she | another | also | still | then | same | second | third | next
    | last | final"""
)
_POINTS_AWAY = any_of(
    r"""this | these | (?-i:I|Figure|Table) | my | here | shown | previous(?:ly)? | following
    | former | latter | earlier | mentioned | discussed | chapters? | sections? \d | module | video
    | the (?:figure|table|graph|exercise|study|researchers|authors) | (?:our|an|the) example
    | we(?: will|’ll|'ll| have) | (?:above|below)(?=[.,)]) | such an? | \d+-year-old
    | (?:of|in|at|for|to|from) that \w+ | that \w+[^s](?=\.$)"""
)
_SAYS_LITTLE = any_of(
    """not | no | also | just | only | both | been | more | less | important | essential | crucial
    | critical | key | major | good | great | useful | powerful | popular | interesting | complex
    | simple | big | significant | (?<!most )common | example | similar | different | best | easy
    | characteristic | recent | widely | vague | remarkably | indicator | continually
    | difficult | opposite | same | first | topic | part | one (?:of|type|example|way)"""
)
_EVERYDAY_ADJECTIVE = any_of(
    """usual | whole | entire | main | basic | general | overall | typical | important | good | best
    | new | next | first | last | final | simple | different | particular | certain | various | only
    | key | major | related"""
)
_EVERYDAY_NOUN = any_of(
    """answer | approach | combination | difference | example | goal | idea | point | problem
    | process | purpose | question | reason | result | solution | step | thing | trick | way
    | alternative | two | three | four | five | ten | twenty | fifty | hundred | thousand"""
)

ENGLISH = Rules(
    shapes=(
        (Strength.DEFINES, _EQUATES),
        (Strength.DEFINES, _NAMES),
        (Strength.DEFINES, _DEFINES),
        (None, _ONLY_LABELS),
        (Strength.DESCRIBES, _DESCRIBES),
        (Strength.KEY, _TELLS_OF),
        (Strength.USES, _USES),
    ),
    clause_break=either(
        r"; (?!and |or |this )",
        r", (?:whereas |while (?!\w+ing)|but (?=(?:an?|the|it|they|this|there|in|not to) |_))",
    ),
    aside=either(
        rf"(?=.*, which ).*?(?:\b{_BRINGS_IN}|[:,]) ({_IT}), which"
        rf"( (?:refers to|means|involves|{_VERB}) (?:(?!, and )[^;—])+\.)$"
    ),
    names_previous=either(
        rf"th(?:is|ese)(?: [\w-]+){{0,4}} {_IS_NAMED} {_IT}\.",
        rf"(?:we|\w+s) (?:call|refer to) this(?: \w+){{0,2}}? {_IT}\.",
    ),
    passing=either(
        r"\d{4}|[%$]",
        r"\b(?:was|were|had|would|could|might|found|study|example|assume|said)\b",
        r"\b(?:has|have) (?:\w+ )?(?:been|\w+ed)\b",
    ),
    opener=either(
        rf"^{_CONNECTIVE}, ",
        rf"^(?:for example|for instance|as (?:you|we|mentioned|noted)\b[^,]{{0,40}}), (?={_IT})",
        r"^(?:but|and|recall that|remember that|note that) ",
        r", (?:however|on the other hand|(?:in|by) contrast|then|in turn|therefore),(?= )",
    ),
    leans=either(
        rf"^(?:[^,]{{0,30}}, )?{_OPENS_ON_OTHERS}\b",
        rf"^(?:\S+ ){{0,4}}{_EARLY_REFERENCE}\b",
        rf"\b{_POINTS_AWAY}\b",
    ),
    vague=either(
        rf"{BLANK}\W? (?:is|are|has|have) (?:(?:an?|the|one of the) )?"
        rf"(?:very |most |quite |extremely )?{_SAYS_LITTLE}\b",
        rf"{BLANK}\W?,? (?:and|or) ",
        rf"\b(?:and|or) {_IT}",
        r"; and ",
    ),
    no_term=either(rf"^{_EVERYDAY_ADJECTIVE} ", rf"^(?:\w+(?:ing|al|ive)ly|{_EVERYDAY_NOUN}s?)$"),
    alias=either(
        r'[”"]?(?:,| ?\(|—) ?(?:or|aka|i\.e\.,?)(?: simply| just| more \w+,?)? (?:an? |the )?[“"]?',
        rf"\W+(?:which )?(?:is |are |or )?(?:more )?(?:also|sometimes|often|\w+ly) {_NAMED} "
        r'(?:an? |the )?[“"]?',
    ),
    kind_of=either(
        r"\W*(?:which )?(?:is|are) (?:an? |the |one )?(?:\w+ ){0,2}(?:of )?",
        r"\W*(?:such as|includ\w+|like|especially|e\.g\.,?) (?:[\w -]+, ){0,3}"
        r"(?:(?:and|or|an?|the) )*",
        rf"\W*(?:and other|or|{_IS_NAMED}) (?:an? |the )?",
        r"\W*\(",
    ),
    articles={"a": "a", "an": "a", "the": "the"},
    bare_after=frozenset([*_BARE_AFTER.split(), "and", "or"]),
    either_article={"a": "a(n)", "an": "a(n)", "A": "A(n)", "An": "A(n)"},
    ask_term="Which term fits this description? “{}”",
    ask_meaning="Which of these describes “{}”?",
    ask_pairs="Match each description with its term.",
)
