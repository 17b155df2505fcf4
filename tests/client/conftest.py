import threading

import pytest

from tests.client.agents import AGENTS
from tests.client.model import Model


@pytest.fixture
def start(vault, home):
    """Makes a client by its name, in the vault's folder. All of one test's clients share its home and its mock."""
    with Model() as api:
        threading.Thread(target=api.serve_forever, args=(0.05,), daemon=True).start()
        yield lambda name: AGENTS[name](api, home, vault.path)
        api.shutdown()


@pytest.fixture
def claude(start):
    return start("claude")
