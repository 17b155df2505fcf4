import os

import pytest

from tests.sharing.clones import Clone, repository

TERMS = "| Term | Meaning |\n|---|---|\n"


class Place(Clone):
    """A folder in which the command finds the vault by itself."""

    def run(self, *arguments, **options):
        return super().run(*arguments, **{"env": dict(os.environ)} | options)


def project(path, first="one"):
    """A repository with one commit, and no vault."""
    repository(path, {"README.txt": first}).save()
    return Place(path)


@pytest.fixture
def mine(tmp_path):
    """The global vault."""
    mine = Place(tmp_path / "mine").lay(
        {"memory/glossary.md": f"{TERMS}| PSR | personal spending record |\n| GTD | my way |\n"}
    )
    mine.run("config", "global_vault", mine.path)
    return mine


@pytest.fixture
def team(tmp_path):
    """An attached vault."""
    rows = "| PSR | pipeline status report |\n| GTD | go to dock |\n| RMK | retrofit mooring kit |\n"
    people = {"memory/people/ivo-kranz.md": "# Ivo Kranz\n**Role:** buyer\n"}
    team = Place(tmp_path / "team").lay({"memory/glossary.md": TERMS + rows, **people})
    team.run("attach", "team", team.path)
    return team


@pytest.fixture
def here(tmp_path):
    """The nearest vault."""
    return Place(tmp_path / "here").lay({"memory/glossary.md": f"{TERMS}| PSR | port side rail |\n"})
