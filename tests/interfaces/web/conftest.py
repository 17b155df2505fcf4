import html
import re
from datetime import date

import pytest

from vault_memory.interfaces.web.server import create_app


class Visitor:
    """Requests to the page as its own forms make them."""

    base = "http://127.0.0.1:8000"

    def __init__(self, vault):
        self.client = create_app(vault.memory, "token", lambda: date(2026, 6, 1)).test_client()

    def get(self, path, **query):
        return self.client.get(f"{self.base}/token{path}", query_string=query or None, follow_redirects=True)

    def post(self, path, **form):
        return self.client.post(f"{self.base}/token{path}", data=form, follow_redirects=True)

    def seen(self, path):
        return self.find(self.get(path), r'name="seen" value="(\w+)"')[-1]

    @staticmethod
    def find(response, pattern):
        return [html.unescape(found) for found in re.findall(pattern, response.text, re.S)]

    def notice(self, response):
        return self.find(response, r'class="notice.*?<p>(.*?)</p>')[0]


@pytest.fixture
def visitor(vault):
    return Visitor(vault)
