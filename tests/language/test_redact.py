import socket

import pytest

from tests.capture.credentials import credentials
from vault_memory.language.redact import redact


@pytest.mark.parametrize("kind", credentials())
def test_the_whole_secret_goes_and_its_surroundings_stay(kind):
    for seed in range(25):
        text, secret = credentials(seed)[kind]
        assert redact(text) == text.replace(secret, "[redacted]")


def test_many_secrets_in_one_text_go_without_the_network_and_once_is_enough(monkeypatch):
    monkeypatch.delattr(socket, "socket")
    made_up = credentials().values()
    expected = "\n".join(text.replace(secret, "[redacted]") for text, secret in made_up)
    assert redact("\n".join(text for text, _ in made_up)) == expected
    assert redact(expected) == expected


def test_a_key_block_that_was_cut_short_goes_to_the_end():
    _, block = credentials()["rsa key"]
    assert redact("here:\r\n" + block[:120].replace("\n", "\r\n")) == "here:\r\n[redacted]"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("My password is butterfly. Log in.", "My password is [redacted]. Log in."),
        ("I changed the password to hunter2", "I changed the password to [redacted]"),
        ("user ana, password hunter22", "user ana, password [redacted]"),
        ('{"password": "a b", "user": "ana"}', '{"password": [redacted], "user": "ana"}'),
        ("**Password:** tulip", "**Password:** [redacted]"),
        (
            "the password for the shore box at the pier is tulip",
            "the password for the shore box at the pier is [redacted]",
        ),
        ("xK9#mQ2$vM is the admin password", "[redacted] is the admin password"),
        ("the login is maya / Gannet55x.", "the login is maya / [redacted]."),
        ("| host | password |\n| shore | Gannet55x |", "| host | password |\n| shore | [redacted] |"),
        ("the wifi password is correct otter lantern pickle", "the wifi password is [redacted]"),
        ("the TOTP seed is KRSXG5CTMVRXEZLU", "the TOTP seed is [redacted]"),
        ("my PIN for the door is 7731", "my PIN for the door is [redacted]"),
        ("card 4111 1111 1111 1111 cvv 737", "card [redacted] cvv [redacted]"),
        ("auth credential: abcd1234efgh", "auth credential: [redacted]"),
        ("redis://:tulip@cache:6379", "redis://:[redacted]@cache:6379"),
    ],
)
def test_secrets_as_people_type_them(text, expected):
    assert redact(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "The password is wrong, and the token is expired. The key is consistency.",
        "the passphrase is not working",
        "use Auth0Client for login, and pin 100 rows",
        "Send the password to the team and the meeting is tomorrow",
        "the password is hashed client side",
        "Use Argon2id for passwords, and OAuth2PKCE for login, in src/Auth2Form.tsx",
        "order 4111111111111112 at 1766671200000, with the random seed 20261225",
        "Add a password reset page, and pin the version to 2.4.1",
        "revert 9fceb02d0ae598e95dc970b74767f19372d61af8 and 54a5fca",
        "job 123e4567-e89b-12d3-a456-426614174000 and 123E4567-E89B-12D3-A456-426614174000",
        "src/components/UserProfileCard/useFetchUserById2.test.tsx",
        "AbstractSingletonProxyFactoryBean and getElementsByTagNameNS",
        "https://example.com:8080/users/@ana and git@example.com:acme/shop.git",
        "daily_notes/2026-03-02-Q3-Planning-With-Ana.md",
        "max_tokens=4096, password=${DB_PASSWORD}, API_KEY=$API_KEY",
        "a task-scheduling-and-risk-assessment-2026 document",
        "the branch sk-learn-pipeline-for-the-new-billing-model-v2",
        "-" * 600,
    ],
)
def test_ordinary_text_stays(text):
    assert redact(text) == text
