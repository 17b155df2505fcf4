import json

import pytest

FILE = ".github/hooks/vault-memory.json"


def edited(vault, **keys):
    vault.lay({"memory/glossary.md": "# Glossary\n"}).run("install", "--client", "copilot")
    settings = json.loads(vault.text(FILE))
    settings["hooks"]["SessionEnd"][0].update(keys)
    vault.lay({FILE: json.dumps(settings)})
    return settings["hooks"]["SessionEnd"]


@pytest.mark.parametrize("shell", ["bash", "powershell"])
def test_a_hook_whose_line_for_one_shell_was_edited_stays(vault, shell):
    hooks = edited(vault, **{shell: "vault-memory hook --client copilot ; ./notify"})
    vault.run("install", "--client", "copilot")
    assert json.loads(vault.text(FILE))["hooks"]["SessionEnd"] == hooks
    assert "has your own line for our hook (SessionEnd)" in vault.json("uninstall")["warnings"][0]
    assert json.loads(vault.text(FILE))["hooks"] == {"SessionEnd": hooks}


def test_uninstall_quotes_the_variables_that_go_with_a_hook(vault):
    edited(vault, env={"VAULT_MEMORY_VAULT": "/srv/notes"})
    assert "/srv/notes" in vault.json("uninstall")["warnings"][0]
