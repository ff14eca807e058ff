"""From a book to its concepts."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from textbook.concepts.corpus import Corpus, Gap
from textbook.concepts.data import Annotation, Concept, Correction, ExpertConcept, Mention
from textbook.concepts.keys import concept_key
from textbook.concepts.methods import DEFAULT, require_method
from textbook.formats.data import Book
from textbook.language import language
from textbook.progress import Progress, silent


def annotate(
    book: Book,
    method: str = DEFAULT,
    corrections: Sequence[Correction] = (),
    expert: Sequence[ExpertConcept] = (),
    progress: Progress = silent,
) -> Annotation:
    """Find the book's concepts, where each is taught, and which ones each question needs."""
    require_method(method)
    progress("Finding concepts", 0)
    tongue = language(book.language)
    corpus = Corpus(book.body, tongue)
    places = defaultdict(list)
    stop, joined = corpus.stop.tolist(), (corpus.gap <= Gap.HYPHEN).tolist()
    for first in range(len(corpus)):
        for last in range(first, min(first + 4, len(corpus))):
            if stop[last] or (last > first and not joined[last]):
                break
            places[corpus.key(first, last - first + 1)].append((first, last - first + 1))
    named = {
        concept_key(term.name.split(" (")[0], tongue): (term.name, section.key, term.definition)
        for section in reversed(book.body)
        for term in section.terms
    }
    marked = set(named)
    for key, found in places.items():
        counts = Counter(int(corpus.section[first]) for first, _ in found)
        home, count = counts.most_common(1)[0]
        if len(marked) < len(corpus.sections) and count >= 3 and count * 2 > len(found):
            named.setdefault(key, (corpus.text(*found[0]), corpus.sections[home].key, ""))
    annotation = Annotation(sections={s.key: {} for s in corpus.sections})
    for key, (name, home_key, definition) in named.items():
        mentions = [
            Mention(
                key,
                corpus.sections[corpus.section[first]].key,
                corpus.passages[corpus.passage[first]].key,
                int(corpus.start[first]),
                int(corpus.end[first + length - 1]),
            )
            for first, length in places.get(key, [])
        ]
        passage = next((m.passage for m in mentions if m.section == home_key), "")
        annotation.concepts[key] = Concept(
            key,
            name,
            home_key,
            passage,
            definition,
            (),
            (),
            "author" if key in marked else "extractor",
        )
        annotation.mentions += mentions
        annotation.sections[home_key][key] = 1.0
    for mention in annotation.mentions:
        annotation.sections[mention.section].setdefault(mention.concept, 0.3)
    for question in book.questions:
        text = f" {concept_key(' '.join([*question.right_answers, question.text]), tongue)} "
        links = {key: 1.0 for key in named if f" {key} " in text}
        own = list(annotation.sections.get(question.section or "", {}))[:1]
        annotation.questions[question.key] = links or dict.fromkeys(own, 0.5)
        keys = [concept_key(option.text, tongue) for option in question.options]
        annotation.options[question.key] = [[key] if key in named else [] for key in keys]
    progress("Finding concepts", 1)
    return annotation
