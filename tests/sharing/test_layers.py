import asyncio
import json

import pytest
from mcp import Client

from tests.sharing.conftest import TERMS, Place
from vault_memory import Conflict, Vault
from vault_memory.interfaces.mcp.server import Server
from vault_memory.markdown.formats.note_lines import id_for


def found(place, *terms):
    results = place.json("resolve", *terms)["results"]
    return [[match["vault"] for match in (*result["matches"], *result["also"])] for result in results]


def test_the_order_is_nearest_global_attached_and_each_answer_says_whose_it_is(here, mine, team, tmp_path):
    later = Place(tmp_path / "later").lay({"Glossary.md": f"{TERMS}| RMK | remark |\n| ECO | change order |\n"})
    assert here.run("attach", "Acme", later.path).stdout == f"Attached {later.path} as acme, with 2 entries\n"
    assert found(here, "PSR", "GTD", "RMK", "ECO") == [
        ["local", "global", "team"],
        ["global", "team"],
        ["team", "acme"],
        ["acme"],
    ]
    assert "RMK = retrofit mooring kit  (team glossary · memory/glossary.md:5)" in here.run("decode", "the RMK").stdout
    assert [vault["name"] for vault in here.json("attach")["vaults"]] == ["local", "global", "team", "acme"]
    assert found(team, "RMK") == [["local", "acme"]]
    here.run("detach", "team")
    assert found(here, "RMK") == [["acme"]]


def test_search_and_brief_see_an_attached_vault(here, team):
    team.run("remember", "note", "Ivo Kranz orders the shackles", "--topic", "Ivo Kranz")
    assert [hit["vault"] for hit in here.json("search", "shackles", "--mode", "lexical")["hits"]] == ["team"]
    brief = here.json("brief", "Ivo Kranz")
    assert (brief["entry"]["vault"], brief["notes"][0]["vault"]) == ("team", "team")


@pytest.mark.parametrize("flag", [("--global",), ("--to", "team")])
def test_every_write_can_name_its_vault(here, mine, team, flag):
    target, others = (mine, (here, team)) if flag == ("--global",) else (team, (here, mine))
    before = [vault.snapshot() for vault in others]
    target.lay(
        {
            "memory/inbox.md": "- [ ] **QBR** (term) — quarterly review\n",
            "CLAUDE.md": f"## Terms\n{TERMS}| AB | able |\n",
        }
    )
    for command in (
        ("remember", "term", "NCR", "fault report"), ("remember", "person", "Mila Oduya"), ("remember", "project", "Heron"),
        ("remember", "preference", "Be brief"), ("remember", "context", "tools", "We use Linear"),
        ("remember", "note", "We ship on Mondays"), ("remember", "fact", "Mila Oduya", "works_at", "Tern"),
        ("pin", "NCR"), ("unpin", "NCR"), ("rename", "Heron", "Egret"), ("merge", "NCR", "GTD"), ("forget", "Egret"), ("undo",),
        ("review", "--accept", "QBR"), ("update", "--apply"), ("doctor", "--fix"), ("config", "stale_days", "9"),
    ):  # fmt: skip
        was = target.snapshot()
        done = here.run(*command, *flag)
        assert target.snapshot() != was, (command, done.stderr)
    assert [vault.snapshot() for vault in others] == before


def test_a_correction_goes_to_the_global_vault_that_has_the_entry_and_undo_follows(here, mine):
    mine.run("remember", "person", "Mila Oduya", "--role", "buyer"), mine.run("remember", "preference", "Be brief")
    note = mine.run("remember", "note", "We ship on Mondays").stdout.split()[2]
    here.run("remember", "term", "NCR", "fault report")
    before, own = mine.snapshot(), here.snapshot()
    commands = (
        ("remember", "term", "GTD", "getting things done", "--replace"), ("remember", "person", "Mila Oduya", "--note", "Likes tea"),
        ("remember", "fact", "Mila Oduya", "works_at", "Tern"), ("remember", "note", "We ship on Fridays", "--supersedes", note),
        ("forget", "Be brief"), ("forget", note), ("forget", "GTD"),
    )  # fmt: skip
    assert {here.json(*command)["vault"] for command in commands} == {"global"}
    for _ in commands:
        here.run("undo")
    assert (mine.snapshot(), here.snapshot()) == (before, own)
    assert here.json("undo")["vault"] == "local"


def test_a_new_meaning_is_the_nearest_vaults_own_and_two_vaults_entries_do_not_merge(here, mine):
    assert "two vaults" in here.json("merge", "PSR", "GTD")["question"]
    assert "Add --to global" in here.json("forget", "GTD", "--to", "local")["question"]
    assert here.json("remember", "term", "GTD", "go to dock")["vault"] == "local"


def test_an_accepted_correction_goes_to_the_global_vault_too(here, mine):
    here.lay({"memory/inbox.md": "- [x] **GTD** (correction) — getting things done\n"})
    assert here.json("review")["candidates"] == []
    assert "getting things done" in mine.text("memory/glossary.md") and "GTD" not in here.text("memory/glossary.md")


def test_an_attached_vault_is_never_written_to_unasked(here, team, tmp_path):
    before, own = team.snapshot(), here.snapshot()
    for command in (
        ("forget", "RMK"), ("remember", "term", "RMK", "remark", "--replace"), ("rename", "RMK", "MK"), ("pin", "RMK"),
        ("remember", "person", "Ivo Kranz", "--note", "Slow"), ("remember", "fact", "Ivo Kranz", "works_at", "Tern"),
    ):  # fmt: skip
        done = here.run(*command)
        assert (done.returncode, "Add --to team" in done.stderr) == (1, True)
    assert here.snapshot() == own
    assert here.json("remember", "person", "Ivo Kranz", "--note", "Slow", "--to", "local")["vault"] == "local"
    nowhere = Place(tmp_path / "nowhere")
    assert found(nowhere, "RMK") == [["team"]]
    for command in (("remember", "term", "A", "b"), ("update", "--apply"), ("mine",), ("undo",), ("doctor", "--fix")):
        assert "no vault of your own" in nowhere.json(*command)["error"]
    assert team.snapshot() == before
    assert nowhere.json("remember", "term", "NCR", "fault report", "--to", "team")["applied"]


def test_an_attached_vault_attaches_nothing_and_sets_nothing(here, team, tmp_path):
    other = Place(tmp_path / "other").lay({"memory/glossary.md": f"{TERMS}| QZR | change order |\n"})
    config = f"capture = true\nglobal_vault = '{other.path}'\nignore = ['*']\n[attached]\nother = '{other.path}'\n"
    team.lay({".vault-memory/config.toml": config, ".vault-memory/dismissed.txt": "QZR\n"})
    team.lay({".vault-memory/settings.json": json.dumps({"attached": {"other": str(other.path)}})})
    here.lay({"Glossary.md": f"{TERMS}| NCR | fault report |\n"})
    assert [result["status"] for result in here.json("decode", "the QZR and NCR")["results"]] == ["unknown", "resolved"]
    assert here.json("config", "capture") == {"capture": False}


def test_a_vault_that_has_moved_gives_one_warning_and_hides_nothing_else(here, mine, team):
    moved = team.path.rename(team.path.with_name("moved"))
    done = here.run("decode", "PSR GTD")
    assert (done.returncode, done.stdout.count(" = "), done.stderr.count("\n")) == (0, 2, 1)
    assert "attached vault team is no longer in" in done.stderr
    assert "no longer in" in here.json("remember", "term", "A", "b", "--to", "team")["error"] and not team.path.exists()
    assert here.json("attach", "team", moved)["applied"] and found(here, "RMK") == [["team"]]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (("attach", "global", "."), "one of your own"), (("attach", "a b", "."), "one word"), (("attach", "x", "gone"), "not a folder"),
        (("attach", "x"), "and then its folder"), (("attach", "x", "../team"), "as the vault team"), (("attach", "x", "~"), "far more"),
        (("attach", "team", "."), "is already the vault"), (("detach", "x"), "Attached: team"),
        (("forget", "PSR", "--to", "x"), "one of: team, local"), (("forget", "PSR", "--to", ""), "one of"),
        (("forget", "PSR", "--global"), "no global vault"), (("forget", "PSR", "--global", "--to", "team"), "two vaults"),
    ],
)  # fmt: skip
def test_bad_input_names_its_cause_and_changes_nothing(here, team, home, command, cause):
    before = (home / "config/settings.json").read_bytes(), here.snapshot()
    done = here.run(*command)
    assert (bool(done.returncode), cause in done.stderr, done.stderr.count("\n")) == (True, True, 1), done.stderr
    assert ((home / "config/settings.json").read_bytes(), here.snapshot()) == before


def test_over_mcp_what_everywhere_wrote_can_be_forgotten_and_a_new_layer_is_seen(here, mine, team):
    async def talk():
        async with Client(Server(str(here.path))) as client:

            async def call(tool, **arguments):
                return (await client.call_tool(tool, arguments)).content[0].text

            for how in ({}, {"to": "global"}, {"everywhere": True}):
                await call("remember", kind="term", name="NCR", text="fault report", everywhere=True)
                assert await call("forget", name="NCR", **how) == "Forgot NCR  (global memory/glossary.md)"
            assert "set to: team" in await call("forget", name="RMK")
            assert "(team memory/glossary.md)" in await call("forget", name="RMK", to="team")
            await call("undo", to="team")
            assert "retrofit" in await call("decode", text="the RMK")
            here.run("detach", "team")
            assert "retrofit" not in await call("decode", text="the RMK")

    asyncio.run(talk())


def test_the_python_api_has_the_layers(here, team):
    vault = Vault(here.path)
    with pytest.raises(Conflict, match="attached vault team"):
        vault.forget("RMK")
    assert vault.forget("RMK", to="team").vault == vault.undo(to="team").vault == "team"


def test_a_first_name_that_means_someone_here_is_not_written_to_another_vaults_namesake(here, mine):
    here.lay({"memory/people/sam-roe.md": "# Sam Roe\n**Role:** nurse\n"})
    mine.run("remember", "person", "Sam Vik", "--alias", "Sam")
    assert here.json("remember", "fact", "Sam", "likes", "jazz")["question"].startswith(
        "Which Sam: Sam Roe, or Sam Vik"
    )
    assert here.json("remember", "fact", "Sam Vik", "likes", "jazz")["vault"] == "global"


def test_a_fact_about_a_first_name_does_not_hide_another_vaults_person(here, team):
    assert here.json("remember", "fact", "Ivo", "likes", "jazz")["question"].startswith(
        "By Ivo, do you mean Ivo Kranz?"
    )


@pytest.mark.parametrize("command", [("forget", "PSR"), ("rename", "PSR", "PSX"), ("merge", "PSR", "RAIL")])
def test_a_change_here_says_that_another_vault_keeps_the_name(here, mine, command):
    here.run("remember", "term", "RAIL", "a rail")
    assert here.json(*command)["summary"].endswith("the vault “global” still has its own PSR")


@pytest.mark.parametrize("command", [("forget",), ("remember", "note", "Deploy any day", "--supersedes")])
def test_a_note_that_goes_here_is_said_to_stand_in_another_vault(here, mine, command):
    for place in (here, mine):
        place.run("remember", "note", "Never on Friday")
    id = id_for("Never on Friday")
    assert here.json(*command, id)["summary"].endswith(f"the vault “global” still has {id}")
