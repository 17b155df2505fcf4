"""The laws that every change is checked against before it is written."""

import re
from collections import Counter
from dataclasses import dataclass

from vault_memory.language.words import fold, tokenizer
from vault_memory.markdown.syntax.page import Misread, Page

_NO_WORDS = re.compile(r"^[ \t>]*\d{1,9}[.)](?=\s)|<br ?/?>|&#?\w+;", re.M)


@dataclass
class Revision:
    """One Markdown file before and after a change."""

    file: str
    before: str
    after: str
    page: Page


def words(markdown: str) -> list[str]:
    """The words of a text, without case or accents. List numbers and line breaks are markup."""
    text = fold(_NO_WORDS.sub(" ", markdown))
    return [word for word in tokenizer(text).findall(text) if word[0].isalnum()]


def no_word_is_lost(revisions: list[Revision], standing: list[str]) -> None:
    """Each word on a removed line is on an added one, or in the `standing` text of the entries concerned."""
    arrived = set(words("\n".join(standing)))
    for revision in revisions:
        added = Counter(revision.after.splitlines()) - Counter(revision.before.splitlines())
        arrived.update(words("\n".join(added)))
    for revision in revisions:
        removed = Counter(revision.before.splitlines()) - Counter(revision.after.splitlines())
        gone = Counter(words(re.sub(r"\w+…", "", "\n".join(removed.elements()))))
        gone -= Counter(words("\n".join(revision.page.given_up)))
        if lost := [word for word in gone if word not in arrived]:
            raise Misread(f"{revision.file} would lose the words “{' '.join(lost[:8])}”")
