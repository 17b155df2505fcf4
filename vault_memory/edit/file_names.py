"""The ways in which people name a note after its subject, and which of them some notes follow."""

import re
from collections import Counter
from collections.abc import Callable

from vault_memory.edit import validate
from vault_memory.markdown.read.note_names import spelled_out
from vault_memory.markdown.read.roles import page_name, subject_of

Style = Callable[[str], str]


def _as_written(name: str) -> str:
    """Without what Windows or a wikilink cannot have in a file's name."""
    safe = " ".join(re.sub(r'[\\/:*?"<>|#^\[\]%]', " ", name).split()).strip(". ").encode()[:150]
    is_reserved = validate.slug(name).endswith("-1") and not name.endswith("1")
    return safe.decode(errors="ignore") if safe and not is_reserved else validate.slug(name)


def _surname_first(name: str) -> str:
    given, _, surname = _as_written(name).rpartition(" ")
    return f"{surname}, {given}" if given else surname


_STYLES: tuple[Style, ...] = (  # of two that fit as many notes, the earlier wins
    _as_written,
    validate.slug,
    _surname_first,
    lambda name: _as_written(name).replace(" ", ""),
    lambda name: _as_written(name).replace(" ", "-"),
    lambda name: _as_written(name).replace(" ", "_"),
    lambda name: validate.slug(name).replace("-", "_"),
    lambda name: _as_written(name).lower(),
)


def style_of(named: list[tuple[str, str]]) -> Style:
    """The style that fits most of these files, each with the name of its subject."""

    def fit(style: Style) -> tuple[int, int]:
        """Failing the names, which may be in another script, what the files' own names spell."""
        subjects = [(subject_of(file), name) for file, name in named]
        by_name = sum(subject == style(name) for subject, name in subjects)
        return by_name, sum(subject == style(spelled_out(subject)) for subject, _ in subjects)

    return max(_STYLES, key=fit)


def prefix_of(files: list[str]) -> str:
    """What most of these files have before their subject, such as `Person - `, `Person___` or `@`."""
    return Counter(map(_prefix, files)).most_common(1)[0][0]


def _prefix(file: str) -> str:
    shown = page_name(file).removesuffix(subject_of(file))
    if shown == page_name(file):
        return ""
    return shown.replace("/", "___" if "___" in file else "%2F")
