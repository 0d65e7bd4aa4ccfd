// Switches between tabs, and fetches those that are drawn on demand.

let loading = null;

async function loadTab() {
  const tab = one("[data-panel]:not([hidden])");
  if (!tab) return;
  if (loading) return (loading.again = true);
  loading = {};
  const reply = await ask(`panel/${tab.dataset.panel}`).catch(() => null);
  if (reply) draw(tab, reply.text);
  const { again } = loading;
  loading = null;
  if (again) loadTab();
}

// Draw the HTML that has come for a part while it was hidden.
function drawHidden(place) {
  if (typeof place.later === "string") draw(place, place.later);
  place.later = null;
}

function chooseTab() {
  const tabs = all("[data-tab]");
  const chosen = tabs.find((tab) => `#${tab.dataset.tab}` === location.hash) ?? tabs[0];
  for (const tab of tabs) tab.hidden = tab !== chosen;
  drawHidden(chosen);
  for (const link of all("nav a")) link.ariaCurrent = link.hash === `#${chosen.dataset.tab}` ? "page" : null;
  loadTab();
}

document.addEventListener("click", ({ target }) => {
  const page = target.closest("button")?.dataset.page;
  if (page) (target.closest("[data-panel]").dataset.panel = page), loadTab(), scrollTo(0, 0);
});
document.addEventListener("toggle", ({ target }) => {
  if (target.open && target.dataset.later && !one("ul", target)) target.insertAdjacentHTML("beforeend", target.dataset.later);
}, true);
document.addEventListener("drawn", loadTab);
document.addEventListener("reconnected", loadTab);
addEventListener("hashchange", () => (chooseTab(), scrollTo(0, 0)));
