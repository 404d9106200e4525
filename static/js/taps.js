// The second half of a double tap can come after the reply, and land on whatever is now under the finger.

export const DOUBLE_TAP_MS = 450;
const FINGER_PX = 48;

let firstTap = null, byTouch = false;

document.addEventListener("pointerdown", ({ pointerType }) => (byTouch = pointerType === "touch"), true);
// A field takes focus, and a menu opens, before the click.
document.addEventListener("mousedown", (event) => isSecondTap(event) && event.preventDefault(), true);
document.addEventListener("click", (event) => {
  if (isSecondTap(event)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else firstTap = event.detail && event.target.closest("button, #latest, #toasts") ? event : null;
}, true);

function isSecondTap({ detail, timeStamp, clientX, clientY }) {
  if (!firstTap || !detail) return false;
  const near = Math.hypot(clientX - firstTap.clientX, clientY - firstTap.clientY) < FINGER_PX;
  return byTouch ? near && timeStamp - firstTap.timeStamp < DOUBLE_TAP_MS : detail > 1;
}
