"""A person's note with facts, and the commands that state and list them."""

BO, FACTS = "People/Bo Lind.md", "# Bo Lind\n\n## Facts\n"


def held(vault, *options):
    return [
        (fact["object"], fact["since"], fact["until"]) for fact in vault.json("facts", "Bo Lind", *options)["facts"]
    ]


def state(vault, *words):
    return vault.run("remember", "fact", "Bo Lind", *words)
