import re

import pytest
from bs4 import BeautifulSoup

import drills
from drills.export import build
from formulas.display.document import Table


def pages(*names, **options):
    files = build(*names, format="html", **options).files
    return [BeautifulSoup(files[x], "html.parser") for x in ("papers.html", "solutions.html")]


@pytest.fixture(scope="module")
def exam(every_kind):
    return pages(*every_kind, seed=6)


def test_the_papers_ask_what_the_solutions_answer(exam, every_kind):
    papers, solutions = exam
    assert len(papers("section")) == len(every_kind)
    for asked, solved in zip(papers("section"), solutions("section"), strict=True):
        problem = drills.rebuild(re.search(r"id (\S+)", solved.header.span.text)[1])
        tables = [x for x in problem.question() if isinstance(x, Table)]
        rows = [[cell.text for cell in row] for row in asked.select(".output tbody tr")]
        assert rows == [list(row) for table in tables for row in table.rows]
        assert asked.text.count("[1 mark]") == len(problem.parts)
        assert problem.id not in str(papers.head) + str(asked)
        for part in problem.parts:
            assert part.prompt in asked.text
            assert f"Answer: {part.key.replace('-', '−')}" in solved.text


def test_the_pages_need_no_other_file(exam):
    papers, solutions = exam
    assert papers("svg") and solutions("mfrac")
    for page in exam:
        assert not page.select("script, link, [src], [href]")
        assert "url(" not in page.style.string


def test_each_version_is_an_article_with_its_own_sheet():
    papers, solutions = pages("wald-test", versions=14, sheet=True)
    assert [x.header.span.text for x in papers("article")] == [
        f"Version {n + 1}" for n in range(14)
    ]
    assert all(x.aside.h1.text == "Formula sheet" for x in papers("article"))
    assert len(solutions("article")) == 14 and not solutions("aside")


def test_a_teachers_text_stays_text(teacher, awkward):
    papers, solutions = pages("awkward", **teacher)
    assert papers.title.text == papers.h1.text == awkward
    assert not papers("b") and not solutions("b")
    for where in ("Title", "Story", "Item", "Cell", "Prompt", "Right", "Wrong", "Remark", "Why"):
        assert f"{where} {awkward}" in papers.text + solutions.text
