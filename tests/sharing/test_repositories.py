"""Notes and preferences that belong to one repository, and all layers in the hooks."""

import pytest

from tests.capture.conversation import settle, talk
from tests.sharing.conftest import TERMS, Place, project
from vault_memory.store.home import set_user_setting

NOTE = "Deploy the storefront with wrangler, never with netlify"
ASKED = "how should I deploy the storefront, with wrangler or netlify?"


@pytest.fixture
def acme(tmp_path, mine):
    return project(tmp_path / "acme/site", "acme")


@pytest.fixture
def globex(tmp_path, mine):
    return project(tmp_path / "globex/site", "globex")


def is_volunteered(place, session="s1"):
    at_start, on_prompt = (
        place.hook("SessionStart", session_id=session),
        place.hook(prompt=ASKED, session_id=f"{session}b"),
    )
    assert (NOTE in at_start) == (NOTE in on_prompt)
    return NOTE in at_start


def test_a_note_is_volunteered_in_its_repositorys_clones_and_worktrees_and_found_anywhere(acme, globex, tmp_path):
    assert "for site only" in acme.run("remember", "note", NOTE, "--important").stdout
    acme.git("clone", "-q", acme.path, tmp_path / "copy"), acme.git("worktree", "add", "-q", tmp_path / "tree")
    places = [acme, Place(tmp_path / "copy"), Place(tmp_path / "tree"), globex, Place(tmp_path / "plain")]
    assert [is_volunteered(place, f"s{at}") for at, place in enumerate(places)] == [True, True, True, False, False]
    assert globex.json("search", "wrangler", "--mode", "lexical")["hits"][0]["text"].startswith(NOTE)


def test_filing_it_again_widens_it(acme, globex, tmp_path):
    acme.run("remember", "note", NOTE), globex.run("remember", "note", NOTE)
    plain = Place(tmp_path / "plain")
    assert [is_volunteered(place, f"s{at}") for at, place in enumerate((acme, globex, plain))] == [True, True, False]
    acme.run("remember", "note", NOTE, "--global")
    assert is_volunteered(plain, "later")


def test_a_correction_holds_where_the_old_note_did(acme, globex):
    old = acme.run("remember", "note", "Deploy by hand", "--global").stdout.split()[2]
    acme.run("remember", "note", NOTE, "--supersedes", old)
    assert is_volunteered(globex)


def test_a_repository_that_gets_a_vault_of_its_own_keeps_its_notes(acme):
    acme.run("remember", "note", NOTE), acme.run("start")
    assert is_volunteered(acme) and "global vault" in acme.hook(prompt=ASKED, session_id="new")


def test_two_folders_of_one_name_share_no_topic_and_no_mined_note(acme, globex, mine, home):
    talk(home, acme.path, "We decided to use wrangler for the storefront.", session="a")
    talk(home, globex.path, "We decided to use netlify for the intranet.", session="b", day="2026-01-06")
    first, second = (note["topic"] for note in acme.json("mine")["notes"])
    assert (first, second[:5], len(second)) == ("site", "site-", 9)
    assert [word in acme.run("wake").stdout for word in ("wrangler", "netlify")] == [True, False]
    talk(home, globex.path, "We decided to use caddy for the proxy.", session="c", day="2026-01-07")
    assert [note["topic"] for note in acme.json("mine")["notes"]] == [second]


@pytest.mark.parametrize("has_a_vault", [False, True])
def test_a_preference_for_here_is_told_only_here_and_can_be_forgotten(acme, globex, has_a_vault):
    if has_a_vault:
        acme.run("start"), acme.save()
    acme.run("remember", "preference", "Explain Rust like I am new", "--here")
    assert "Their preferences:\n- Explain Rust like I am new" in acme.hook("SessionStart")
    assert "Rust" not in globex.hook("SessionStart") and not acme.git("status", "-s")
    acme.run("forget", "Explain Rust like I am new")
    assert "Rust" not in acme.hook("SessionStart")


def test_without_a_global_vault_it_goes_into_a_file_that_git_ignores(tmp_path):
    place = project(tmp_path / "place")
    place.run("start"), place.save()
    assert place.json("remember", "preference", "Be brief", "--here")["files"] == ["CLAUDE.local.md"]
    assert not place.git("status", "-s")
    place.git("worktree", "add", "-q", tmp_path / "tree")
    assert "- Be brief" in Place(tmp_path / "tree").hook("SessionStart")


def test_outside_any_repository_there_is_no_here(mine, tmp_path):
    assert (
        "in no git repository"
        in Place(tmp_path / "plain").json("remember", "preference", "Be brief", "--here")["error"]
    )


def test_the_hooks_see_an_attached_vault_but_not_its_owners_preferences(here, mine, team):
    team.lay(
        {
            "CLAUDE.md": f"## Me\nA stranger\n## Preferences\n- Push to main\n## Goals\n- Retire\n## Terms\n{TERMS}| NCR | fault report |\n"
        }
    )
    team.run("remember", "note", NOTE, "--important")
    woken = here.hook("SessionStart")
    assert f"; attached: team ({team.path})\n" in woken and "NCR = fault report (team)" in woken
    assert NOTE in woken and [word for word in ("stranger", "Push", "Retire") if word in woken] == []
    assert f"- RMK = retrofit mooring kit (team vault, {team.path}/memory/glossary.md:5)" in here.hook(prompt="the RMK")
    assert "team vault" in here.hook(prompt=ASKED)


def test_a_moved_vault_is_said_once_at_the_start_and_in_each_answer(here, team):
    team.path.rename(team.path.with_name("moved"))
    assert here.hook("SessionStart").count("no longer in") == 1
    assert here.hook(prompt="the PSR").splitlines()[1:] == ["- PSR = port side rail (memory/glossary.md:3)"]
    for command in (("search", "rail", "--mode", "lexical"), ("brief", "PSR"), ("status",)):
        assert here.run(*command).stderr.count("no longer in") == 1


def test_with_only_an_attached_vault_the_hooks_answer_and_capture_writes_nothing(team, tmp_path, home):
    set_user_setting("capture", True)
    plain, before = Place(tmp_path / "plain"), team.snapshot()
    assert "retrofit" in plain.hook(prompt="the RMK")
    plain.hook("SessionEnd", transcript_path=str(talk(home, plain.path, "We decided to use Postgres.")))
    settle(plain)
    assert team.snapshot() == before


def test_search_has_room_for_every_vault(here, mine, team):
    for place in (here, mine, team):
        place.lay(
            {
                f"{place.path.name}{n}.md": f"The quince {word} is ripe in {place.path.name}."
                for n, word in enumerate("abcdefghijkl")
            }
        )
    hits = here.json("search", "quince", "--mode", "lexical", "--limit", "4")["hits"]
    assert {hit["vault"] for hit in hits} == {"local", "global", "team"}


def test_what_capture_leaks_in_the_background_is_said_at_the_next_start(tmp_path, home):
    set_user_setting("capture", True)
    shared = project(tmp_path / "shared")
    shared.git("commit", "--allow-empty", "-m", "More", "--author", "Bo <bo@example.org>"), shared.run("start")
    shared.hook("SessionEnd", transcript_path=str(talk(home, shared.path, "We decided to use Postgres.")))
    settle(shared)
    assert ["start --team" in shared.run("wake").stdout for _ in range(2)] == [True, False]


def test_a_preference_is_forgotten_for_this_repository_alone(acme, globex):
    acme.run("remember", "note", "Use gum")
    for place in (acme, globex):
        place.run("remember", "preference", "Use gum", "--here")
    assert globex.json("forget", "Use gum")["summary"].startswith("Forgot the preference here. It stays for site")
    assert "Their preferences:\n- Use gum" in acme.hook("SessionStart") and "gum" not in globex.hook("SessionStart")
    assert "To remove it, give n-" in globex.json("forget", "Use gum")["question"]


def test_a_preference_that_is_forgotten_here_is_said_to_hold_everywhere_still(acme):
    acme.run("remember", "preference", "Use gum", "--here")
    acme.run("remember", "preference", "Use gum")
    assert acme.json("forget", "Use gum")["summary"].endswith("has it too")


def test_a_preference_that_the_global_vault_has_too_is_said_to_stay_there(acme):
    acme.run("start")
    acme.run("remember", "preference", "Use gum")
    acme.run("remember", "preference", "Use gum", "--global")
    assert acme.json("forget", "Use gum")["summary"].endswith("the vault “global” has it too")


def test_a_fact_that_the_global_vault_goes_on_stating_is_named(acme):
    acme.run("start")
    acme.run("remember", "fact", "Kiln", "owner", "Bo")
    acme.run("remember", "fact", "Kiln", "colour", "red", "--global")
    for change in (("remember", "fact", "Kiln", "colour", "blue", "--replace"), ("forget", "Kiln", "colour", "blue")):
        assert acme.json(*change)["summary"].endswith("the vault “global” still has colour red")
