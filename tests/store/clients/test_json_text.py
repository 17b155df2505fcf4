import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vault_memory.store.clients.json_text import JsonText, WrongShape

WORDS = st.text('ab/*",:]}\\é ', max_size=4)
VALUES = st.recursive(
    st.none() | st.integers(0, 9) | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=6,
)
GAPS = st.sampled_from(["", " ", "\n  ", "\r\n\t", ' // a "note", }\n', " /* a, note */ ", "\n// note\n"])
OURS = {"command": "x", "args": ["mcp"]}


@st.composite
def documents(draw):
    """An object, and a text of it with any white space, comments and last commas."""

    def text(value):
        if not isinstance(value, dict | list):
            return json.dumps(value)
        is_object = isinstance(value, dict)
        items = (
            [f"{json.dumps(key)}{draw(GAPS)}:{text(value[key])}" for key in value] if is_object else map(text, value)
        )
        inside = ",".join(f"{draw(GAPS)}{item}{draw(GAPS)}" for item in items)
        inside += draw(st.sampled_from(["", ","])) if value else ""
        return ("{%s}" if is_object else "[%s]") % (inside + draw(GAPS))

    value = draw(st.dictionaries(WORDS, VALUES, max_size=3))
    return value, draw(GAPS) + text(value) + draw(GAPS)


@given(documents())
def test_an_addition_changes_nothing_else_and_can_be_taken_back(document):
    value, text = document
    settings = JsonText(text, "comments and commas")
    settings.put(("servers", "ours"), OURS)
    settings.append(("hooks", "Stop"), 1)
    assert list(settings.value.items()) == [*value.items(), ("servers", {"ours": OURS}), ("hooks", {"Stop": [1]})]
    settings.remove(("servers", "ours"))
    settings.remove(("hooks", "Stop", 0))
    assert (settings.value, "".join(settings.text.split())) == (value, "".join(text.split()))


@given(documents(), st.data())
def test_removing_any_key_keeps_the_others_and_every_comment(document, data):
    value, text = document
    key = data.draw(st.sampled_from([*value, "absent"]))
    settings = JsonText(text, "comments and commas")
    settings.remove((key,))
    assert settings.value == {name: item for name, item in value.items() if name != key}
    assert settings.text.count("note") == text.count("note")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('{"a": 1}', '{"a": 1, "b": [2]}'),
        ('{\n\t"a": 1 // why\n}\n', '{\n\t"a": 1, // why\n\t"b": [\n\t\t2\n\t]\n}\n'),
        ('\ufeff{\r\n "a": 1,\r\n}', '\ufeff{\r\n "a": 1,\r\n "b": [\r\n  2\r\n ],\r\n}'),
        ("{\n  // none yet\n}", '{\n  // none yet\n  "b": [\n    2\n  ]\n}'),
    ],
)
def test_an_addition_is_laid_out_like_the_file(before, after):
    settings = JsonText(before, "comments and commas")
    settings.append(("b",), 2)
    assert settings.text == after
    settings.remove(("b", 0))
    assert settings.text == before


@pytest.mark.parametrize(("text", "dialect"), [("{} // x", "plain"), ('{"a": 1,}', "comments"), ("{/* x", "comments")])
def test_what_the_client_would_not_parse_is_refused(text, dialect):
    with pytest.raises(ValueError, match="line 1"):
        JsonText(text, dialect)


@pytest.mark.parametrize("text", ['{"a": null}', '{"a": []}', '{"a": "b"}'])
def test_a_value_of_another_kind_is_never_replaced(text):
    with pytest.raises(WrongShape):
        JsonText(text).put(("a", "b"), 1)
