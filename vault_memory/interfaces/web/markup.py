"""A line or paragraph of a user's Markdown as HTML in which nothing runs or loads; and diffs."""

import posixpath
import re
from collections.abc import Sequence
from typing import Any
from urllib.parse import unquote

import mistune
from flask import url_for
from markupsafe import Markup
from mistune.util import unescape

from vault_memory.markdown.syntax.inline import LONGEST_MARKUP
from vault_memory.markdown.syntax.links import definitions

_FILE_HEADER = re.compile(r"^--- (?:/dev/null|a/(.*))\n\+\+\+ (?:/dev/null|b/(.*))\n", re.M)
_ATTACHMENT = re.compile(r"\.(?:png|jpe?g|gif|svg|webp|avif|bmp|pdf|mp[34]|m4a|wav|webm|mov|canvas|base)$", re.I)
_MAY_BE_MARKUP = re.compile(r"[\\*_`\[<&~=^\n]|://")
_BLOCK_ID = re.compile(r"(?:^| )\^[A-Za-z\d-]+[ \t]*$", re.M)


class _Inert(mistune.HTMLRenderer):
    def render_token(self, token: dict[str, Any], state: mistune.BlockState) -> str:
        """A link to a note has to say where it stands, since its target may be relative to that."""
        if token["type"] in ("link", "wikilink"):
            token["attrs"]["origin"] = state.env["origin"]
        return super().render_token(token, state)

    def link(self, text: str, url: str, title: str | None = None, origin: dict[str, Any] | None = None) -> str:
        if url.lower().startswith(("https://", "http://", "mailto:")):
            return f'<a href="{mistune.escape(url)}" rel="noreferrer">{text}</a>'
        path = unquote(url).partition("#")[0]
        if url and ":" not in path and "//" not in path and posixpath.splitext(path)[1].lower() in ("", ".md"):
            return self.wikilink(text, unquote(url), origin or {})
        return f"{text} ({mistune.escape(unquote(url))})"

    def wikilink(self, text: str, target: str, origin: dict[str, Any]) -> str:
        if _ATTACHMENT.search(target.partition("#")[0]):
            return f'<span class="quiet">[file: {mistune.escape(target)}]</span>'
        return f'<a href="{mistune.escape(url_for("reading.follow", link=target, **origin))}">{text}</a>'

    def image(self, text: str, url: str, title: str | None = None) -> str:
        return f'<span class="quiet">[image: {text or mistune.escape(url)}]</span>'

    def inline_html(self, html: str) -> str:
        return "<br>" if re.fullmatch(r"<br ?/?>", html) else super().inline_html(html)  # a line break in a row

    def text(self, text: str) -> str:
        return mistune.escape(unescape(text))


def _wikilink(_: mistune.InlineParser, match: re.Match[str], state: mistune.InlineState) -> int:
    target, _bar, label = match["target"].replace("\\|", "|").partition("|")
    shown = {"type": "text", "raw": label or target.rpartition("/")[2].replace("#", " › ").removeprefix(" › ")}
    state.append_token({"type": "wikilink", "children": [shown], "attrs": {"target": target.strip()}})
    return match.end()


_renderer = _Inert()
_markdown = mistune.create_markdown(renderer=_renderer, hard_wrap=True, plugins=["strikethrough", "mark", "url"])
_markdown.inline.register("wikilink", r"!?\[\[(?P<target>[^\[\]\n]{1,300})\]\]", _wikilink, before="link")


class Inline:
    """Renders the text of one file. `whole` is all its Markdown, for the references that it defines."""

    def __init__(self, file: str, whole: str = "", vault: str | None = None) -> None:
        self._state = mistune.BlockState()
        self._state.env["origin"] = {"in": file} | ({"vault": vault} if vault else {})
        for label, defined in definitions(whole).items():
            if defined.target.split() and not label.startswith("^"):
                url = defined.target.split()[0].strip("<>")
                self._state.env["ref_links"][mistune.unikey(label)] = {"url": url, "label": label}

    def __call__(self, markdown: str) -> Markup:
        if len(markdown) > LONGEST_MARKUP or not _MAY_BE_MARKUP.search(markdown):
            return Markup.escape(markdown.strip())
        tokens = _markdown.inline(_BLOCK_ID.sub("", markdown).strip(), self._state.env)
        return Markup(_renderer(tokens, self._state))


def inline_html(markdown: str, file: str, vault: str | None = None) -> Markup:
    return Inline(file, vault=vault)(markdown)


def with_code(message: str) -> Markup:
    """One of our own messages, whose commands stand in backticks."""
    return Markup(re.sub(r"`(vault-memory [^`]+|\w+ --[\w -]+)`", r"<code>\1</code>", str(Markup.escape(message))))


def by_file(diff: str, files: Sequence[str]) -> list[tuple[str, list[str]]]:
    """A diff's parts, each with a title, and one for each of its `files` that comes or goes empty.

    Our own bookkeeping comes last.
    """
    _, *parts = _FILE_HEADER.split(diff)
    titled = [
        (f"{new} (new)" if not old else new or f"{old} (removed)", lines.splitlines())
        for old, new, lines in zip(parts[::3], parts[1::3], parts[2::3], strict=True)
    ]
    named = {*parts[::3], *parts[1::3]}
    titled += [(f"{file} (an empty file, made or removed)", []) for file in files if file not in named]
    return sorted(titled, key=lambda part: (part[0].startswith("."), part[0]))
