// Forms: one click is one decision, and what is typed in one card outlives a decision on another.

const keyOf = (field) => JSON.stringify([location.pathname, here.get("vault"), field.dataset.keep, field.name]);
const here = new URLSearchParams(location.search);
let sending = false;

/** The meaning box asks what fits the chosen kind, and suggests entries where it takes the name of one. */
function follow(choice) {
  const box = choice.form.elements.meaning;
  box.placeholder = choice.dataset.asks;
  box.required = ["term", "alias", "correction"].includes(choice.value);
  if (choice.value === "alias") box.setAttribute("list", "names");
  else box.removeAttribute("list");
}

function restore() {
  for (const field of document.querySelectorAll("[data-keep]")) {
    const kept = sessionStorage.getItem(keyOf(field));
    if (kept === null) continue;
    if (field.type === "radio") field.checked = field.value === kept;
    else field.value = kept;
    field.closest("details")?.setAttribute("open", "");
  }
  document.querySelectorAll("[name=as]:checked").forEach(follow);
}

async function suggest(box) {
  const url = new URL(box.list.dataset.from, location.href);
  const typed = box.value;
  url.searchParams.set("q", typed);
  const names = await fetch(url).then((response) => response.json()).catch(() => []);
  if (box.value === typed) box.list?.replaceChildren(...names.map((name) => new Option(name)));
}

document.addEventListener("input", ({ target }) => {
  if (target.dataset.keep) sessionStorage.setItem(keyOf(target), target.value);
  if (target.name === "as") follow(target);
  if (target.list) suggest(target);
});

document.addEventListener("submit", (event) => {
  if (event.target.method !== "post") return;
  if (sending) return event.preventDefault();
  sending = true;
  setTimeout(() => (sending = false), 2000); // the user may have stopped it, and the server answers a repeat alike
  for (const field of event.target.querySelectorAll("[data-keep]")) sessionStorage.removeItem(keyOf(field));
});

// The second half of a double click may land in the next view, on the next entry's button.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button, a.button, .moves a")) event.preventDefault();
}, true);

document.addEventListener("toggle", ({ target }) => {
  if (target.open && target.contains(document.activeElement)) target.querySelector("[name=meaning], textarea")?.focus();
}, true);

addEventListener("pageshow", () => (sending = false));
restore();
if (here.has("said")) {
  here.delete("said"); // a notice is said once, and not again on a reload
  history.replaceState(null, "", here.size ? `?${here}` : location.pathname);
}
