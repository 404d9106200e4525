// Shows what the server says of an action: beside its field, under its form, or in the dock if the form has gone.

const TOAST_MS = 9000;
const READING_MS = 3000;
const notes = new Map();
const shownAt = new WeakMap();

document.addEventListener("input", ({ target }) => {
  const note = notes.get(target.form);
  const elsewhere = target.form?.querySelector("[aria-invalid]") && !target.matches("[aria-invalid]");
  if (note?.matches(".problem") && !elsewhere) clearNote(target.form);
});

export function showNote(form, html) {
  clearNote(form);
  const note = parse(html);
  if (!note) return;
  announce(note.textContent);
  if (note.matches(".passing")) return toast(note);
  notes.set(form, note);
  shownAt.set(note, performance.now());
  place(form, note);
  note.scrollIntoView({ block: "nearest" });
}

export function showToast(html) {
  const note = parse(html);
  announce(note.textContent);
  toast(note);
}

/** Behind an open dialog, the page's own announcer is inert. */
export function announce(text) {
  (document.querySelector("dialog[open] .announcer") ?? document.getElementById("announcer")).textContent = text;
}

export function clearNote(form) {
  notes.get(form)?.remove();
  notes.delete(form);
  for (const field of form.querySelectorAll("[aria-invalid]")) {
    field.removeAttribute("aria-invalid");
    field.removeAttribute("aria-describedby");
  }
}

/** The game has moved on, so a refusal may no longer hold. One that has only just come is left long enough to be read. */
export function outdateProblems() {
  for (const [form, note] of notes) {
    if (!note.matches(".problem[data-field]")) continue;
    setTimeout(() => notes.get(form) === note && clearNote(form), shownAt.get(note) + READING_MS - performance.now());
  }
}

/** Call before a morph, which knows nothing of notes. */
export function holdNotes() {
  for (const note of notes.values()) note.remove();
  return () => notes.forEach((note, form) => place(form, note));
}

function place(form, note) {
  if (!form.checkVisibility()) {
    notes.delete(form);
    return toast(note);
  }
  const field = [...form.elements].find(({ name, type }) => name && name === note.dataset.field && type !== "hidden");
  if (!field?.checkVisibility()) return form.append(note);
  note.id = `problem-${form.getAttribute("id")}`;
  field.setAttribute("aria-invalid", "true");
  field.setAttribute("aria-describedby", note.id);
  const box = field.closest("label") ?? field;
  // In a row of controls, a note goes under the row and not between two of them.
  const row = box.closest(".cluster");
  if (form.contains(row)) row.append(note);
  else box.after(note);
}

const parse = (html) => document.createRange().createContextualFragment(html).firstElementChild;

function toast(note) {
  note.classList.add("panel");
  note.addEventListener("click", () => note.remove());
  document.getElementById("toasts").replaceChildren(note);
  setTimeout(() => note.remove(), TOAST_MS);
}
