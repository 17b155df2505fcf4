"""From a conversation to what may be kept of it. No text gets past here unredacted."""

import re
from collections.abc import Callable, Sequence

from vault_memory.capture.harvest import Finding, accomplished, harvest
from vault_memory.capture.typed import typed
from vault_memory.language.redact import redact
from vault_memory.language.tokens import REDACTED

MAX_PROMPT = 20_000  # characters; a longer prompt is a pasted document


def keepable(text: str) -> str:
    """Without secrets or control characters."""
    return redact(re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "", re.sub(r"\r\n?", "\n", text)))


def in_prompt(prompt: str, known: Callable[[str], str | None]) -> Sequence[Finding]:
    """Most prompts hold nothing, and are spared the cost of redaction."""
    if len(prompt) > MAX_PROMPT or not harvest(prompt, known):
        return ()
    return [found for found in harvest(keepable(prompt), known) if REDACTED not in f"{found.name}{found.meaning}"]


def in_reply(reply: str, prompt: str) -> Finding | None:
    """A reply may repeat its prompt's password without the words that showed it to be one, so then it is not kept."""
    if not accomplished(reply) or redact(prompt[:MAX_PROMPT]) != prompt[:MAX_PROMPT]:
        return None
    excerpt = accomplished(keepable(typed(reply)))
    return Finding("accomplished", excerpt) if excerpt else None
