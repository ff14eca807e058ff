from tests.cast import CELLS
from textbook.api import editions
from textbook.formats.books import read_book
from textbook.models import Section
from textbook.prepared import prepared


def test_a_prepared_query_gives_each_call_its_own_rows_and_is_built_once(book):
    other, built = editions.store_edition(read_book(CELLS)), []

    def query(book, titles):
        built.append(titles)
        return book.sections.filter(title__in=titles, retired=False).select_related("chapter")

    find = prepared(query)
    found = [find(book, ["Energy", "Pumps"]), find(other, ["Pumps", "x' OR '1"])]
    assert len(built) == 1
    assert found == [list(query(book, ["Energy", "Pumps"])), list(query(other, ["Pumps"]))]
    assert [section.book_id for section in found[1]] == [other.pk]
    assert found[1][0].chapter.title == "Moving things"
    assert find(book, []) == []


def test_a_row_comes_with_its_own_relations_and_not_the_stand_ins(book):
    assert prepared(lambda book: book.sections.all())(book)[0].book.title == "Cells"


def test_values_lists_are_prepared_too(book):
    titles = prepared(lambda pk: Section.objects.filter(pk=pk).values_list("title", "retired"))
    assert titles(10**30) == []
    for section in book.sections.all():
        assert titles(section.pk) == [(section.title, False)]
