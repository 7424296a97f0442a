// Keeps a page up to date, and sends its forms without a reload. Everything works without it.

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

const PARTS = ["header", "main", "footer"];
const PATIENCE_MS = 10_000;

/** The page as the server last sent it, before anyone typed or opened anything. */
let sent = /** @type {Document} */ (document.cloneNode(true));
/** @type {EventSource | undefined} */
let stream;
/** Requests go one at a time, so that an old answer never replaces a newer one. */
let queue = Promise.resolve();
let refreshWaits = false;
let submitting = false;

/**
 * Changes only what differs between two versions, which spares focus, menus and half-filled forms.
 * @param {Node} live
 * @param {Node} before
 * @param {Node} after
 */
function patch(live, before, after) {
  if (before.isEqualNode(after)) return;
  const alike = before.cloneNode().isEqualNode(after.cloneNode());
  const asMany = [live, before].every((node) => node.childNodes.length === after.childNodes.length);
  if (alike && asMany && after.nodeName !== "FORM") {
    [...live.childNodes].forEach((child, at) => patch(child, before.childNodes[at], after.childNodes[at]));
  } else {
    live.parentNode?.replaceChild(document.importNode(after, true), live);
  }
}

/**
 * @param {Document} page
 * @param {boolean} answersForm
 */
function show(page, answersForm) {
  const [focused, heading] = [document.activeElement, find("h1").textContent];
  // A refusal stays long enough to be read.
  if (answersForm || page.title !== document.title) {
    find("#refusal").replaceChildren(...(page.querySelector("#refusal")?.childNodes ?? []));
  }
  for (const part of PARTS) {
    const [before, after] = [sent.querySelector(part), page.querySelector(part)];
    if (before && after) patch(find(part), before, after);
  }
  [sent, document.title] = [page, page.title];
  if (answersForm) document.querySelector("details[open]")?.removeAttribute("open");

  const title = find("h1");
  if (focused && (!focused.isConnected || (answersForm && focused === document.body))) {
    title.tabIndex = -1;
    (document.getElementById(focused.id) ?? find("[autofocus]") ?? title).focus();
  }
  if (title.textContent !== heading && document.activeElement !== title) {
    find("#spoken").textContent = title.textContent;
  }
}

/** @param {URLSearchParams} [form] */
async function load(form) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), PATIENCE_MS);
  try {
    const response = await fetch(location.href, { method: form ? "POST" : "GET", body: form, signal: abort.signal });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (!page.querySelector("main")) throw new Error("not one of our pages");
    if (!form && page.body.dataset.events !== document.body.dataset.events) return location.reload();
    show(page, Boolean(form));
    find("#offline").hidden = true;
  } catch {
    reconnect();
  } finally {
    clearTimeout(timer);
  }
}

function refresh() {
  if (refreshWaits) return;
  refreshWaits = true;
  queue = queue.then(() => {
    refreshWaits = false;
    return load();
  });
}

/** A hidden page lets go of its stream, since six open ones block a browser. */
function listen() {
  stream?.close();
  const source = document.body.dataset.events;
  if (document.hidden || !source) return;
  stream = new EventSource(source);
  stream.onmessage = refresh;
  stream.onerror = reconnect;
}

/** Browsers give up on a stream that was refused, so this does their retrying for them. */
function reconnect() {
  const broken = stream;
  broken?.close();
  // Leaving the page also ends its stream, and that should not flash a warning.
  setTimeout(() => stream === broken && (find("#offline").hidden = false), 300);
  setTimeout(() => {
    if (stream !== broken || document.hidden) return;
    listen();
    refresh();
  }, 1000 + 1000 * Math.random());
}

document.addEventListener("submit", (event) => {
  const button = event.submitter;
  if (!(event.target instanceof HTMLFormElement && button instanceof HTMLButtonElement)) return;
  event.preventDefault();
  if (submitting) return;
  submitting = true;
  const form = new URLSearchParams([[button.name, button.value]]);
  new FormData(event.target).forEach((value, name) => form.append(name, String(value)));
  queue = queue.then(() => load(form)).finally(() => (submitting = false));
});

// The second half of a double tap would land on whatever the first brought up.
document.addEventListener("click", (event) => {
  if (event.detail === 2 && event.target instanceof Element && event.target.closest("button")) {
    event.preventDefault();
  }
});

// A presenter's remote sends these keys.
document.addEventListener("keydown", (event) => {
  const button = { PageDown: "#next", PageUp: "#back" }[event.key];
  if (button && find(button) && !event.repeat) {
    event.preventDefault();
    find(button).click();
  }
});

document.addEventListener("visibilitychange", listen);
listen();
