"use strict";
// Shows states that Python worked out. There are no rules here, and text only ever goes in as text.
const $ = (id) => document.getElementById(id);
const data = JSON.parse($("data").textContent);
const frames = [...document.querySelectorAll(".frame")];
const COLOURS = ["#e9b857", "#6cc5f0", "#f0604d", "#8fd694", "#d49bf2", "#f2f2f2"];
const last = frames.length - 1;
let now = 0;
let timer = null;

function add(parent, tag, text = "", className = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.textContent = text;
  element.className = className;
  return element;
}

// "thug1", "thug2", "thug3" as "thug 1–3".
function listed(names) {
  const runs = [];
  for (const name of names) {
    const [, group, digits] = /^(.*?)(\d*)$/s.exec(name);
    const run = runs[runs.length - 1];
    if (digits && run && run.group === group && run.to === digits - 1) run.to += 1;
    else runs.push({ group, from: digits, to: digits ? Number(digits) : NaN });
  }
  return runs.map(({ group, from, to }, n) => {
    const lead = n && from && runs[n - 1].from && runs[n - 1].group === group ? "" : `${group} `;
    return `${lead}${from}${to > from ? `–${to}` : ""}`.trim();
  }).join(", ");
}

function showCast() {
  const before = new Set(data.stages[now - 1] ?? data.stages[now]);
  const alike = new Map();
  for (const look of data.stages[now]) {
    const [name, player, alive, ...cells] = data.looks[look];
    const changed = !before.has(look);
    const key = JSON.stringify([player ? name : name.replace(/\d+$/, ""), alive, changed, cells]);
    if (!alike.has(key)) alike.set(key, { names: [], player, alive, changed, cells });
    alike.get(key).names.push(name);
  }
  $("cast").replaceChildren();
  const rows = [...alike.values()].sort((a, b) => !a.player - !b.player || b.alive - a.alive);
  for (const { names, player, alive, changed, cells } of rows) {
    const classes = [player && "hero", !alive && "dead", changed && "changed"].filter(Boolean);
    const item = add($("cast"), "li", "", classes.join(" "));
    add(item, "b", listed(names) + (player ? ` (${player})` : ""));
    add(item, "span", alive ? cells.filter(Boolean).join(" · ") : "dead");
  }
}

function draw(tag, attributes) {
  const shape = document.createElementNS($("chart").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
  return $("chart").appendChild(shape);
}

const x = (frame) => 2 + (296 * frame) / Math.max(last, 1);
// Players are often named for a colour, and then no other will do.
const colour = (player, name = data.players[player]) =>
  /^[a-z]+$/.test(name) && CSS.supports("color", name)
    ? `color-mix(in srgb, ${name} 55%, white)`
    : COLOURS[player % COLOURS.length];
const most = data.scores.reduce((best, scores) => Math.max(best, ...scores), 1);
data.players.forEach((_, player) => {
  const y = (scores) => 87 - (82 * Math.max(scores[player] ?? 0, 0)) / most;
  const steps = data.scores.map((scores, frame) => `H${x(frame)}V${y(scores)}`);
  draw("path", { d: `M0 87${steps.join("")}H300`, stroke: colour(player) });
});
const cursor = draw("line", { y1: 0, y2: 90, stroke: "#a39b91", "stroke-dasharray": "2 3" });
$("awards").hidden = !data.players.length;

function showScores() {
  cursor.setAttribute("x1", x(now));
  cursor.setAttribute("x2", x(now));
  $("legend").replaceChildren();
  data.players.forEach((name, player) => {
    add($("legend"), "li", `${name} ${data.scores[now][player] ?? 0}`).style.color = colour(player);
  });
}

function show(frame, scroll = true) {
  now = Math.min(Math.max(frame, 0), last);
  frames.forEach((section, n) => {
    section.classList.toggle("now", n === now);
    section.classList.toggle("later", n > now);
  });
  const { scene, heading } = frames[now].dataset;
  $("where").textContent = `Scene ${scene}${heading ? ` · ${heading}` : ""}`;
  $("scrub").value = now;
  $("scrub").setAttribute("aria-valuetext", $("where").textContent);
  showCast();
  showScores();
  if (scroll) $("story").scrollTop = now ? frames[now].offsetTop - $("story").clientHeight / 5 : 0;
}

function pause() {
  clearTimeout(timer);
  timer = null;
  $("play").textContent = "Play";
}

function play() {
  $("play").textContent = "Pause";
  const words = [...frames[now].querySelectorAll("p, blockquote")].map((p) => p.textContent).join(" ");
  timer = setTimeout(() => {
    show(now + 1);
    if (now < last) play();
    else pause();
  }, 900 + 35 * words.length);
}

function toggle() {
  if (timer) return pause();
  if (now === last) show(0);
  play();
}

function go(frame, scroll) {
  pause();
  show(frame, scroll);
}

frames.forEach((section, n) => {
  section.addEventListener("click", () => go(n, false));
  const previous = frames[n - 1]?.dataset ?? {};
  const round = (heading = "") => heading.split(",")[0];
  const opens = previous.scene !== section.dataset.scene;
  if (opens || (section.dataset.heading && round(previous.heading) !== round(section.dataset.heading))) {
    add($("ticks"), "i", "", opens ? "scene" : "").style.left = `${(100 * n) / Math.max(last, 1)}%`;
  }
});
$("back").addEventListener("click", () => go(now - 1));
$("forward").addEventListener("click", () => go(now + 1));
$("play").addEventListener("click", toggle);
$("scrub").addEventListener("input", (event) => go(Number(event.target.value)));
document.addEventListener("keydown", (event) => {
  const steps = { ArrowLeft: now - 1, ArrowRight: now + 1, Home: 0, End: last };
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key in steps) go(steps[event.key]);
  else if (event.key === " " && !event.target.matches("summary")) toggle();
  else return;
  event.preventDefault();
});
if (frames.length) show(0);
