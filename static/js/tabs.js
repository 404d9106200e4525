// On a phone, Talk is a tab of its own but only the lower part of this page.

export function markTab() {
  const talkTab = document.querySelector(".to-talk");
  if (!talkTab) return;
  const talking = talkTab.checkVisibility() && scrollY > 0 && document.getElementById("talk").getBoundingClientRect().top < innerHeight / 3;
  talkTab.ariaCurrent = talking ? "location" : null;
  for (const tab of document.querySelectorAll(".tabs [data-this-page]")) tab.ariaCurrent = talking ? null : "page";
}

addEventListener("scroll", markTab);
markTab();
