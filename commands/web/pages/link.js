"use strict";
// The page's link to the server: one stream of changes in, and lines out until they are answered.

const SILENCE = 25000; // Two and a half heartbeats.
const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));
let stream = null;

function tell(trouble) {
  const place = document.getElementById("link");
  if (place.textContent === trouble) return;
  place.textContent = trouble;
  document.documentElement.classList.toggle("adrift", Boolean(trouble));
}

// EventSource would hide the heartbeats, and so could not tell a dead connection from a quiet one.
async function listen(onView) {
  stream?.abort();
  const own = (stream = new AbortController());
  while (!own.signal.aborted) {
    const attempt = new AbortController();
    const stop = () => attempt.abort();
    own.signal.addEventListener("abort", stop, { once: true });
    let watchdog = setTimeout(stop, SILENCE);
    try {
      const response = await fetch("events", { signal: attempt.signal });
      if (response.status === 404) return tell("This link has been replaced. Ask the referee for the new one.");
      if (!response.ok) throw new Error(response.statusText);
      const [reader, decoder] = [response.body.getReader(), new TextDecoder()];
      let text = "";
      for (let chunk; !(chunk = await reader.read()).done; ) {
        clearTimeout(watchdog);
        watchdog = setTimeout(stop, SILENCE);
        const events = (text + decoder.decode(chunk.value, { stream: true })).split("\n\n");
        text = events.pop();
        for (const data of events.map((event) => event.split("\ndata: ")[1]).filter(Boolean)) {
          tell("");
          onView(JSON.parse(data));
        }
      }
    } catch {
      // However it was lost, the cure is the same.
    } finally {
      clearTimeout(watchdog);
      own.signal.removeEventListener("abort", stop);
    }
    if (own.signal.aborted) return;
    tell("Out of touch. Trying again…");
    await pause(1000);
  }
}

function keepListening(onView) {
  // A browser has only six connections to a host, so a page out of sight gives its own up.
  const wake = () => (document.hidden ? stream?.abort() : listen(onView));
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("offline", () => tell("Out of touch. Trying again…"));
  wake();
}

async function ask(address, order) {
  const request = order ? { method: "POST", body: JSON.stringify(order) } : {};
  const response = await fetch(address, { ...request, headers: { accept: "text/html" } });
  return { ok: response.ok, status: response.status, text: await response.text() };
}

// Every try has the same id, so the server acts on only one.
async function send(order) {
  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  for (;;) {
    const reply = await ask("do", { ...order, id }).catch(() => null);
    if (reply && reply.status !== 429) return reply;
    await pause(1000);
  }
}
