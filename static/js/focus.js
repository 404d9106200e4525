// Keeps the keyboard's place while the page changes, and takes it to what has just opened.
import { announce } from "./notes.js";

export const FIELDS = "input:not([type=hidden]), select, textarea";

let beforePrompt = [];

/** Call before a morph. Focus that has lost its control goes to what held it, and not to a neighbour that Enter would press. */
export function holdFocus() {
  const active = document.activeElement;
  const trail = active.closest("#prompts") ? [active, ...beforePrompt] : lineage(active);
  const asked = prompts().map(({ id }) => id);
  return () => {
    const kept = document.activeElement !== document.body && usable(document.activeElement);
    if (active !== document.body && !kept) focus(trail.find(usable) ?? document.getElementById("state"));
    const prompt = prompts().find(({ id }) => !asked.includes(id));
    if (prompt) present(prompt);
  };
}

function present(prompt) {
  announce(prompt.querySelector("p").textContent);
  const active = document.activeElement;
  if (active.matches(FIELDS) || active.closest("#prompts, dialog")) return;
  beforePrompt = lineage(active);
  focus(prompt);
}

const prompts = () => [...document.querySelectorAll("#prompts .prompt")];
export const usable = (element) => element.checkVisibility() && !element.disabled;

function lineage(element) {
  return element.matches("#page *") ? [element, ...lineage(element.parentElement)] : [];
}

function focus(element) {
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}
