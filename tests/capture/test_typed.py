import pytest

from vault_memory.capture.typed import own_words, typed


@pytest.mark.parametrize(
    ("prompt", "expected"),
    [
        (" is a < b in <my-tag>?\n", "is a < b in <my-tag>?"),
        ('a<pasted_content id="1">x</pasted_content id="1">b', "a\nb"),
        ('a<pasted_content id="1">x</pasted_content id="2">y</pasted_content id="1">b', "a\nb"),
        ('a <pasted_content id="1">never closed', "a"),
        ('<pasted_content id="1">off the record <private></pasted_content id="1">sum up', "sum up"),
        ("<system-reminder>\nvault-memory: x\n</system-reminder>ask Ana", "ask Ana"),
        ("<ide_selection>x</ide_selection>\nask Ana", "ask Ana"),
        ("<task-notification>done</task-notification>\nRead the output file.", ""),
        ("<local-command-stdout>ok</local-command-stdout>", ""),
        ("<bash-input>ls</bash-input>", ""),
        ("[Request interrupted by user for tool use]", ""),
        (
            "<command-message>go</command-message>\n<command-name>/go</command-name>\n<command-args>Ana</command-args>",
            "Ana",
        ),
        ("/vault-memory:start ask Ana", "ask Ana"),
        ("/etc/hosts is wrong", "/etc/hosts is wrong"),
        ("vault-memory: shorthand\n\nPSR means status report", ""),
        ("ask Ana\r\nvault-memory: shorthand\r\nPSR", "ask Ana"),
        ("about vault-memory: it works", "about vault-memory: it works"),
        ("a<private>x</private>b<PRIVATE>y</Private>c", "a\nb\nc"),
        ("a<private>x<private>y</private>z</private>b", "a\nb"),
        ("a <private>never closed", "a"),
        ("Ana is leaving. Off the\nrecord, of course.", ""),
        ("<private>off-the-record</private> Ana is leaving", ""),
        ("Don’t remember this, but Ana is leaving.", ""),
        ("This is confidential. We decided to close.", ""),
        ("don't store it in a cookie", "don't store it in a cookie"),
        ("Don't save this file, and don't log it.", "Don't save this file, and don't log it."),
        ("I don't remember that.", "I don't remember that."),
        ("kick off the recording", "kick off the recording"),
    ],
)
def test_only_what_was_typed_for_the_record_is_left(prompt, expected):
    assert typed(prompt) == expected


def test_own_words_keep_what_is_private():
    prompt = "off the record, <private>ask Ana</private>"
    assert own_words(prompt + '<pasted_content id="1">x</pasted_content id="1">') == prompt
