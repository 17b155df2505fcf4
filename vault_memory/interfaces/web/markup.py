"""Users' files as the page shows them: Markdown in which nothing runs or loads, diffs, and links to Obsidian."""

import os
import re
from urllib.parse import quote

import mistune
from flask import url_for
from markupsafe import Markup

from vault_memory.interfaces.web.visit import site
from vault_memory.markdown.formats.fact_lines import fact_sections, read_facts
from vault_memory.markdown.syntax.page import Page
from vault_memory.resolve import link_target

LONGEST_SHOWN = 50_000  # characters of one profile
_PROPERTIES_AND_TITLE = re.compile(r"(?:---\r?\n(?s:.*?)\n---[ \t]*\r?\n)?\s*(?:# .*\n?)?")
_FILE_HEADER = re.compile(r"^--- (?:/dev/null|a/(.*))\n\+\+\+ (?:/dev/null|b/(.*))\n", re.M)


class _Inert(mistune.HTMLRenderer):
    def link(self, text: str, url: str, title: str | None = None) -> str:
        if url.lower().startswith(("https://", "http://", "mailto:")):
            return f'<a href="{mistune.escape(url)}" rel="noreferrer">{text}</a>'
        return f"{text} ({mistune.escape(url)})"

    def image(self, text: str, url: str, title: str | None = None) -> str:
        return f'<span class="quiet">[image: {text or mistune.escape(url)}]</span>'

    def inline_html(self, html: str) -> str:
        return "<br>" if html == "<br>" else super().inline_html(html)  # how we write a line break in a row

    def wikilink(self, text: str, target: str) -> str:
        return str(Markup('<a href="{}">{}</a>').format(url_for("browse.search", q=target), Markup(text)))


def _wikilink(_: mistune.InlineParser, match: re.Match[str], state: mistune.InlineState) -> int:
    target = link_target(f"[[{match['target']}]]")
    label = {"type": "text", "raw": match["target"].partition("|")[2] or target}
    state.append_token({"type": "wikilink", "children": [label], "attrs": {"target": target}})
    return match.end()


_markdown = mistune.create_markdown(renderer=_Inert(), hard_wrap=True, plugins=["table", "strikethrough"])
_markdown.inline.register("wikilink", r"!?\[\[(?P<target>[^\[\]\n]{1,300})\]\]", _wikilink, before="link")


def profile_html(text: str) -> Markup:
    """A profile without its properties, title and facts, which the view has already."""
    body = _PROPERTIES_AND_TITLE.sub("", _without_facts(Page(text[:LONGEST_SHOWN])), count=1)
    return Markup(_markdown(body + ("\n\n*The rest is in the file.*" if len(text) > LONGEST_SHOWN else "")))


def passage_html(text: str) -> Markup:
    return Markup(_markdown(text))


def _without_facts(page: Page) -> str:
    for section in reversed(fact_sections(page.document)):
        shown = {line for fact in read_facts(section) if not fact.problem for line in range(fact.line, fact.end + 1)}
        rest = [page[line] for line in range(section.line, section.end + 1) if line not in shown]
        page.replace(section.line, section.end, rest if "".join(rest[1:]).strip() else [])
    return page.text


def by_file(diff: str) -> list[tuple[str, list[str]]]:
    """A diff's parts, each with a title. Our own bookkeeping comes last."""
    _, *parts = _FILE_HEADER.split(diff)
    titled = [
        (f"{new} (new)" if not old else new or f"{old} (removed)", lines.splitlines())
        for old, new, lines in zip(parts[::3], parts[1::3], parts[2::3], strict=True)
    ]
    return sorted(titled, key=lambda part: (part[0].startswith("."), part[0]))


def obsidian_url(file: str) -> str:
    return f"obsidian://open?path={quote(os.fsencode(os.path.join(site().memory.root, file)), safe='')}"
