// Makes each form that calls a tool act once, and shows what came of it.
import { clearNote, showNote } from "./notes.js";
import { DOUBLE_TAP_MS } from "./taps.js";

const UNSENT = '<p class="problem">That did not reach the table. Try again: it will not count twice.</p>';

const keys = new WeakMap();
let lastSent = { fields: null, at: -Infinity };

onAction("htmx:config:request", (form, ctx, event) => {
  const fields = `${ctx.request.action} ${new URLSearchParams(ctx.request.body)}`;
  if (fields === lastSent.fields && event.timeStamp - lastSent.at < DOUBLE_TAP_MS) return event.preventDefault();
  lastSent = { fields, at: event.timeStamp };
  // A key lasts until the server answers, so that a form sent again after a lost reply acts once.
  if (!keys.has(form)) keys.set(form, crypto.getRandomValues(new Uint32Array(4)).join("-"));
  const { csrf, moment } = document.getElementById("page").dataset;
  Object.assign(ctx.request.headers, { "X-CSRFToken": csrf, "Idempotency-Key": keys.get(form) });
  if ("timely" in form.dataset) ctx.request.headers["Doomtable-Moment"] = moment;
  ctx.entered = entries(form);
  clearNote(form);
});

onAction("htmx:after:request", (form, ctx, event) => {
  event.preventDefault();
  const outcome = ctx.response.headers.get("Doomtable-Outcome");
  if ([403, 404].includes(ctx.response.status)) return location.reload();
  if (!outcome) return fail(form, ctx.response.headers.has("Doomtable-Outage") ? ctx.text : UNSENT);
  keys.delete(form);
  if (outcome === "done") finish(form, ctx.entered);
  showNote(form, ctx.text);
  document.dispatchEvent(new CustomEvent("doomtable:acted", { detail: outcome }));
});

onAction("htmx:error", (form) => fail(form, UNSENT));

export const awaitsAnswer = (form) => keys.has(form);

/** The form keeps its key, so it may be sent again at once. */
function fail(form, note) {
  lastSent.fields = null;
  showNote(form, note);
}

function onAction(name, handle) {
  document.addEventListener(name, (event) => {
    const ctx = event.detail.ctx;
    if (ctx?.sourceElement.matches("[data-calls]")) handle(ctx.sourceElement, ctx, event);
  });
}

function entries(form) {
  return String(new URLSearchParams([...new FormData(form)].filter(([name]) => !form.querySelector(`[type=hidden][name="${CSS.escape(name)}"]`))));
}

function finish(form, entered) {
  if (form.dataset.then) return location.assign(form.dataset.then);
  if ("shows" in form.dataset || entries(form) !== entered) return;
  const kept = [...form.querySelectorAll("[data-keeps]")].map((field) => [field, field.value, field.checked]);
  HTMLFormElement.prototype.reset.call(form);
  for (const [field, value, checked] of kept) Object.assign(field, { value, checked });
  const fold = form.closest("details[data-closes]");
  if (fold?.contains(document.activeElement)) fold.querySelector("summary").focus({ preventScroll: true });
  if (fold) fold.open = false;
  form.closest("dialog")?.close();
}
