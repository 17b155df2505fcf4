"""What the reply to a new fact says of those that it ended, and of what it leaves standing."""

from vault_memory.draft import Draft
from vault_memory.entries.entry import Entry
from vault_memory.language.vocabulary import says
from vault_memory.language.words import key_of, one_line
from vault_memory.markdown.formats.fact_lines import (
    FactLine,
)
from vault_memory.markdown.write.amend import whole_words


def ending(fact: FactLine, earlier_end: str | None) -> str:
    return f"; ended {fact.object}" + (f", which was until {earlier_end}" if earlier_end else "")


def still_summed_up_by(draft: Draft, subject: str, over: list[str], replacing: FactLine | None) -> str:
    """A fact changes no field, so the meaning that prompts get may go on giving what has ended or was replaced."""
    for entry in draft.exact(subject, "person", "project")[:1]:
        outdated = [*over, *(_rival_fields(entry, replacing) if replacing else ())]
        if any(whole_words(entry.meaning, text) for text in outdated):
            return f"; prompts still get “{one_line(entry.meaning, 80)}”, until you replace that in the profile"
    return ""


def _rival_fields(entry: Entry, fact: FactLine) -> list[str]:
    """What its fields for the same thing say, where that is something else."""
    groups = [group for group in ("role", "affiliation") if says(fact.relation, group)]
    fields = (text for label, text in entry.details.items() if says(label, *groups))
    return [text for text in fields if key_of(text) != key_of(fact.object)]
