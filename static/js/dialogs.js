// Opens each <dialog> as a modal. The browser then keeps the keyboard in it, closes it on Escape and gives the focus back.
import { FIELDS, usable } from "./focus.js";

let pressedBackdrop = false;

export function showDialog(dialog) {
  for (const open of document.querySelectorAll("dialog[open]")) open.close();
  dialog.showModal();
  if (dialog.matches(".gm-dialog")) [...dialog.querySelectorAll(FIELDS)].find(usable)?.focus();
}

/** Call before a morph. It may move a dialog into a shut fold, and without `moveBefore` one that is moved stops being modal. */
export function holdDialog() {
  const dialog = document.querySelector("dialog:modal"), focused = document.activeElement;
  return () => {
    if (!dialog?.isConnected) return;
    for (const fold of document.querySelectorAll("details:has(dialog[open])")) fold.open = true;
    if (!dialog.matches(":modal")) showDialog(dialog);
    focused.focus({ preventScroll: true });
  };
}

document.addEventListener("mousedown", (event) => (pressedBackdrop = onBackdrop(event)));
document.addEventListener("click", (event) => {
  const dialog = document.getElementById(event.target.closest("[data-opens]")?.dataset.opens);
  if (dialog) showDialog(dialog);
  // Safari has no `closedby`.
  else if (pressedBackdrop && onBackdrop(event)) event.target.close();
});

function onBackdrop({ target, clientX, clientY }) {
  if (!target.matches("dialog")) return false;
  const { left, right, top, bottom } = target.getBoundingClientRect();
  return clientX < left || clientX > right || clientY < top || clientY > bottom;
}
