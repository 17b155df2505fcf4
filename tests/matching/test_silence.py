"""A vault's everyday words put nothing into a prompt, and what the user dismissed is not asked about."""

import pytest

VAULT = {
    "Readwise/Up Late.md": "---\naliases: [Tonight, tomorrow, and After]\n---\nA newsletter.\n",
    "Plugins/terminal-plugin.md": "---\naliases: [Terminal]\n---\n",
    "docs/Getting Started.md": "",
    "docs/README.md": "",
    "Places/Vellmark.md": "A harbour town.",
    "projects.md": "- **Admin** (`admin.md`) — forms\n- **Travel** (`travel.md`) — trips\n",
    "Projects/Falcon.md": "The mast.",
    "Projects/Phoenix.md": "The hull.",
    "Concepts/HTML.md": "A markup language.",
    "Concepts/Caching.md": "Keeping answers.",
    "People/Priya Page.md": "",
    "People/Gift.md": "",
    "People/struct-by-lightning.md": "",
    "People/Evan Story.md": "",
}


def decoded(vault, text):
    return [result.query for result in vault.memory.decode(text).results]


@pytest.mark.parametrize(
    "prompt",
    [
        "deploy tonight from the Terminal, give me admin access and book travel",
        "Travel is booked; see the README and getting started",
        "fix the HTML, add caching, and make it a struct",
        "add a gift card to the Landing Page, and a @story for it",
        "draw a falcon",
        "DAMMIT, the FFMPEG step fails and the JSNO body is empty. CRAP",
        "key ************HTW7 is in the config, with colour FFFFFF and id XXXXX",
    ],
)
def test_everyday_words_match_nothing(vault, prompt):
    assert decoded(vault.lay(VAULT), prompt) == []


@pytest.mark.parametrize(
    ("prompt", "names"),
    [
        ("is phoenix late?", ["phoenix"]),
        ("how far is Travel?", ["Travel"]),
        ("what is the falcon status", ["falcon"]),
        ("did priya finish falcon", ["priya", "falcon"]),
        ("ask gift, then ask Page", ["gift", "Page"]),
        ("Vellmark is in Getting Started", ["Vellmark", "Getting Started"]),
        ("see [[terminal-plugin]] and [[HTML]]", ["[[terminal-plugin]]", "[[HTML]]"]),
    ],
)
def test_they_match_where_they_are_used_as_names(vault, prompt, names):
    assert decoded(vault.lay(VAULT), prompt) == names


def test_they_resolve_when_asked_for_outright(vault):
    vault.lay(VAULT)
    assert [vault.match(name).name for name in ("admin", "terminal", "html")] == ["Admin", "terminal-plugin", "HTML"]


def test_what_was_dismissed_is_silent_until_it_has_an_entry(vault):
    vault.lay(VAULT | {".vault-memory/dismissed.txt": "QZRX\r\nVellmark\r\nIlse\r\n"})
    assert decoded(vault, "ask Ilse about the QZRX, the QZRXs, Vellmark and WMBT") == ["WMBT"]
    assert decoded(vault.lay({"People/Ilse Varga.md": ""}), "ask Ilse") == ["Ilse"]


def test_a_waiting_candidate_is_asked_about(vault):
    vault.lay({"memory/inbox.md": "- [ ] **cal** (term) —\n- [-] **foo** (term) —\n"})
    assert decoded(vault, "the cal status, foo, local and src/cal.py") == ["cal"]
    assert "- cal has no entry, but waits in the inbox" in vault.hook(prompt="the cal status")


def test_the_hook_says_where_the_notes_have_a_word_without_an_entry(vault):
    vault.lay({"a.md": "Sent the QZRX to Thalwen.", "b.md": "%% WMBT %%"})
    assert vault.hook(prompt="ask thalwen about the QZRX and WMBT").splitlines()[1:] == [
        "- QZRX has no entry, but is in the notes (a.md)",
        "- thalwen has no entry, but is in the notes (a.md)",
        "- Not in memory, so only the user knows: WMBT",
    ]


def test_in_pasted_text_only_the_users_own_names_count(vault):
    vault.lay(VAULT | {"a.md": "Sent the QZRX."})
    told = vault.hook(prompt="why does this fail?\n" + "at line 12\n" * 50 + "Vellmark WMBT QZRX phoenix")
    assert [line.split()[1] for line in told.splitlines()[1:]] == ["phoenix", "QZRX"]


def test_in_pasted_text_a_first_name_that_is_a_word_is_chance(vault):
    vault.lay({".obsidian/app.json": "{}", "People/Mark Oduya.md": "Role: diver", "People/Ivo Kranz.md": "Role: buyer"})
    told = vault.hook(prompt="why does this fail?\n" + "at line 12\n" * 50 + "24 | // Mark as read, says Ivo")
    assert [line.split()[1] for line in told.splitlines()[1:]] == ["Ivo"]
