import pytest
from hypothesis import given
from hypothesis import strategies as st

from vault_memory.edit.three_way import joined


@pytest.mark.parametrize(
    ("ours", "theirs", "expected", "clashes"),
    [
        ("aXcd", "abcde", "aXcde", []),
        ("aXcd", "abYd", "aXYd", []),
        ("abcdX", "abcdY", "abcdYX", []),
        ("abcdX", "abcdX", "abcdX", []),
        ("acd", "Yabcd", "Yacd", []),
        ("aXcd", "aYcZ", "aXcZ", [("X", "Y")]),
        ("aXcd", "acd", "aXcd", [("X", "")]),
        ("ad", "abYcd", "ad", [("", "bYc")]),
    ],
)
def test_edits_join_unless_they_are_to_the_same_lines(ours, theirs, expected, clashes):
    lines, found = joined(list("abcd"), list(ours), list(theirs))
    assert ("".join(lines), [("".join(clash.ours), "".join(clash.theirs)) for clash in found]) == (expected, clashes)


@given(*[st.lists(st.sampled_from(letters), max_size=7) for letters in ("abc", "abcX", "abcY")])
def test_no_new_line_is_lost_without_a_clash_that_shows_it(base, ours, theirs):
    lines, clashes = joined(base, ours, theirs)
    assert lines.count("X") == ours.count("X")
    assert lines.count("Y") + sum(clash.theirs.count("Y") for clash in clashes) == theirs.count("Y")
    assert joined(base, ours, base) == (ours, [])
    assert joined(base, base, theirs) == (theirs, [])
