"""How each way in words the next step after an error. Only the terminal has flags."""

from vault_memory.errors import Step, VaultError

TERMINAL = {
    Step.REPLACE: "To change it, add --replace.",
    Step.REPLACE_TERM: "Dismiss it, or run: vault-memory remember term {name:shell} {meaning:shell} --replace",
    Step.NEW_PERSON: "For someone new, give `remember person` a --handle.",
    Step.NEW_PROJECT: "For a new project, give a --background.",
    Step.OTHER_HANDLE: "Give another --handle.",
    Step.OTHER_KIND: "Use `remember {kind}`, or forget that name first.",
    Step.OTHER_VAULT: "Add --to {vault} to change it there.",
    Step.OWN_ENTRY: "For an entry of your own, add --to {own}.",
    Step.GIVE_MEANING: "Accept it with --meaning, or write the meaning after its dash in {inbox}.",
    Step.GIVE_FULL_NAME: "Accept it with --meaning and the full name.",
    Step.LIST_INBOX: "`vault-memory review` lists what is.",
    Step.NAME_VAULT: "Or pass --vault DIR.",
    Step.START_GLOBAL: "Make one with: vault-memory start DIR --global",
    Step.START_TEAM: "`start --team` takes it out of git.",
    Step.MAKE_DEEP_COPIES: "`doctor --fix` makes a deep copy.",
    Step.REGISTER_DRIVER: "`doctor --fix` sets the merge driver up.",
    Step.RUN_A_PASS: "Run `vault-memory update --comprehensive`.",
    Step.REVIEW: "Run `vault-memory review`.",
    Step.SKIP_UNDO: "Change it by hand. `undo --skip` leaves that change, so that undo reaches the one before.",
}

AGENT = {
    Step.REPLACE: "To change it, set replace.",
    Step.REPLACE_TERM: "Dismiss it, or call remember with replace.",
    Step.NEW_PERSON: "For someone new, give their full name and their role.",
    Step.NEW_PROJECT: "For a new project, give its background as the text.",
    Step.OTHER_HANDLE: "Give a fuller name.",
    Step.OTHER_KIND: "Call remember with kind {kind}, or forget that name first.",
    Step.OTHER_VAULT: "If the user wants it changed there, set to: {vault}.",
    Step.OWN_ENTRY: "For an entry of their own, set to: {own}.",
    Step.LIST_INBOX: "Call review with no arguments to see what is.",
    Step.START_VAULT: "The user can make one with `vault-memory start`.",
    Step.NAME_VAULT: "",
    Step.RUN_A_PASS: "Call update with comprehensive.",
    Step.REVIEW: "Call review.",
    Step.SKIP_UNDO: "The user can change it by hand. Set skip to leave that change, and reach the one before.",
}

PAGE = {
    Step.REPLACE: "To change it, edit that entry.",
    Step.REPLACE_TERM: "Dismiss it, or edit that entry.",
    Step.OTHER_KIND: "Edit that {kind}, or forget that name first.",
    Step.GIVE_MEANING: "Type its meaning here, or write the meaning after its dash in {inbox}.",
    Step.GIVE_FULL_NAME: "Type the full name as its meaning.",
    Step.LIST_INBOX: "",
}


def for_terminal(error: VaultError) -> str:
    return error.worded(TERMINAL)


def for_agent(error: VaultError) -> str:
    return error.worded(AGENT)


def for_page(error: VaultError) -> str:
    return error.worded(PAGE)
