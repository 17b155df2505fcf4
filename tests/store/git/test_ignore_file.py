from hypothesis import given, settings
from hypothesis import strategies as st
from pathspec import GitIgnoreSpec

from vault_memory.store.git.ignore_file import GitIgnore

PIECES = ["a", "b", ".md", "/", "*", "**", "?", "[ab]", "[!a]", "\\ ", "\\#", " "]
patterns = st.builds(str.__add__, st.sampled_from(["", "!"]), st.lists(st.sampled_from(PIECES), min_size=1, max_size=4).map("".join))  # fmt: skip
paths = st.lists(st.sampled_from(["a", "b", "ab.md", "a b", "#a"]), min_size=1, max_size=3).map("/".join)


@settings(max_examples=400)
@given(st.lists(patterns.filter(lambda line: line.strip("! ")), max_size=3), paths)
def test_passing_over_paths_without_a_patterns_text_changes_no_verdict(lines, path):
    assert GitIgnore(lines).verdict(path) == GitIgnoreSpec.from_lines(lines).check_file(path).include
