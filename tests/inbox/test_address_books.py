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
