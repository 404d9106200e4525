// On Back, htmx would replace the whole <body>, and leave the other scripts holding elements that are gone.

let drawnFor = location.search;

document.addEventListener("htmx:after:history:replace", () => (drawnFor = location.search));
document.addEventListener("htmx:before:history:restore", (event) => {
  event.preventDefault();
  if (location.search !== drawnFor) location.reload();
});
