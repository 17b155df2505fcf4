import pytest

from vault_memory.language.frequency import is_one_in_a_million, language_of, zipf


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("See https://a.example.com/x, b.example.com and c.example.com.", "en"),
        ("Falei com a Ana, que não vem com os outros.", "pt"),
        ("**Le** plan: (les) clés, d'une porte", "fr"),
        ("\ud800 der die das", "de"),
    ],
)
def test_a_text_s_language(text, language):
    assert language_of(text) == language


@pytest.mark.parametrize("word", ["会议", "图书馆", "鹪鹩", "蓝鲸计划"])
def test_the_short_list_agrees_with_the_long_one(word):
    assert is_one_in_a_million(word, "zh") == (zipf(word, "zh") >= 3)
