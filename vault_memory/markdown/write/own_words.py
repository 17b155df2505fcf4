"""What a page says of its own subject. The same words under "Her son" or "Never:" say something else."""

from collections.abc import Iterable, Iterator

from vault_memory.language.vocabulary import says
from vault_memory.language.words import key_of
from vault_memory.markdown.read.fields import section_pairs
from vault_memory.markdown.syntax.blocks import Section
from vault_memory.markdown.syntax.inline import escape, is_struck_out, plain
from vault_memory.markdown.syntax.labels import labels_in, set_apart
from vault_memory.markdown.syntax.page import Page
from vault_memory.markdown.syntax.pairs import Pair
from vault_memory.markdown.write.profile_fields import is_aside

USUAL_SECTIONS = ("Notes", "Communication", "Background", "History")  # ours, which an outline does without


def is_usual(title: str) -> bool:
    return title.capitalize() in USUAL_SECTIONS or says(title, "context", "communication", "background")


def own_sections(page: Page) -> list[Section]:
    """The opening, and the sections such as Notes that stand under no heading of another kind."""
    own: list[Section] = []
    for section in page.document.sections:
        is_under_another = section.parent and section.parent not in own
        if not is_under_another and (is_usual(section.title) or not is_aside(page, section)):
            own.append(section)
    return own


def unlabelled(section: Section, title: str = "") -> Iterator[Pair]:
    """A section's paragraphs and unlabelled bullets. In an outline, also those under this or a usual title."""
    labels = labels_in(section)
    apart = {line for block in set_apart(section) for line in range(block.line, block.end + 1)}
    for pair in section_pairs(section):
        if pair.line not in apart and (not labels or pair.line <= labels[0].end or pair.form != "bullet"):
            yield pair
            heading = pair.text.lstrip("# ")
            yield from pair.children if is_usual(heading) or key_of(heading) == key_of(title) else ()


def has_text(sections: Iterable[Section], text: str, title: str = "") -> bool:
    """Whether a bullet or paragraph says just this."""
    every = (pair for section in sections for pair in unlabelled(section, title))
    return any(says_just(pair.text, plain(escape(text))) and not is_struck_out(pair.markdown) for pair in every)


def says_just(one: str, other: str) -> bool:
    """Whether two texts differ at most in white space, a capital to start with, and a full stop to end on."""
    first, second = (" ".join(text.split()).removesuffix(".") for text in (one, other))
    return first[:1].lower() == second[:1].lower() and first[1:] == second[1:]
