"""CPU time of ranking: the background job, and the work that one wrong answer costs.

python -m benchmarks.ranking SOURCE...
"""

import sys
import time
from collections.abc import Callable
from statistics import fmean

import msgspec
from sklearn.feature_extraction.text import TfidfVectorizer

from learners.tracing.mastery import Evidence, State, Tracer, observe
from recommender.evaluation.published import full_text
from recommender.evaluation.results import Cell, Table
from recommender.evaluation.sources import load_source
from recommender.ranking.candidates import find_candidates
from recommender.ranking.data import Candidates
from recommender.ranking.evidence import luck, needs
from recommender.ranking.recommend import recommend
from textbook.concepts.annotate import annotate
from textbook.concepts.data import AnnotatedBook
from textbook.formats.data import Book, Question


def milliseconds(answer: Callable[[Question], object], book: Book) -> float:
    start = time.process_time()
    for question in book.questions:
        answer(question)
    return 1000 * (time.process_time() - start) / len(book.questions)


def measure(source: str) -> list[Cell]:
    book = load_source(source).book
    annotation = annotate(book)
    start = time.process_time()
    found = find_candidates([AnnotatedBook(book, annotation)])
    seconds = time.process_time() - start
    stored = {key: msgspec.json.encode(candidates) for key, candidates in found.items()}
    states: dict[str, State] = {}
    tracer = Tracer()

    def ours(question: Question) -> object:
        needed = needs(annotation, question.key)
        evidence = Evidence(question.key, question.section, needed, 0.0, luck=luck(question))
        states.update(observe(states, evidence, tracer))
        return recommend(msgspec.json.decode(stored[question.key], type=Candidates), states, tracer)

    vectorizer = TfidfVectorizer()
    sections = vectorizer.fit_transform(section.text for section in book.body).T.tocsr()

    def theirs(question: Question) -> object:
        return (vectorizer.transform([full_text(question)]) @ sections).toarray()[0].argsort()[-5:]

    words, size = sum(s.words for s in book.body), fmean(map(len, stored.values())) / 1000
    timings = milliseconds(ours, book), milliseconds(theirs, book)
    return [book.title, words, len(book.questions), seconds, size, *timings]


if __name__ == "__main__":
    columns = ["book", "words", "questions", "candidates, s", "KB a question"]
    columns += ["wrong answer, ms", "scikit-learn TF-IDF query, ms"]
    print(Table("CPU time", columns, [measure(source) for source in sys.argv[1:]]).as_text())
