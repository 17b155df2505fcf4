import io
import json
import tracemalloc
from datetime import UTC, datetime

import pytest

from vault_memory.capture.transcripts import MAX_LINE_BYTES, Transcript


def line(kind, **fields):
    record = {"type": kind, "uuid": "u1", "sessionId": "s1", "cwd": "/v", "timestamp": "2026-01-05T09:00:00.000Z"}
    return json.dumps(record | fields).encode() + b"\n"


def user(content, **fields):
    return line("user", message={"role": "user", "content": content}, **fields)


def agent(text, id="m1", **fields):
    return line("assistant", message={"id": id, "content": [{"type": "text", "text": text}]}, **fields)


def queued(prompt, **fields):
    return line("attachment", attachment={"type": "queued_command", "prompt": prompt} | fields)


TOOL_CALL = line("assistant", message={"id": "m1", "content": [{"type": "tool_use", "name": "Bash"}]})
TOOL_RESULT = user([{"type": "tool_result", "content": "PSR means nothing"}])


def read(data, offset=0):
    transcript = Transcript(io.BytesIO(data), offset)
    return [message.text for message in transcript], transcript


def ids(data):
    return [message.id for message in Transcript(io.BytesIO(data))]


def test_a_prompt_comes_with_its_place_and_time():
    data = user("ask Ana", origin={"kind": "human"})
    (message,) = Transcript(io.BytesIO(data))
    assert (message.role, message.text, message.session, message.cwd) == ("user", "ask Ana", "s1", "/v")
    assert (message.timestamp, message.offset) == (datetime(2026, 1, 5, 9, tzinfo=UTC), len(data))


def test_prompts_and_closing_replies_are_read_and_resume_from_any_of_them():
    data = user("fix it") + agent("Let me look.") + TOOL_CALL + TOOL_RESULT + queued("and ask Ana")
    data += agent("Fixed.", "m2") + agent("Asked.", "m2") + user([{"type": "image"}, {"type": "text", "text": "see"}])
    data += agent("Seen.", "m3")
    texts = ["fix it", "and ask Ana", "Fixed.\n\nAsked.", "see", "Seen."]
    assert read(data)[0] == texts
    for count, message in enumerate(Transcript(io.BytesIO(data)), 1):
        assert read(data, message.offset)[0] == texts[count:]


@pytest.mark.parametrize(
    "data",
    [
        user("x", isMeta=True),
        user("x", isCompactSummary=True),
        user("x", isSidechain=True) + agent("x", isSidechain=True),
        user("x", origin={"kind": "task-notification"}),
        user("vault-memory: PSR means status report"),
        queued("x", origin={"kind": "peer"}),
        queued("x", commandMode="task-notification"),
        line("attachment", attachment={"type": "hook_additional_context", "content": ["x"]}),
        line("api-request-blob", message={"role": "user", "content": "x"}),
        agent("A reply whose prompt was compacted away."),
        TOOL_RESULT,
    ],
)
def test_what_no_person_typed_is_passed_over(data):
    texts, transcript = read(data)
    assert (texts, transcript.offset, transcript.damaged, transcript.unknown) == ([], len(data), 0, 0)


def test_bad_lines_are_skipped_and_counted():
    damaged = [user("cut")[:40] + b"\n", b"[]\n", b"\xff\n", b"[" * 100_000 + b"\n", user(7), user("x", timestamp="")]
    texts, transcript = read(b"".join(damaged) + line("novelty") + b"\n" + user("ask Ana"))
    assert (texts, transcript.damaged, transcript.unknown) == (["ask Ana"], 6, 1)


def test_a_byte_order_mark_crlf_and_half_an_emoji_are_read():
    assert read(b"\xef\xbb\xbf" + user("hi \ud83d").replace(b"\n", b"\r\n"))[0] == ["hi ?"]


def test_an_unfinished_line_waits_for_the_next_reading():
    data = user("one") + user("two")
    texts, transcript = read(data[:-5])
    assert (texts, transcript.damaged) == (["one"], 1)
    assert read(data, transcript.offset)[0] == ["two"]


def test_a_whole_last_line_needs_no_line_end():
    data = user("one") + user("two")
    texts, transcript = read(data[: len(user("one")) - 1])
    assert (texts, transcript.damaged) == (["one"], 0)
    assert read(data, transcript.offset)[0] == ["two"]


def test_a_file_that_shrank_is_read_from_its_start():
    assert read(user("one"), offset=9999)[0] == ["one"]


@pytest.mark.parametrize("prompt", ["off the record, draft my notice", "<private>draft my notice</private>"])
def test_the_reply_to_a_private_prompt_is_withheld_even_from_a_later_reading(prompt):
    start = user("hello") + user(prompt) + queued("be brief")
    data = start + agent("Drafted your notice.") + user("next") + agent("Done.", "m2")
    assert read(data)[0] == ["hello", "be brief", "next", "Done."]
    assert read(data, read(start)[1].offset)[0] == ["be brief", "next", "Done."]


def test_going_off_the_record_lasts_until_it_is_ended_even_for_a_later_reading():
    start = user("hello") + user("The next few messages are off the record.") + user("We let Ana go.")
    data = start + agent("Drafted it.") + user("Ana knows.") + user("Back on the record, fix the build.")
    assert read(data)[0] == ["hello", "Back on the record, fix the build."]
    assert read(data, read(start)[1].offset)[0] == ["Back on the record, fix the build."]


@pytest.mark.parametrize(
    "aside", ["Bo is leaving next month, but that's off the record.", "Off the record Bo is going"]
)
def test_one_aside_off_the_record_is_about_itself_alone(aside):
    assert read(user("hello") + user(aside) + user("next"))[0] == ["hello", "next"]


def test_a_turn_can_be_taken_off_the_record_by_the_next_prompt():
    data = user("hello") + user("We let Ana go.") + agent("Drafted it.") + user("sorry, that was off the record")
    assert read(data + user("next"))[0] == ["hello", "next"]


def test_forks_keep_identities_and_a_repeated_prompt_has_its_own():
    original = ids(user("go") + agent("Done."))
    assert ids(user("go", sessionId="s2", promptId="new") + agent("Done.", sessionId="s2")) == original
    fork = {"uuid": "u9", "forkedFrom": {"messageUuid": "u1"}, "timestamp": "2026-02-01T00:00:00Z"}
    assert ids(user("go", **fork) + agent("Done.", **fork)) == original
    assert ids(user("go", uuid="u2")) != original[:1]


def test_a_fork_of_an_sdk_fork_keeps_identities():
    fork = {"uuid": "u9", "forkedFrom": {"messageUuid": "u5"}}
    assert ids(user("go", turnPromptId="p1", **fork)) == ids(user("go", turnPromptId="p1"))


def test_a_huge_line_is_skipped_in_bounded_memory():
    file = io.BytesIO(user("x" * 8 * MAX_LINE_BYTES) + user("ask Ana"))
    tracemalloc.start()
    transcript = Transcript(file)
    texts = [message.text for message in transcript]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (texts, transcript.oversized) == (["ask Ana"], 1)
    assert peak < 4 * MAX_LINE_BYTES
