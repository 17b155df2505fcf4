from vault_memory.briefing.work import Work, unfinished
from vault_memory.store.shipped import template


def test_unfinished_records_come_latest_first_with_their_next_criterion(vault):
    vault.lay(
        {
            "memory/work/20260301-0900-login.md": "---\ntask: Fix login\neffort: quick\nphase: build\n---\n"
            "- [x] Reproduced\n- [ ] Has a **test**\n- [ ] Shipped\n",
            "memory/work/20260302-0900-done.md": "---\r\nPhase: Complete\r\n---\r\n- [ ] Left out\r\n",
            "memory/work/20260303-0900-loose.md": "\ufeff# Move the docs\n\n* [ ] Links work\n",
            "memory/work/20260304-0900-fields.md": "# Old\n\n**Phase:** abandoned (no budget)\n\n- [ ] Never\n",
            "memory/work/README.md": "Records of work.\n",
        }
    )
    assert unfinished(str(vault.path)) == [
        Work("Move the docs", "", 0, 1, "Links work", "memory/work/20260303-0900-loose.md"),
        Work("Fix login", "build", 1, 3, "Has a test", "memory/work/20260301-0900-login.md"),
    ]


def test_the_template_reads_as_a_record(vault):
    [work] = unfinished(str(vault.lay({"memory/work/1.md": template("work.md")}).path))
    assert (work.phase, work.total) == ("plan", 1)
