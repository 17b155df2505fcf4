from tests.inbox.test_sources import proposed


def test_a_generation_in_a_card_tells_father_and_son_apart(vault):
    cards = [f"BEGIN:VCARD\nVERSION:3.0\nN:Lee;Tom;;;{suffix}\nEND:VCARD\n" for suffix in ("Sr.", "Jr.", "PhD")]
    assert [name for name, _, _ in proposed(vault, {"a.vcf": "".join(cards)})[0]] == [
        "Tom Lee Sr.",
        "Tom Lee Jr.",
        "Tom Lee",
    ]


def test_an_empty_column_of_roles_hides_no_other(vault):
    text = "Name,Occupation,Organization 1 - Title\nAnn Lee,,Buyer\nBo Kim,Nurse,\n"
    assert [meaning for _, _, meaning in proposed(vault, {"a.csv": text})[0]] == ["Buyer", "Nurse"]


def test_someone_who_has_left_does_not_pass_for_current_without_a_role(vault):
    text = "Name,Role,Company,Status\nUlf Rusk,CFO,Acme,Inactive\nJon Vik,,Acme,Inactive\nBo Kim,,Acme,Active\n"
    meanings = [meaning for _, _, meaning in proposed(vault, {"a.csv": text})[0]]
    assert meanings == ["CFO (Inactive), Acme", "Inactive, Acme", "Acme"]


def test_the_title_of_a_second_job_does_not_go_with_the_first_firm(vault):
    header = "Name,Organization 1 - Name,Organization 1 - Title,Organization 2 - Name,Organization 2 - Title"
    assert proposed(vault, {"a.csv": f"{header}\nAda Quill,Acme,,Choir,Treasurer\n"})[0] == [
        ("Ada Quill", "person", "Acme")
    ]


def test_several_nicknames_in_one_cell_are_parted(vault):
    vault.lay({"a.csv": "Name,Nickname,Role\nAda Quill,Q ::: Addy,buyer\n"})
    assert vault.json("start", "--from", "a.csv")["candidates"][0]["aliases"] == ["Q", "Addy"]


def test_a_namesake_at_another_firm_gives_no_nickname(vault):
    vault.lay({"memory/people/di-ek.md": "# Di Ek\n\n**Role:** engineer\n**Affiliation:** Acme\n"})
    _, warnings = proposed(vault, {"a.csv": "Name,Role,Company,Nickname\nDi Ek,engineer,Zed,Dee\n"})
    vault.run("review", "--accept-defined")
    assert "may not be the one you know" in warnings[0] and vault.result("Dee").status != "resolved"


def test_a_namesake_that_was_held_back_is_held_back_again(vault):
    proposed(vault, {"a.csv": "Name,Role,Company,Nickname\nBo Ek,Sales Manager,Acme,\nBo Ek,Manager,Zed,Bobo\n"})
    for _ in range(2):
        vault.run("review", "--accept-defined")
    assert "Zed" not in vault.text("memory/people/bo-ek.md") and "Zed" in vault.text("memory/inbox.md")
