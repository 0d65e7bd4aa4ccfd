// New HTML is patched into the page, so that an unchanged element keeps its focus and its
// open details. An element with the same data-key is kept too, and its children are patched in turn.

const TURNS = { due: "To act", next: "Acts next", ready: "Has declared" };
let seen = document.body.dataset.seen;
const sources = new WeakMap();
const newElementHooks = []; // Each is called with an element that is about to enter the page.
const identity = (control) => (control.form && control.form.dataset.draft) || control.dataset.open || control.textContent;

function patch(place, made, unfolded) {
  const old = new Set(place.children);
  const claim = (fits) => {
    for (const each of old) if (fits(each)) return old.delete(each), each;
  };
  const wanted = [...made.children].map((child) => {
    const key = child.getAttribute("data-key");
    if (key) {
      const kept = claim((each) => each.getAttribute("data-key") === key) || child.cloneNode();
      if (kept.className !== child.className) kept.className = child.className;
      return patch(kept, child, unfolded), kept;
    }
    const source = child.outerHTML;
    const kept = claim((each) => sources.get(each) === source);
    if (kept) return kept;
    sources.set(child, source);
    child.classList.add("fresh");
    for (const summary of unfolded.length ? all("summary", child) : []) if (unfolded.includes(summary.textContent)) summary.parentNode.open = true;
    for (const hook of newElementHooks) hook(child);
    return child;
  });
  arrange(place, wanted);
}

function arrange(place, wanted) {
  const kept = new Set(wanted);
  for (const child of [...place.children]) if (!kept.has(child)) child.remove();
  let next = place.firstElementChild;
  for (const child of wanted) child === next ? (next = next.nextElementSibling) : place.insertBefore(child, next);
}

const scratch = document.createElement("template");

function draw(place, html) {
  const focused = place.contains(document.activeElement) && document.activeElement;
  const unfolded = html.includes("<details") ? all(":not(.passage) > details[open] > summary", place) : [];
  scratch.innerHTML = html;
  patch(place, scratch.content, unfolded.map((summary) => summary.textContent));
  if (focused && !focused.isConnected) {
    const successor = all(focused.tagName, place).find((each) => each.name === focused.name && identity(each) === identity(focused));
    if (successor) successor.focus();
  }
}

function show(view) {
  seen = view.seen;
  const parts = new Map(all("[data-part]").map((place) => [place.getAttribute("data-part"), place]));
  for (const [name, html] of Object.entries(view.parts)) {
    if (!parts.has(name)) parts.set(name, document.createElement("li")).get(name).dataset.part = name;
    if (parts.get(name).hidden) parts.get(name).later = html;
    else draw(parts.get(name), html);
  }
  for (const [name, turn] of view.stage) {
    const place = parts.get(name);
    if (place.className === turn && !(name in view.parts)) continue;
    place.className = turn;
    place.firstElementChild.title = TURNS[turn] || "";
  }
  arrange(one(".stage"), view.stage.map(([name]) => parts.get(name)));
  document.dispatchEvent(new Event("drawn"));
}

for (const child of all("[data-part] > *, [data-key] > *")) sources.set(child, child.outerHTML);
for (const place of all(".stage > li")) place.firstElementChild.title = TURNS[place.className] || "";
