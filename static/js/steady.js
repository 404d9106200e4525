// Lets the page change without moving what someone is reading or losing what they have entered.

const READABLE = "h1, h2, h3, p, li, dd, summary, label, button, textarea";

// A morph leaves a fold or dialog as its reader left it. `morphIgnore` would also shut one that htmx builds anew, from empty.
htmx.registerExtension("keep-open", {
  htmx_before_morph_attr: (element, { attrName }) => attrName !== "open" || !element.hasChildNodes(),
});

/** Call before a change. The function returned scrolls whatever was in view back to where it was. */
export function holdScroll() {
  const talk = document.querySelector(".talk");
  const apart = talk && getComputedStyle(talk).overflowY === "auto";
  const holds = [hold(document.scrollingElement, apart ? "main" : "main, .talk"), ...(apart ? [hold(talk, ".talk")] : [])];
  return () => holds.forEach((restore) => restore());
}

function hold(scroller, regions) {
  if (scroller.scrollTop === 0) return () => {};
  const floor = document.querySelector(".masthead").getBoundingClientRect().bottom;
  const candidates = [document.activeElement, ...document.querySelectorAll(`:is(${regions}) :is(${READABLE})`)];
  const anchors = candidates
    .filter((element) => element.matches(READABLE) && element.closest(regions) && !element.closest("dialog") && element.checkVisibility())
    .map((element) => ({ element, top: element.getBoundingClientRect().top }))
    .filter(({ top }) => top >= floor && top < innerHeight)
    .map((anchor) => ({ ...anchor, text: anchor.element.textContent }));
  return () => {
    // A morph reuses elements, so only one that still reads the same is the same.
    const anchor = anchors.find(({ element, text }) => element.isConnected && element.textContent === text);
    if (anchor) scroller.scrollTop += anchor.element.getBoundingClientRect().top - anchor.top;
  };
}

/** Call before a morph. Entries are put back by name and value, so a list that shifts cannot change whom they mean. */
export function holdEntries() {
  const entered = new Map(controls().filter(edited).map((each) => [key(each), state(each)]));
  return () => {
    for (const control of controls()) {
      const wanted = entered.get(key(control)) ?? initial(control);
      if (state(control) !== wanted) control[property(control)] = wanted;
    }
  };
}

export const holdsEntries = (part) => controls(part).some(edited);

function controls(part = document) {
  return [...part.querySelectorAll("form[id] :is(input:not([type=hidden], [type=file]), textarea, select:not([multiple]))")];
}

const ticked = (control) => ["checkbox", "radio"].includes(control.type);
const property = (control) => (ticked(control) ? "checked" : "value");
const state = (control) => control[property(control)];
const edited = (control) => state(control) !== initial(control);

function initial(control) {
  if (ticked(control)) return control.defaultChecked;
  if (!control.options) return control.defaultValue;
  const options = [...control.options];
  return (options.find((option) => option.defaultSelected) ?? options[0])?.value ?? "";
}

function key(control) {
  const form = control.closest("form");
  const which = ticked(control) ? control.value : [...form.elements].filter(({ name }) => name === control.name).indexOf(control);
  return `${form.getAttribute("id")} ${control.name} ${which}`;
}
