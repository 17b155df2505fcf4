"""What a vault does not read."""

import json

import pytest

from vault_memory.store.listing import list_notes

CONFIG = ".vault-memory/config.toml"


def read(vault, settings, *notes):
    return sorted(list_notes(str(vault.lay(settings | dict.fromkeys(notes, "x")).path)).files)


def filters(*items):
    return {".obsidian/app.json": json.dumps({"userIgnoreFilters": items})}


def test_obsidians_filters_are_prefixes_or_patterns_in_any_case(vault):
    notes = ["Private/a.md", "Notes/Private/b.md", "Notes/top-SECRET.md", "Drafts 2/c.md", "memory/notes/secret/d.md"]
    assert read(vault, filters("private/", "/secret/", "Draft"), *notes) == [
        "Notes/Private/b.md",
        "memory/notes/secret/d.md",
    ]


@pytest.mark.parametrize("pattern", ["/(/", "/(a|aa)+$/"])
def test_a_filter_that_cannot_be_run_is_named(vault, pattern):
    vault.lay(filters(pattern) | {"a" * 80 + ".md": "x"})
    assert [warning.partition(":")[0] for warning in vault.memory.resolve("x").warnings] == [".obsidian/app.json"]


def test_templates_and_the_editors_own_folders(vault):
    settings = {
        ".obsidian/templates.json": '{"folder": "Meta/Forms"}',
        ".obsidian/plugins/templater-obsidian/data.json": '{"templates_folder": "/Snippets/"}',
        "logseq/config.edn": '{;; :hidden ["pages"]\n :hidden ["/drafts"]}',
    }
    hidden = [
        "Meta/Forms/a.md",
        "Snippets/a.md",
        "99 Vorlagen/a.md",
        "x/_template.md",
        "logseq/bak/a.md",
        "drafts/a.md",
    ]
    assert read(vault, settings, *hidden, ".trash/a.md", "pages/a.md") == ["pages/a.md"]


def test_gitignore_counts_in_a_code_repository_but_never_for_memory_or_daily_notes(vault):
    settings = {
        ".gitignore": "vendor/\nmemory/\ndaily_notes/\n*.gen.md\nbad\\\n",
        "docs/.gitignore": "!b.gen.md\n/c.md\n",
    }
    kept = ["c.md", "daily_notes/today.md", "docs/b.gen.md", "memory/notes/x/note.md"]
    assert read(vault, settings, "vendor/lib/a.md", "docs/a.gen.md", "docs/c.md", *kept) == kept


def test_in_a_vault_of_notes_gitignore_only_keeps_things_private(vault):
    assert read(vault, {".gitignore": "People/\n", ".obsidian/app.json": "{}"}, "People/Bo.md") == ["People/Bo.md"]


def test_what_the_config_ignores_is_no_entry_sighting_or_hit(vault):
    vault.lay({"People/Ilse Varga.md": "", "Old/People/Bodil Lind.md": "", "Old/2026-05-04.md": "Ilse saw a dugong."})
    vault.git("init")
    vault.commit("2026-05-05", {"Old/log.md": "Ilse again, with the QZRX."})
    assert vault.json("status", "--today", "2026-05-06")["coverage"] == 0
    vault.lay({CONFIG: 'ignore = ["old/"]'})
    assert vault.result("Bodil Lind").status == "unknown"
    assert vault.json("status", "--today", "2026-05-06")["coverage"] is None
    assert vault.json("search", "dugong", "--mode", "lexical")["hits"] == []


@pytest.mark.parametrize("glob", ["../other/**", "/etc/*", "~/notes", "C:\\notes", "a/../../b"])
def test_a_glob_that_leaves_the_vault_is_refused(vault, glob):
    vault.lay({CONFIG: f"people = [{json.dumps(glob)}]", "memory/glossary.md": "- **cal** — calibration"})
    refused, looked_up = vault.run("remember", "term", "a1", "b"), vault.run("resolve", "cal")
    assert (refused.returncode, "leaves the vault" in refused.stderr) == (2, True)
    assert (looked_up.returncode, "leaves the vault" in looked_up.stderr) == (0, True)


@pytest.mark.parametrize("config", [b'ignore = ["Private/"\n', b'format = 1\r  ignore = ["Private/"]\r'])
def test_a_broken_config_exposes_nothing_that_it_ignores(vault, config):
    assert read(vault, {CONFIG: config}, "Private/a.md") == []
