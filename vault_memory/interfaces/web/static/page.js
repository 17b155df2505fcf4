// Keys, and moving between the panes without a reload. Every link and form also works without this.

const PANES = ["groups", "items", "content"];
const one = (selector, within = document) => within.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
let loading = null;
let loaded = Promise.resolve();

/** Replace the panes from `first` on with those of another address. A later call overtakes an earlier one. */
async function show(url, first, { push = false } = {}) {
  loading?.abort();
  const { signal } = (loading = new AbortController());
  try {
    const response = await fetch(url, { signal });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (!page.getElementById("content")) return location.assign(url);
    for (const id of PANES.slice(first)) one(`#${id}`).replaceWith(page.getElementById(id));
    document.title = page.title;
    history[push ? "pushState" : "replaceState"](null, "", url);
  } catch {
    if (!signal.aborted) location.assign(url);
  }
}

function select(row, options) {
  const pane = row.closest(".pane");
  for (const other of all(".row[aria-current]", pane)) {
    other.removeAttribute("aria-current");
    other.tabIndex = -1;
  }
  row.setAttribute("aria-current", "true");
  row.tabIndex = 0;
  row.focus();
  loaded = show(row.href, PANES.indexOf(pane.id) + 1, options);
}

function enter(id) {
  const pane = one(`#${id}`);
  const target = id === "content" ? (one(".card", pane) ?? pane) : (one(".row[aria-current]", pane) ?? one(".row", pane));
  target?.focus();
  return target;
}

/** Up or down a list, and past its end to the next page. */
async function step(pane, by) {
  const rows = all(".row", pane);
  const next = rows[rows.indexOf(one(".row[aria-current]", pane)) + by];
  const turn = one(`.pager [rel=${by > 0 ? "next" : "prev"}][href]`, pane);
  if (next) return select(next);
  if (!turn) return;
  await (loaded = show(turn.href, 1));
  select(all("#items .row").at(by > 0 ? 0 : -1));
}

async function cross(pane, by) {
  await loaded;
  const ahead = by > 0 ? PANES.slice(PANES.indexOf(pane.id) + 1) : PANES.slice(0, PANES.indexOf(pane.id)).reverse();
  ahead.some(enter);
}

/** Returns whether the key was ours. */
function arrow(key, focused) {
  const down = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1 }[key];
  const right = { ArrowRight: 1, ArrowLeft: -1 }[key];
  const pane = focused.closest(".pane") ?? (focused === document.body ? one("#items") : null);
  const cards = all(".card[tabindex]");
  if (right && pane) cross(pane, right);
  else if (down && pane && pane.id !== "content") step(pane, down);
  else if (down && cards.length) cards[cards.indexOf(focused.closest(".card")) + down]?.focus();
  else return false;
  return true;
}

/** A key in a card works on that card only. */
async function press(key) {
  await loaded;
  const selector = `[data-key="${CSS.escape(key)}"]`;
  const card = document.activeElement.closest(".card");
  const target = (card && one(selector, card)) ?? all(selector).find((each) => !each.closest(".card"));
  if (!target?.getClientRects().length) return; // hidden, as in a vault that is only read
  if (target.matches("input")) target.select(), target.focus();
  else target.click();
}

/** On a candidate, whatever can be typed is part of its meaning. Returns whether the key was ours. */
function decide(event, card) {
  const { key, target } = event;
  const dismisses = key === "Delete" || (key === "Backspace" && (event.ctrlKey || event.metaKey));
  const types = [...key].length === 1 || ["Dead", "Process"].includes(key);
  const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey); // Ctrl with Alt is AltGr
  if (types && !isShortcut && !(key === " " && target !== card)) {
    card.elements.meaning.focus();
    card.elements.meaning.select();
  } else if (key === "Escape") {
    target.blur();
  } else if (target === card && (key === "Enter" || dismisses)) {
    event.preventDefault();
    if (!event.repeat) one(dismisses ? "[name=dismiss]" : ".accept", card).click();
  } else {
    return false;
  }
  return true;
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const card = target.closest(".candidate");
  if (target.matches("input:not([type=radio]), textarea")) {
    if (key === "Enter" && (event.ctrlKey || event.metaKey)) target.form.requestSubmit();
    if (key === "Escape" && !event.isComposing) {
      event.preventDefault();
      target.blur();
      target.closest(".card")?.focus();
    }
  } else if (card && decide(event, card)) {
    return;
  } else if (key === "z" && (event.ctrlKey || event.metaKey)) {
    if (!event.repeat) one(".notice button")?.click();
  } else if (event.ctrlKey || event.metaKey || event.altKey || target.matches("input")) {
    return;
  } else if (key === "/") {
    event.preventDefault();
    one("#q").select();
    one("#q").focus();
  } else if (arrow(key, target)) {
    event.preventDefault();
  } else if (/^[a-z0-9]$/.test(key) && !event.repeat) {
    event.preventDefault();
    press(key);
  }
});

document.addEventListener("click", (event) => {
  const row = event.target.closest(".row");
  if (!row || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  select(row, { push: true });
});

addEventListener("popstate", () => location.reload());
one("#groups [aria-current]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
one(".elsewhere")?.focus(); // the question of a refused form, which may be at its far end
one("#marked")?.scrollIntoView({ block: "center" });
if (one("#items")) enter("items") ?? enter("groups");
