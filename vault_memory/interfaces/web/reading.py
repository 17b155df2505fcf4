"""Reading a note around one of its lines, and following a link or a name to its view."""

import posixpath
import re

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from vault_memory.interfaces.web.answering import see, tell
from vault_memory.interfaces.web.document import Rendering, read
from vault_memory.interfaces.web.highlight import for_query
from vault_memory.interfaces.web.site import Notice
from vault_memory.interfaces.web.visit import memory, named_url, snapshot, snapshots
from vault_memory.markdown.syntax.blocks import without_comments
from vault_memory.markdown.syntax.links import anchor_key
from vault_memory.store import contents, files

LINES_A_PAGE = 300
routes = Blueprint("reading", __name__)


@routes.get("/read")
def note() -> ResponseReturnValue:
    file, query = _indexed(request.args["file"]), request.args.get("q", "")
    try:
        text = files.decoded(contents.read_bytes(memory().root, file))
    except files.Unreadable as error:
        return render_template("failure.html", title=f"{file} is not read", message=f"That is because {error}."), 404
    length, line = len(re.split(r"\r\n?|\n", text.rstrip())), request.args.get("line", 0, int)
    last = (length - 1) // LINES_A_PAGE + 1
    number = min(max(request.args.get("page", (line - 1) // LINES_A_PAGE + 1, int), 1), last)
    words = for_query(query, snapshots(notes=False))
    properties, body = _rendered(file, text, line, number)
    return render_template(
        "read.html", file=file, line=line, words_of=query, page={"number": number, "last": last},
        body=words.in_html(body), properties=[(name, words.in_html(value)) for name, value in properties],
        marks_properties=0 < line <= read(text).properties.lines, is_past_the_end=line > length,
        has_a_word=not query or words.are_in(f"{file}\n{without_comments(text)}"),
        entry=snapshot().at(file, line) or snapshot().with_profile(file),
    )  # fmt: skip


def _rendered(file: str, text: str, line: int, page: int) -> tuple[list[tuple[str, Markup]], Markup]:
    """A page's properties and text."""
    rendering, start = Rendering(file, text, line), (page - 1) * LINES_A_PAGE + 1
    return rendering.properties() if page == 1 else [], rendering.html(range(start, start + LINES_A_PAGE))


def _indexed(file: str) -> str:
    return file if file in snapshot().files else abort(404, "That is not one of the vault's notes.")


@routes.get("/follow")
def follow() -> ResponseReturnValue:
    """A link leads to the note of that path or name, as in Obsidian; failing that, to the entry of that name."""
    path, _, anchor = request.args["link"].partition("#")
    if file := snapshot().files.linked(path.strip(), request.args.get("in", "")):
        line = _line_of(anchor.rpartition("#")[2], contents.text_or_nothing(memory().root, file))
        return see(url_for(".note", file=file, line=line))
    name = posixpath.basename(path).removesuffix(".md")
    if url := named_url(name):
        return see(url)
    tell(Notice(f"No note that is read is called {name}. This is a search for it.", failed=True))
    return see(url_for("searching.search", q=name))


def _line_of(anchor: str, text: str) -> int | None:
    """Of the heading or block that a link names."""
    for section in read(text).sections if anchor else ():
        if section.level and not anchor.startswith("^") and anchor_key(section.title) == anchor_key(anchor):
            return section.line
        for block in section.blocks if anchor.startswith("^") else ():
            for number, line in enumerate(block.lines, block.line):
                if line.rstrip(" \t|").endswith(anchor):
                    return number
    return None


@routes.get("/go")
def go() -> ResponseReturnValue:
    """To the entry of a name. A name in doubt goes to the search, which asks."""
    name = request.args.get("name", "")
    return see(named_url(name) or url_for("searching.search", q=name))
