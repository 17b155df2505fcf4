from hypothesis import given, settings
from hypothesis import strategies as st

from vault_memory.markdown.syntax.inline import cells, escape, plain

AWKWARD = st.lists(
    st.sampled_from([*"ab1 |\\*_`[]()<>!-#%@&;~=.:\né语", "<!--", "&amp;", "<br>", "[[", "**", "http://x.y"])
)


@settings(max_examples=600)
@given(AWKWARD.map("".join))
def test_escaped_text_reads_back_as_given_and_stays_in_its_cell(text):
    row = cells(f"| {escape(text)} | next |")
    assert [plain(cell) for cell in row] == [text.strip(), "next"]
    assert " @" not in f" {escape(text)}"


def test_ordinary_text_is_not_escaped():
    text = "R&D's lag_seconds (50%), ana@example.org: a > b = c"
    assert escape(text) == text
