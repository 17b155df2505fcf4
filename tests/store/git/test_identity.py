import pytest

from vault_memory.store.git.identity import repository_of
from vault_memory.store.location import locate


def started(vault, place, first="one", remote=None):
    vault.git("init", "-q", place)
    vault.git("-C", place, "commit", "--allow-empty", "-m", first, day="2026-01-01")
    if remote:
        vault.git("-C", place, "remote", "add", "origin", remote)
    return vault.path / place


def is_same(one, other):
    return repository_of(str(other)).has_mark(repository_of(str(one)).mark)


def test_a_repository_is_the_same_in_clones_and_worktrees_and_its_name_is_nothing(vault):
    site, namesake = started(vault, "a/site"), started(vault, "b/site", "two")
    vault.git("clone", "-q", site, "copy")
    vault.git("-C", site, "worktree", "add", "-q", "../../tree")
    (vault.path / "tree/deep").mkdir()
    assert [is_same(site, vault.path / place) for place in ("copy", "tree/deep", namesake)] == [True, True, False]
    assert repository_of(str(vault.path)) is None


@pytest.mark.parametrize(
    "url",
    [
        "git@example.org:Acme/site.git",
        "https://ana:hunter2@example.org/acme/site/",
        "ssh://git@example.org:2222/acme/site.git",
    ],
)
def test_an_address_is_one_however_it_is_spelled_and_has_no_password(vault, url):
    mark = repository_of(str(started(vault, "site", remote=url))).mark
    assert mark == f"example.org/acme/site {vault.git('-C', 'site', 'rev-parse', 'HEAD')[:12]}"


def test_two_copies_of_a_starter_are_two_and_a_fork_or_shallow_clone_is_one(vault):
    acme, globex = (started(vault, name, remote=f"git@example.org:{name}/site") for name in ("acme", "globex"))
    assert not is_same(acme, globex)
    vault.git("-C", globex, "remote", "add", "upstream", "https://example.org/acme/site")
    vault.git("-C", acme, "commit", "--allow-empty", "-m", "more")
    vault.git("clone", "-q", "--depth=1", acme.as_uri(), "shallow")
    vault.git("-C", "shallow", "remote", "set-url", "origin", "https://example.org/acme/site")
    assert is_same(acme, globex) and is_same(acme, vault.path / "shallow") and is_same(vault.path / "shallow", acme)


def test_a_mark_outlasts_the_first_commit_a_remote_and_a_move(vault):
    vault.git("init", "-q", "site")
    marks = [repository_of(str(vault.path / "site")).mark]
    marks.append(repository_of(str(started(vault, "site"))).mark)
    vault.git("-C", "site", "remote", "add", "origin", "git@example.org:acme/site")
    assert all(map(repository_of(str(vault.path / "site")).has_mark, marks))
    assert repository_of(str((vault.path / "site").rename(vault.path / "moved"))).has_mark(marks[1])


def test_a_worktree_without_a_vault_has_that_of_its_main_checkout(vault):
    started(vault, "main")
    vault.git("-C", "main", "worktree", "add", "-q", "../tree")
    vault.lay(
        {"main/memory/glossary.md": "", "main/docs/memory/glossary.md": "", "tree/src/a.py": "", "tree/docs/a.md": ""}
    )
    assert locate(start=str(vault.path / "tree/src")) == (str(vault.path / "main"), "local")
    assert locate(start=str(vault.path / "tree/docs"))[0] == str(vault.path / "main/docs")
    vault.lay({"tree/memory/glossary.md": ""})
    assert locate(start=str(vault.path / "tree/src"))[0] == str(vault.path / "tree")
