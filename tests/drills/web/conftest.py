import pytest
from bs4 import BeautifulSoup

from drills.web.app import create_app


class Page(BeautifulSoup):
    def words(self, selector="main"):
        return " ".join(self.select_one(selector).get_text().split())


@pytest.fixture
def client():
    app = create_app()
    app.testing = True
    return app.test_client()


@pytest.fixture
def visit(client):
    """Get a page with a query, or post a form to it, and follow where that leads."""

    def run(path, query=None, post=None, status=200):
        method = "GET" if post is None else "POST"
        response = client.open(
            path, method=method, query_string=query, data=post, follow_redirects=True
        )
        page = Page(response.text, "html.parser")
        assert response.status_code == status, page.words()
        page.path = response.request.path
        return page

    return run
