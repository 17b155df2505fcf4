"""Subjects whose names open alike, or differ in a sign, keep their facts and notes apart."""

import pytest


def objects(vault, subject):
    return [fact["object"] for fact in vault.json("facts", subject)["facts"]]


@pytest.mark.parametrize(
    "kind, more", [("context", ["Needs approval"]), ("project", ["--background", "Needs approval"])]
)
@pytest.mark.parametrize("one, other", [("Deploy - staging", "Deploy - live"), ("Portland, Oregon", "Portland, Maine")])
def test_titles_that_open_alike_are_two_subjects(vault, kind, more, one, other):
    for subject in (one, other):
        assert vault.run("remember", kind, subject, *more).returncode == 0
    for subject, host in ((one, "first"), (other, "second"), (other, "third")):
        assert vault.run("remember", "fact", subject, "host", host, "--replace").returncode == 0
    assert (objects(vault, one), objects(vault, other)) == (["first"], ["third"])
    vault.run("remember", "note", "Frozen on Fridays", "--topic", other)
    assert [len(vault.json("brief", subject)["notes"]) for subject in (one, other)] == [0, 1]


@pytest.mark.parametrize("one, other", [("Streamo", "Streamo+"), ("Tier A+", "Tier A-"), ("Budget $", "Budget €")])
def test_names_that_differ_in_a_sign_share_no_file(vault, one, other):
    vault.run("remember", "fact", one, "price", "5")
    before = vault.snapshot()
    assert vault.run("remember", "fact", other, "price", "9", "--replace").returncode == 1
    assert vault.run("remember", "context", other, "Has no ads").returncode == 1
    assert vault.snapshot() == before
