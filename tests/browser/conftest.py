import json
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium") or pytest.fail("These tests need chromium on the PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=[*QUIET, "--no-first-run", "--disable-sync"])


@pytest.fixture
def browse():
    """Starts the real command, and returns the address that it prints."""
    command = [Path(sys.executable).with_name("vault-memory"), "browse", "--no-open", "--json", "--today", "2026-06-01"]

    def start(*arguments, cwd=None):
        server = servers.enter_context(subprocess.Popen([*command, *arguments], stdout=subprocess.PIPE, cwd=cwd))
        servers.callback(server.terminate)
        return json.loads(server.stdout.readline())["url"]

    with ExitStack() as servers:
        yield start


@pytest.fixture
def address(browse, vault):
    return browse("--vault", vault.path)


@pytest.fixture
def page(browser, address):
    """A tab whose relative addresses are the page's. An error in a script fails the test."""
    context, errors = browser.new_context(base_url=address), []
    page = context.new_page()
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    context.close()
    assert errors == []
