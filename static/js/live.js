// Keeps a page in step with the log: each frame adds its entry to the feed, and the rest is drawn afresh.
import { inView, showGlimpse } from "./glimpse.js";
import { outdateProblems } from "./notes.js";
import { refresh } from "./refresh.js";
import { holdScroll } from "./steady.js";

const RESTORED = 4409;
const TOO_MANY_SOCKETS = 4429;
const LONGEST_WAIT_MS = 5000;
const SHOWN_AS_PROMPTS = ["roll_request", "trade_offer", "table_pause"];

const [feed, connection] = ["feed", "connection"].map((id) => document.getElementById(id));

let since = Number(feed.dataset.since);
let socket, retry;
let failures = 0;

function connect() {
  clearTimeout(retry);
  if (socket) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }
  const url = new URL(feed.dataset.socket, location.href.replace("http", "ws"));
  url.searchParams.set("since", since);
  socket = new WebSocket(url);
  socket.onopen = () => {
    failures = 0;
    showConnection("live", "Live");
  };
  socket.onmessage = (message) => show(JSON.parse(message.data));
  socket.onclose = ({ code }) => {
    if (code === RESTORED) return location.reload();
    if (code === TOO_MANY_SOCKETS) failures = Infinity;
    showConnection("lost", "Reconnecting");
    retry = setTimeout(resume, Math.min(250 * 2 ** failures++, LONGEST_WAIT_MS));
  };
}

function resume() {
  showConnection("lost", "Reconnecting");
  connect();
  refresh();
}

function showConnection(name, text) {
  connection.dataset.state = name;
  connection.textContent = text;
}

function show(frame) {
  since = frame.seq;
  const restoreScroll = holdScroll();
  feed.insertAdjacentHTML("afterbegin", frame.html);
  const entry = feed.firstElementChild;
  entry.classList.add("fresh");
  feed.querySelector(`[data-seq="${frame.undoes}"]`)?.classList.add("undone");
  while (feed.children.length > Number(feed.dataset.kept) && !inView(feed.lastElementChild)) feed.lastElementChild.remove();
  restoreScroll();
  if (!SHOWN_AS_PROMPTS.includes(frame.tool)) showGlimpse(entry);
  outdateProblems();
  if (!document.hidden) refresh(); // A hidden page catches up when it is shown.
}

// A phone that slept can hold a dead socket for minutes without being told.
document.addEventListener("visibilitychange", () => document.hidden || resume());
addEventListener("online", resume);
addEventListener("offline", () => showConnection("lost", "Reconnecting"));
document.addEventListener("doomtable:acted", ({ detail }) => {
  if (detail === "refused" || socket.readyState !== WebSocket.OPEN) refresh();
});

if (matchMedia("(min-width: 60rem)").matches) for (const fold of document.querySelectorAll("[data-open-if-wide]")) fold.open = true;
connect();
