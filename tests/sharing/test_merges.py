import os
import shutil

import pytest

from tests.conftest import COMMAND
from tests.release.conftest import RELEASE
from tests.sharing.clones import Clone, repository


@pytest.fixture
def ana(tmp_path):
    ana = repository(tmp_path / "ana").start()
    ana.do.remember_term("PSR", "status report")
    ana.do.remember_term("ECO", "change order")
    ana.do.remember_person("Ivo Kranz", role="buyer")
    return ana


@pytest.fixture
def bo(ana, tmp_path):
    return ana.copy(tmp_path / "bo")


@pytest.mark.parametrize("how", ["--no-rebase", "--rebase"])
def test_plain_additions_merge_in_every_file(ana, bo, how):
    for clone, term, word in ((ana, "NCR", "tea"), (bo, "RMK", "coffee")):
        clone.do.remember_term(term, f"about {word}", hot=True)
        clone.do.remember_person("Ivo Kranz", note=f"Likes {word}")
        clone.do.remember_fact("Ivo Kranz", f"buys_{word}", "Tern")
        clone.do.remember_preference(f"Offer {word}")
        clone.do.remember_note(f"We order {word} weekly", topic="office")
        clone.do.remember_context("tools", f"A machine makes {word}")
        clone.do.pin(term)
        clone.do.review([], [f"{word}-time"])
    bo.do.forget("ECO")
    assert ana.pull(bo, how) == []
    both = [file for file, data in ana.snapshot().items() if b"tea" in data.replace(b"team", b"") and b"coffee" in data]
    assert sorted(both) == [
        ".vault-memory/dismissed.txt", "CLAUDE.md", "memory/context/tools.md", "memory/glossary.md",
        "memory/notes/office/note.md", "memory/people/ivo-kranz.md",
    ]  # fmt: skip
    assert ana.text(".vault-memory/config.toml").count("NCR") == ana.text(".vault-memory/config.toml").count("RMK") == 1
    assert (ana.result("ECO").status, ana.faults(), "Traceback" in ana.said) == ("unknown", [], False)


def test_a_profile_that_one_forgot_and_the_other_wrote_in_is_a_conflict(ana, bo):
    ana.do.forget("Ivo Kranz")
    bo.do.remember_person("Ivo Kranz", role="head of purchasing", replace=True)
    assert ana.pull(bo) == [".trash/ivo-kranz.md"]
    assert "head of purchasing" in ana.text(".trash/ivo-kranz.md").partition("=======")[2]


@pytest.mark.parametrize("how", ["--no-rebase", "--rebase"])
@pytest.mark.parametrize("change", [("forget", "PSR"), ("remember", "term", "PSR", "sales forecast", "--replace")])
def test_a_promotion_that_crosses_a_change_is_a_conflict(ana, bo, change, how):
    ana.run(*change)
    bo.do.remember_term("PSR", "status report", hot=True)
    bo.do.remember_term("RMK", "mooring kit")
    assert ana.pull(bo, how) == ["memory/glossary.md"]


@pytest.mark.parametrize(
    ("change", "told"),
    [
        (("forget", "PSR"), "PSR was forgotten"),
        (("remember", "term", "PSR", "status of sales", "--replace"), "PSR was corrected"),
    ],
)
def test_where_no_file_changed_on_both_sides_the_doctor_finds_the_crossing(ana, bo, change, told):
    ana.run(*change)
    bo.do.remember_term("PSR", "status report", hot=True)
    assert ana.pull(bo) == []
    ana.run("doctor", "--fix")
    assert [fault[: len(told)] for fault in ana.faults()] == [told]
    ana.run(*change)
    assert ana.faults() == []


def test_the_users_own_glossary_and_people_in_a_vault_below_the_top(tmp_path):
    glossary, person = "team [a] docs/Our Glossary.md", "team [a] docs/People/Ivo Kranz.md"
    ana = repository(
        tmp_path / "ana", {glossary: "- **PSR** — status\r\n- **ECO** — order\r\n", person: "Buyer.\n\n- a\n"}
    )
    assert "Git now merges" in ana.run("start", "team [a] docs").stdout
    ana.save().git("clone", "-q", ana.path, tmp_path / "bo")
    bo = Clone(tmp_path / "bo").lay(
        {glossary: "- **PSR** — status\r\n- **RMK** — kit\r\n", person: "Buyer.\n\n- a\n- b\n"}
    )
    ana.lay({glossary: ana.text(glossary) + "- **NCR** — fault\r\n", person: "Buyer.\n\n- a\n- c\n"})
    assert ana.pull(bo) == []
    assert sorted(ana.text(glossary).split("\r\n")) == [
        "",
        "- **NCR** — fault",
        "- **PSR** — status",
        "- **RMK** — kit",
    ]
    assert ana.text(person) == "Buyer.\n\n- a\n- c\n- b\n"


@pytest.mark.parametrize("damage", [None, "#!/bin/sh\nexit 1\n"])
def test_a_missing_or_broken_program_gives_an_ordinary_conflict(ana, bo, tmp_path, damage):
    program = tmp_path / "it's 100%B gone/vault-memory"
    program.parent.mkdir()
    shutil.copy(COMMAND, program)
    assert os.spawnv(os.P_WAIT, program, [program, "doctor", "--fix", "--vault", ana.path]) == 0
    program.write_text(damage) if damage else program.unlink()
    ana.do.remember_term("NCR", "fault report")
    bo.do.remember_term("RMK", "mooring kit")
    assert ana.pull(bo) == ["memory/glossary.md"]
    conflict = "<<<<<<< ours\n| NCR | fault report |  |\n=======\n| RMK | mooring kit |  |\n>>>>>>> theirs\n"
    assert conflict in ana.text("memory/glossary.md")
    assert damage or any(f"{program}, which is gone" in fault for fault in ana.faults())


def test_a_file_that_is_not_utf_8_is_merged_by_git(ana, bo):
    ana.lay({"memory/context/a.md": b"caf\xe9\n1\n2\n3\n"})
    bo.pull(ana), ana.pull(bo)
    ana.lay({"memory/context/a.md": b"th\xe9\n1\n2\n3\n"}), bo.lay({"memory/context/a.md": b"caf\xe9\n1\n2\n4\n"})
    assert (ana.pull(bo), ana.snapshot()["memory/context/a.md"]) == ([], b"th\xe9\n1\n2\n4\n")


@pytest.mark.parametrize("own", ["", "*.png binary\n"])
def test_the_doctor_puts_the_driver_in_the_place_of_union(tmp_path, own):
    union = (RELEASE / "vault/memory/.gitattributes").read_text(encoding="utf-8")
    old = repository(tmp_path / "old", {"memory/.gitattributes": union + own, "memory/glossary.md": "# Glossary\n"})
    assert "merge=union" in old.faults()[0]
    assert "would merge" in old.run("doctor", "--fix", "--dry-run").stdout
    assert old.git("check-attr", "merge", "memory/glossary.md").split()[-1] == "union"
    assert "Git now merges" in old.run("doctor", "--fix").stdout
    assert (old.snapshot().get("memory/.gitattributes", b"").decode(), old.faults()) == (own, [])
    assert old.git("check-attr", "merge", "memory/glossary.md").split()[-1] == "vault-memory"
    assert "Git now merges" not in old.run("doctor", "--fix").stdout


def test_the_doctor_finds_a_nickname_that_union_left_among_the_projects(ana):
    ana.do.remember_person("Ivo Kranz", aliases=["Kranzy"])
    row = "| Kranzy | Ivo Kranz |\n"
    ana.lay({"memory/glossary.md": ana.text("memory/glossary.md").replace(row, "") + row})
    assert any(fault.startswith("wrong table: Kranzy") for fault in ana.faults())


def test_install_registers_the_driver_and_uninstall_leaves_git_as_it_was(tmp_path):
    clone = repository(tmp_path / "clone", {"memory/glossary.md": "", "docs/memory/glossary.md": ""})
    clone.lay({".git/info/attributes": "*.png binary"})
    before = [clone.text(file) for file in (".git/config", ".git/info/attributes")]
    assert "Git now merges" in clone.run("install").stdout and clone.json("install", "--vault", "docs")["merge_driver"]
    assert "Removed the merge driver" in clone.run("uninstall").stdout
    merged_by = clone.git("check-attr", "merge", "memory/glossary.md", "docs/memory/glossary.md").split()[2::3]
    assert merged_by == ["unspecified", "vault-memory"] and "merge-driver" in clone.text(".git/config")
    clone.run("uninstall", "--vault", "docs")
    assert [clone.text(file) for file in (".git/config", ".git/info/attributes")] == before


def test_install_in_a_worktree_connects_the_worktree_to_the_main_checkouts_vault(tmp_path):
    main = repository(tmp_path / "main").save().lay({"memory/glossary.md": "- **PSR** — status report\n"})
    main.git("worktree", "add", "-q", tmp_path / "tree")
    tree = Clone(tmp_path / "tree")
    tree.run("install", env=os.environ)
    assert ".claude/settings.local.json" in tree.snapshot() and list(main.snapshot()) == ["memory/glossary.md"]
    assert "status report" in tree.run("decode", "the PSR", env=os.environ).stdout


@pytest.mark.parametrize("how", ["--no-rebase", "--rebase"])
def test_what_is_said_of_a_renamed_person_does_not_pass_to_a_new_one(ana, bo, how):
    ana.run("rename", "Ivo Kranz", "Ivo Stroud-Vanterpool")
    ana.do.remember_person("Una Bell", role="buyer")
    bo.do.remember_fact("Ivo Kranz", "married_to", "Kim Roe")
    assert ana.pull(bo, how) == ["memory/people/una-bell.md"]
    assert "git took the file of Ivo Kranz for that of Una Bell" in ana.text("memory/people/una-bell.md")


def test_nor_does_it_when_a_stash_is_applied(ana, bo):
    (ana.path / "memory/people/ivo-kranz.md").unlink()
    ana.do.remember_person("Una Bell", role="buyer")
    bo.save().do.remember_fact("Ivo Kranz", "married_to", "Kim Roe")
    bo.git("pull", "--rebase", "--autostash", ana.save().path, "main")
    assert "git took the file of Ivo Kranz for that of Una Bell" in bo.text("memory/people/una-bell.md")


@pytest.mark.parametrize("is_renamed", [True, False])
def test_a_note_without_a_title_is_told_by_the_name_that_it_had(tmp_path, is_renamed):
    fields = "- Role: buyer\n- Firm: Tern Acoustics\n- Town: Turku\n\n## Notes\n"
    ana = repository(tmp_path / "own", {".obsidian/app.json": "{}", "People/Ivo Kranz.md": fields}).start()
    bo = ana.copy(tmp_path / "other")
    if is_renamed:
        ana.run("rename", "Ivo Kranz", "Una Bell")
    else:
        (ana.path / "People/Ivo Kranz.md").unlink()
        ana.lay({"People/Una Bell.md": fields.replace("Turku", "Oulu")})
    bo.do.remember_person("Ivo Kranz", note="Likes tea")
    assert ana.pull(bo) == ([] if is_renamed else ["People/Una Bell.md"])
    assert "Likes tea" in ana.text("People/Una Bell.md")


@pytest.mark.parametrize("change", [("forget", "Ivo Kranz"), ("rename", "Ivo Kranz", "Ivo Birk")])
def test_what_is_said_of_a_person_does_not_pass_to_a_namesake_who_took_their_file(ana, bo, change):
    ana.run(*change)
    ana.run("remember", "person", "Ivo Kranz", "--handle", "ivo-kranz", "--role", "nurse")
    bo.do.remember_fact("Ivo Kranz", "lives_in", "Oslo")
    assert ana.pull(bo) == ["memory/people/ivo-kranz.md"]
    assert "now a namesake's" in ana.text("memory/people/ivo-kranz.md")


def test_a_new_role_and_a_new_colleague_merge_with_a_new_fact(ana, bo):
    ana.do.remember_person("Ivo Kranz", role="head of purchasing", replace=True)
    ana.do.remember_person("Una Bell", role="buyer")
    bo.do.remember_fact("Ivo Kranz", "lives_in", "Oslo")
    assert ana.pull(bo) == []


def test_an_edit_is_not_buried_in_the_trash_by_a_clone_without_the_driver(ana, bo):
    (ana.path / ".git/info/attributes").unlink()
    ana.do.forget("Ivo Kranz")
    bo.do.remember_fact("Ivo Kranz", "lives_in", "Oslo")
    assert bo.pull(ana) == [".trash/ivo-kranz.md"]
