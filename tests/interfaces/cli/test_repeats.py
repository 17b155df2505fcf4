import pytest

ANN = {"People/Ann Lee.md": "# Ann Lee\n"}


@pytest.mark.parametrize(
    "arguments",
    [
        ["remember", "person", "Ann Lee", "--note", "no nuts", "--note=away in May"],
        ["remember", "note", "We moved", "--source", "mail", "--source", "call"],
        ["forget", "Ann Lee", "--alias", "Annie", "--alias", "AL"],
    ],
)
def test_a_text_that_would_be_dropped_for_a_second_is_refused(vault, arguments):
    before = vault.lay(ANN).snapshot()
    done = vault.run(*arguments)
    assert (done.returncode, vault.snapshot()) == (2, before) and "takes one value, and is given 2" in done.stderr


def test_lists_flags_and_settings_may_repeat(vault):
    repeated = ["--alias", "Annie", "--alias", "AL", "--hot", "--hot", "--vault", "elsewhere", "--vault", vault.path]
    assert vault.lay(ANN).run("remember", "person", "Ann Lee", "--note", "--note", *repeated).returncode == 0
    assert vault.match("AL").aliases == ["Annie", "AL"]
