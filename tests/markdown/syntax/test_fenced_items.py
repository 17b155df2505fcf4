"""Code that opens on a bullet ends at its own fence, for every reader."""

import pytest

from vault_memory.markdown.formats.dated import dated_lines
from vault_memory.markdown.syntax.blocks import parse
from vault_memory.markdown.syntax.links import find_links


@pytest.mark.parametrize("indent", ["", "\t", "    "])
def test_what_follows_is_not_code(indent):
    code = "".join(f"{indent}{line}\n" for line in ["- ```sh", "  # [[Inside]]", "", "  - ls", "  ```"])
    text = f"{code}## 2026-05-02\n- [[After]] %%aside%%\n"
    blocks = [(block.kind, block.line, block.end) for section in parse(text).sections for block in section.blocks]
    assert blocks == [("item", 1, 5), ("item", 7, 7)]
    assert parse(text).sections[-1].blocks[0].text == "[[After]]"
    assert [link[1] for link in find_links(text) if link[0] == "wiki"] == ["After"]
    assert str(list(dated_lines(text, None))[6].day) == "2026-05-02"


def test_a_fence_that_is_never_closed_ends_with_its_bullet():
    assert [block.text for block in parse("- ```\n  ls\n- Next\n").sections[0].blocks] == ["``` ls", "Next"]
