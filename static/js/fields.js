// What `data-ticks-one` and `data-enter-sends` do.

document.addEventListener("change", ({ target }) => {
  if (!target.checked) return;
  for (const box of target.closest("[data-ticks-one]")?.querySelectorAll("input:checked") ?? []) box.checked = box === target;
});

document.addEventListener("keydown", (event) => {
  const sends = event.key === "Enter" && !event.shiftKey && !event.isComposing && matchMedia("(pointer: fine)").matches;
  if (!sends || !event.target.matches("[data-enter-sends]")) return;
  event.preventDefault();
  event.target.form.requestSubmit();
});
