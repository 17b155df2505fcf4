"""What deep storage already says about an entry, so that each thing is said once.

Two texts are the same only if they are equal but for white space and markup. A part of a text is not that text.
"""

import re
from textwrap import dedent

from vault_memory.draft import Draft
from vault_memory.language.vocabulary import says
from vault_memory.language.words import key_of, without_name
from vault_memory.markdown.read.fields import section_pairs
from vault_memory.markdown.syntax.blocks import Section
from vault_memory.markdown.syntax.inline import shown, struck_out_in, unseen_parts, without_marks
from vault_memory.markdown.syntax.labels import with_labels
from vault_memory.markdown.syntax.page import Page, indent_of
from vault_memory.markdown.write.own_words import own_sections, unlabelled
from vault_memory.markdown.write.parts import LISTED_UNDER
from vault_memory.markdown.write.rows import like_label
from vault_memory.model import Record

_PUNCTUATION = set("/,;:.()（），、；／·#@\"“”„«»「」'—–")

_OF_ITSELF = ("role", "affiliation", "status", "meaning", "background", "context", "file", "name", "full_name")


class Told:
    def __init__(self, draft: Draft, staying: list[Record], home: Page, name: str) -> None:
        """`home` is the page that takes what is new."""
        self._said: list[tuple[str, str]] = []  # label, or none, and text
        self._home = home
        whole = [draft.page(record.file).what_is_left_of(record) for record in staying]
        self._struck = struck_out_in("\n".join(whole))  # which is read where it is all there is, but no longer said
        rows = [text for text, record in zip(whole, staying, strict=True) if record.form != "profile"]
        self._texts = [*rows, *(dedent(text.partition("\n")[2]) for text in rows)]  # what is said of the entry itself
        profiles = [record for record in staying if record.form == "profile" and record.file == home.file]
        for record in staying:
            self._add_record(record, name, home.document.sections if record in profiles else [])
        if profiles or not staying:
            whole.append(home.text)
            for section in own_sections(home):
                self._texts.append(home.between(section.line + 1, section.end))
                for pair in unlabelled(section):
                    self._add("", pair.text)
                    self._add(pair.label, shown(pair.value))
                    self._add(section.title, pair.text)
        self._markdown = _squeezed("\n".join(whole))

    def _add_record(self, record: Record, name: str, sections: list[Section]) -> None:
        """Less what it has from these sections, which may be about something else, and from under a label."""
        first_texts = {pair.text for section in sections if section.level > 1 for pair in section_pairs(section)[:1]}
        if record.meaning not in first_texts:
            self._add("", record.meaning)
            self._add("", without_name(record.meaning, name))
        summed_up = {"Notes", *(section.title for section in sections)} if sections else set()
        for label, text in record.details.items():
            if label not in summed_up:
                self._add(label, text.partition(":; ")[0])

    def _add(self, label: str, text: str) -> None:
        """Wordings that were joined with semicolons, and the context in a closing parenthesis, count one by one."""
        text = without_marks(text)
        if text in self._struck or text.partition(": ")[2] in self._struck:
            return
        joined = re.fullmatch(r"(.+) \(([^()]+)\)", text)
        for part in [text, *(joined.groups() if joined else ())]:
            self._said += [(label, wording) for wording in {part, *part.split("; ")}]

    def is_news(self, label: str, markdown: str) -> bool:
        """Whether this still has to be said. From now on it counts as said."""
        text = shown(markdown)
        unseen = [*unseen_parts(markdown), *re.findall(r"\[\^[^\]]+\]|\]\[[^\]]+\]| \^[\w-]+$", markdown)]
        is_news = not self._has(label, text) or any(_squeezed(part) not in self._markdown for part in unseen)
        self._said.append((label, text))
        self._texts.append(markdown)
        self._markdown += f"\n{_squeezed(markdown)}"
        return is_news

    def _has(self, label: str, text: str) -> bool:
        if warned := re.fullmatch(rf"(.+) \(({LISTED_UNDER}: [^()]+)\)", text):  # as a promoted row has it
            return self._has(label, warned[1]) and self._has("", warned[2])
        needs_no_label = not label or says(label, "context", "file")
        for own, said in self._said:
            if (needs_no_label and (not own or says(own, *_OF_ITSELF))) or like_label(label, {own: ""}):
                is_cut_short = text.endswith("…") and len(text) > 1 and said.startswith(text[:-1])
                if said == text or is_cut_short or f"; {text}; " in f"; {said}; ":
                    return True
            if label and said in (f"{label}: {text}", f"{label} as listed: {text}"):
                return True
        return False

    def lacks(self, lines: list[str], *, under: str = "", from_home: bool = False) -> bool:
        """Whether a block still has to be written, with `under` in the section of that title.

        One that comes `from_home` is in that page so far, under another entry.
        """
        block = _labelled("\n".join(lines))
        texts = [self._section_text(under)] if under else self._texts
        if lines and lines[0].startswith("#") and not (under or from_home):  # it says itself what it is about
            texts = [*texts, self._home.text]
        return bool(block) and not any(f"\n{block}\n" in f"\n{_labelled(text)}\n" for text in texts)

    def _section_text(self, title: str) -> str:
        """With its subsections."""
        sections = self._home.document.sections
        for at, section in enumerate(sections):
            is_a_top = section.level and (not section.parent or section.parent.level < 2)
            if is_a_top and key_of(section.title) == key_of(title):
                following = (other.line for other in sections[at + 1 :] if other.level <= section.level)
                return self._home.between(section.line, next(following, len(self._home) + 1) - 1)
        return ""


def _labelled(markdown: str) -> str:
    return _squeezed("\n".join(with_labels(_with_parents(markdown.splitlines()))))


def _with_parents(lines: list[str]) -> list[str]:
    """Each indented line behind those that it stands under."""
    above: list[str] = []
    found = []
    for line in lines:
        if line.strip():
            above = [*(other for other in above if indent_of(other) < indent_of(line)), line]
        found.append(" ".join(map(str.strip, above)) if line.strip() else "")
    return found


def _squeezed(markdown: str) -> str:
    """Whole lines stay whole, whatever their indent, their heading level and the blank ones between."""
    lines = [line.strip().lstrip("#").replace("\\|", "|") for line in markdown.splitlines() if line.strip()]
    return "\n".join(lines)


def says_more_than(markdown: str, names: list[str]) -> bool:
    """Whether a key or list of names has a link, comment, remark or symbol besides these names."""
    own = {word for name in names for word in key_of(name).split()}
    others = (word for word in key_of(shown(markdown)).split() if word not in own)
    return bool(unseen_parts(markdown)) or "[^" in markdown or any(word not in _PUNCTUATION for word in others)
