import json
import signal
import socket
import subprocess
import sys
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import pytest

GLOSSARY = {"memory/glossary.md": "| Term | Meaning |\n|---|---|\n| cal | calibration |\n"}
VIEWS = [
    "/",
    "/person",
    "/project",
    "/term",
    "/notes",
    "/search",
    "/hot",
    "/inbox",
    "/undo",
    "/term/new",
    "/notes/new",
    "/preferences",
    "/names",
    "/go?name=cal",
    "/follow?link=cal",
]


@pytest.mark.parametrize("path", ["/", "/term", "/wrong/term", "/toke/term", "/tökén/term", "/static/page.css"])
def test_without_the_token_nothing_is_served(vault, visitor, path):
    vault.lay(GLOSSARY)
    response = visitor.client.get(visitor.base + path)
    assert response.status_code == 403
    assert "Open the address that" in response.text


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 303),
        ({"Origin": "http://127.0.0.1:8000"}, 303),
        ({"Host": "localhost:8000", "Origin": "http://localhost:8000"}, 303),
        ({"Host": "example.org:8000"}, 403),
        ({"Host": "127.0.0.1.example.org:8000"}, 403),
        ({"Origin": "https://example.org"}, 403),
        ({"Origin": "http://127.0.0.1:8001"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_only_the_page_itself_may_write(vault, visitor, headers, status):
    form = {"name": "cal", "meaning": "calibration"}
    response = visitor.client.post(f"{visitor.base}/token/term/new", data=form, headers=headers)
    assert response.status_code == status
    assert bool(vault.snapshot()) == (status == 303)


def test_no_route_reads_a_file_outside_the_vault(vault, visitor, tmp_path):
    (outside := tmp_path / "outside.md").write_text("# Bo Lind\n\n**Role:** confidential\n")
    vault.lay(GLOSSARY | {"memory/people/ana.md": "# Ana Brik\n"})
    (vault.path / "memory/people/bo-lind.md").symlink_to(outside)
    for file in ("../outside.md", str(outside), "memory/people/bo-lind.md"):
        assert visitor.get("/term/source", name="cal", file=file).status_code == 404
    assert visitor.get("/static/../server.py").status_code == 404
    assert visitor.get("/person", name="Bo Lind").status_code == 404
    assert "No note matches" in visitor.get("/search", q="confidential", mode="lexical").text
    assert "links to a place outside the vault" in visitor.get("/hot").text


@pytest.mark.parametrize("files", [{}, GLOSSARY], ids=["empty", "small"])
def test_looking_writes_nothing(vault, visitor, files):
    before = vault.lay(files).snapshot()
    assert {path: visitor.get(path).status_code for path in VIEWS} == dict.fromkeys(VIEWS, 200)
    assert vault.snapshot() == before


def test_a_broken_config_is_named_until_it_is_mended(vault, visitor):
    vault.lay({".vault-memory/config.toml": "max_people = 'many'\n"})
    assert "max_people in .vault-memory/config.toml must be a whole number" in visitor.get("/term").text
    vault.lay({".vault-memory/config.toml": "max_people = 3\n"})
    assert visitor.get("/term").status_code == 200


def test_a_form_over_the_limit_is_refused(vault, visitor):
    response = visitor.post("/notes/new", text="x" * 2_000_001)
    assert (response.status_code, vault.snapshot()) == (413, {})
    assert "over the limit of 2 MB" in response.text


def test_without_the_extra_the_command_says_how_to_install_it(vault):
    program = "import sys; sys.modules['flask'] = None; from vault_memory.__main__ import main; main()"
    done = subprocess.run([sys.executable, "-c", program, "browse"], capture_output=True, text=True, timeout=60)
    assert done.returncode == 2
    assert done.stderr == 'The page needs the web extra. In your clone of vault-memory, run: pip install ".[web]"\n'


def test_a_port_in_use_is_a_clear_error(vault):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = vault.run("browse", "--no-open", "--port", port)
    assert done.returncode == 2
    assert done.stderr.startswith(f"Port {port} cannot be used (")


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_the_command_opens_the_browser_at_a_new_address_and_stops_on_ctrl_c(vault, monkeypatch):
    monkeypatch.setenv("BROWSER", "echo opened %s")
    command, tokens = [sys.executable, "-m", "vault_memory", "browse", "--json", "--vault", vault.path], set()
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a test run in the background inherits an ignored one
    for _ in range(2):
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, preexec_fn=heed
        ) as server:
            try:
                address = urlsplit(json.loads(server.stdout.readline())["url"])
                assert server.stdout.readline() == f"opened {address.geturl()}\n"
                with closing(HTTPConnection(address.netloc)) as connection:
                    connection.request("GET", f"{address.path}term")
                    assert "No terms yet" in connection.getresponse().read().decode()
                server.send_signal(signal.SIGINT)
                assert (server.wait(60), server.stderr.read(), address.hostname) == (0, "", "127.0.0.1")
            finally:
                server.kill()
        tokens.add(address.path)
    assert len(tokens) == 2


def test_the_command_opens_on_the_entry_that_it_is_given(vault):
    vault.lay(GLOSSARY | {"memory/people/ana.md": "# Ana Brik\n", "memory/people/bo.md": "# Bø Lind\n"})
    command = [sys.executable, "-m", "vault_memory", "browse", "bø", "--no-open", "--json", "--vault", vault.path]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            with build_opener(ProxyHandler({})).open(json.loads(server.stdout.readline())["url"]) as response:
                assert '<h1 dir="auto">Bø Lind</h1>' in response.read().decode()
        finally:
            server.kill()
