"""PreTeXt's elements, grouped by how they are shown."""

NOTES = {
    *("theorem", "lemma", "corollary", "proposition", "claim", "fact", "identity", "algorithm"),
    *("axiom", "conjecture", "principle", "heuristic", "hypothesis", "assumption", "definition"),
    *("remark", "convention", "note", "observation", "warning", "insight", "computation"),
    *("technology", "data", "example", "question", "problem"),
}
PROJECTS = {"project", "activity", "exploration", "investigation"}
FIGURES = {"figure", "table", "listing", "list"}
TAGS = {
    **{tag: tag for tag in ("em", "q", "kbd", "blockquote", "ul", "abbr", "strong", "sub", "sup")},
    **dict.fromkeys(("c", "tag", "tage", "attr", "title_reference"), "code"),
    **dict.fromkeys(("foreign", "taxon", "pubtitle"), "i"),
    **dict.fromkeys(("line", "attribution", "biblio", "stanza", "sidebyside"), "div"),
    "term": "dfn",
    "alert": "strong",
    "delete": "del",
    "insert": "ins",
    "stale": "s",
    "articletitle": "q",
    "sq": "q",
    "poem": "blockquote",
    "row": "tr",
    "tabular": "table",
}
SIGNS = dict(
    pair.split("=")
    for line in (
        "ndash=– mdash=— nbsp=&nbsp; ellipsis=… copyright=© lq=“ rq=” lsq=‘ rsq=’ times=× degree=°",
        "plusminus=± minus=− prime=′ midpoint=· registered=® trademark=™ eg=e.g. ie=i.e. etc=etc.",
        "etal=et&nbsp;al. vs=vs. ca=ca. pretext=PreTeXt latex=LaTeX tex=TeX webwork=WeBWorK per=/",
        "fillin=_____ var=_____ ampersand=&amp; dollar=$ percent=%",
    )
    for pair in line.split()
)
UNSHOWN = {  # titles are written by their owners; the rest is for indexes, tools or the key
    *("title", "shorttitle", "plaintitle", "caption", "idx", "notation", "todo", "description"),
    *("shortdescription", "creator", "setup", "evaluation", "tests", "feedback", "response"),
    *("choices", "blocks", "cardsort", "matches", "matching", "areas", "col", "bibinfo"),
    "commentary",  # for instructors alone
}
BOXES = {*NOTES, *PROJECTS, "aside", "biographical", "historical", "assemblage", "objectives"}
FOLDED = {"hint", "answer", "solution"}
NOT_IMPORTED = {"interactive", "audio", "video", "datafile", "query", "webwork", "myopenmath"}
