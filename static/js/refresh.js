// Fetches the page's own URL again and morphs it in place. The server is told which dialogs and folds to draw.
import { awaitsAnswer } from "./actions.js";
import { holdDialog, showDialog } from "./dialogs.js";
import { holdFocus } from "./focus.js";
import { placeGlimpse } from "./glimpse.js";
import { holdNotes, showToast } from "./notes.js";
import { holdEntries, holdScroll, holdsEntries } from "./steady.js";
import { markTab } from "./tabs.js";

const RETRY_MS = 5000;
const GIVE_UP_MS = 15000;
const UNOPENED = '<p class="problem">That could not be opened. Try again.</p>';

const page = document.getElementById("page");

let last = Promise.resolve(), next = null, recheck;
let opening = null;

/** One fetch at a time. Settles once the page has been drawn from a fetch that began after this call, or that has failed. */
export function refresh() {
  return (next ??= last = last.then(() => {
    next = null;
    return redraw().catch(() => recheckIn(RETRY_MS));
  }));
}

async function redraw() {
  const opened = openedParts();
  const response = await fetch(location.href, {
    headers: { "Doomtable-Refresh": "true", "Doomtable-Opened": opened.map(encodeURIComponent).join(" ") },
    redirect: "manual",
    signal: AbortSignal.timeout(GIVE_UP_MS),
  });
  if (response.type === "opaqueredirect" || [403, 404].includes(response.status)) return location.reload();
  if (!response.ok) return recheckIn(RETRY_MS);
  const text = await response.text();
  // It would take away what has been opened meanwhile.
  if (openedParts().some((id) => !opened.includes(id))) return redraw();
  const restores = [holdFocus(), holdScroll(), holdNotes(), holdDialog(), holdEntries()];
  await htmx.swap({ sourceElement: page, target: page, text, select: "#page", swap: "outerMorph" });
  for (const restore of restores.reverse()) restore();
  placeGlimpse();
  markTab();
  recheckIfAsked();
}

/** One that has been shut still counts while it holds something entered, or a form that may have to be sent again. */
function openedParts() {
  const inUse = (part) => part.open || holdsEntries(part) || [...part.querySelectorAll("form")].some(awaitsAnswer);
  const ids = [...page.querySelectorAll("dialog, [data-on-demand]")].filter(inUse).map(({ id }) => id);
  return opening ? [...ids, opening] : ids;
}

/** For what changes with no entry in the log, such as how a backup went. */
function recheckIfAsked() {
  clearTimeout(recheck);
  const seconds = page.querySelector("[data-refresh-seconds]")?.dataset.refreshSeconds;
  if (seconds) recheckIn(seconds * 1000);
}

function recheckIn(delay) {
  clearTimeout(recheck);
  recheck = setTimeout(refresh, delay);
}

document.addEventListener("click", async ({ target }) => {
  const opener = target.closest("[data-opens]"), id = opener?.dataset.opens;
  if (!opener || document.getElementById(id)) return;
  opening = id;
  opener.ariaBusy = "true";
  await refresh();
  opener.ariaBusy = null;
  if (opening !== id) return;
  opening = null;
  const dialog = document.getElementById(id);
  if (dialog) showDialog(dialog);
  else showToast(UNOPENED);
});

document.addEventListener("toggle", ({ target }) => target.matches("[data-on-demand][open]") && refresh(), true);

recheckIfAsked();
