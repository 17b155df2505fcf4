"""What a person typed, apart from all that travels with it in a prompt.

The prompt hook imports this, so it needs only `re`, and compiles nothing for a plain prompt.
"""

import re

from vault_memory.language.private import is_off_the_record, without_private

_MACHINE_MESSAGES = (
    "<task-notification>",
    "<local-command-",
    "<bash-input>",
    "<bash-stdout>",
    "<bash-stderr>",
    "<session-start-hook>",
    "<tick>",
    "<goal>",
    "[Request interrupted by user",
)
_WRAPPER = (
    r"<(pasted_content|system-reminder|task-notification|ide_opened_file|ide_selection|command-name|command-message"
    r"|hook_context|session_context|system_reminder)( [^<>\n]{0,200})?>"
)
_INJECTION = "vault-memory:"
_ATTACHED = "--- Content from referenced files ---"  # Gemini adds this, and then the files that a prompt names with @
PROMPT_ENDS = 3_000  # characters decoded at each end of a long prompt; the middle of one is pasted


def typed(prompt: str) -> str:
    """Only what a person typed and wants on the record."""
    text = own_words(prompt)
    return "" if is_off_the_record(text) else without_private(text, "\n").strip()


def own_words(prompt: str) -> str:
    """The prompt without pasted text, machine messages, our injections or a command's name. Private text stays."""
    prompt = prompt.partition(_ATTACHED)[0]
    text = (_without_wrappers(prompt) if "<" in prompt else prompt).lstrip("\ufeff").strip()
    if prompt.lstrip().startswith(_MACHINE_MESSAGES) or text.startswith(_MACHINE_MESSAGES):
        return ""
    if _INJECTION in text:  # nothing marks an injection's end, so all that follows it goes too
        text = re.split(rf"(?m)^[ \t]*+{_INJECTION}", text, maxsplit=1)[0]
    if text.startswith("/"):
        text = re.sub(r"^/[\w:-]++(?!\S)", "", text)
    return text.strip()


def ends(text: str) -> str:
    """The part of a prompt in which we look for shorthand."""
    if len(text) <= 2 * PROMPT_ENDS:
        return text
    return text[:PROMPT_ENDS].rpartition(" ")[0] + "\n\n" + text[-PROMPT_ENDS:].partition(" ")[2]


def _without_wrappers(text: str) -> str:
    """A wrapper ends at its closing tag, else with the text. It leaves a line break, so that no sentence spans it."""
    if "_" not in text and "-" not in text:
        return text
    kept, position, wrapper = [], 0, re.compile(_WRAPPER)
    while opening := wrapper.search(text, position):
        kept.append(text[position : opening.start()])
        # A paste closes with its own id, and so may hold other pastes' tags.
        closing = f"</{opening[1]}{opening[2] or ''}>" if opening[1] == "pasted_content" else f"</{opening[1]}>"
        end = text.find(closing, opening.end())
        position = len(text) if end < 0 else end + len(closing)
    kept.append(text[position:])
    return "\n".join(kept).replace("<command-args>", "").replace("</command-args>", "")
