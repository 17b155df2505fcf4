"""Small vaults, and a pass over them on a fixed day."""

from datetime import date, timedelta

from vault_memory.hotcache.update import Plan, update

TODAY = date(2026, 6, 1)
PEOPLE = "## People\n| Who | Role |\n|---|---|\n"
TERMS = "| Term | Meaning |\n|---|---|\n"
GLOSSARY, CONFIG = "memory/glossary.md", ".vault-memory/config.toml"
IVO = {"CLAUDE.md": PEOPLE + "| Ivo | Ivo Kranz, buyer |\n"}
BERTH = {GLOSSARY: TERMS + "| berth | a slot |\n"}


def notes(**texts):
    """notes(d70="…") is a daily note from 70 days ago."""
    return {f"daily_notes/{TODAY - timedelta(int(ago[1:]))}.md": text for ago, text in texts.items()}


def run_pass(vault, today=TODAY, *, apply=True, **options):
    plan = Plan()
    vault.memory.write(lambda draft: update(draft, plan, today, comprehensive=True, **options), dry_run=not apply)
    return plan


def moves(vault, today=TODAY, **options):
    return {move.name: f"{move.action}: {move.reason}" for move in run_pass(vault, today, **options).moves}
