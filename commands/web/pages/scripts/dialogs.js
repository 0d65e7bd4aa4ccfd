// Opens a panel in the dialog, and shows a reply for a few seconds.

const dialog = one("#dialog");
const toast = one("#toast");

let latestOpening = null;

// Open a panel: at once if it was sent ahead in a template, and otherwise when it has been fetched.
async function openPanel(panel) {
  const opening = (latestOpening = {});
  all("[data-part=ahead]").forEach(drawHidden);
  const ahead = all("template[data-ahead]").find((each) => each.dataset.ahead === panel);
  const reply = ahead ? { ok: true, text: ahead.innerHTML } : await ask(`panel/${panel}`, { timeout: REQUEST_MS }).catch(() => null);
  // A slow panel must not replace one that was asked for later, or reopen a closed dialog.
  if (opening !== latestOpening) return;
  if (!reply) return showToast("<p>There is no connection. Try again in a moment.</p>");
  if (!reply.ok) return showToast(reply.text);
  const body = dialog.lastElementChild;
  body.innerHTML = reply.text;
  restoreDrafts(body);
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  const first = one(":scope > form > .fields :is(input:not([type=hidden]), select), :scope > .big button, summary", body);
  (first ?? one(".send button", body) ?? one(".close", dialog)).focus({ preventScroll: true });
  all(":scope > form", body).forEach(preview);
}

function showToast(html) {
  if (html || toast.firstChild) toast.innerHTML = html;
  clearTimeout(toast.timer);
  toast.timer = setTimeout(() => toast.replaceChildren(), one(".refusal", toast) ? 9000 : 3000);
}

dialog.addEventListener("close", () => dialog.open || (latestOpening = null));
document.addEventListener("click", ({ target }) => {
  if (target === dialog) dialog.close();
  if (target.closest("#toast")) toast.replaceChildren();
  const button = target.closest("button");
  const { open, close } = button?.dataset ?? {};
  if (open) {
    button.classList.add("waiting");
    openPanel(open).finally(() => button.classList.remove("waiting"));
  }
  if (close !== undefined) dialog.contains(button) ? dialog.close() : (button.parentNode.hidden = true);
});
