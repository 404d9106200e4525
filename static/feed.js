// Keeps a page in step with the log: each frame adds its entry to the feed and has htmx fetch the state afresh.
const feed = document.getElementById("feed");
const state = document.getElementById("state");
const connection = document.getElementById("connection");
const latest = document.getElementById("latest");

const LONGEST_WAIT_MS = 5000;
const DOUBLE_TAP_MS = 500;
const GLIMPSE_MS = 6000;

let since = Number(feed.dataset.since);
let socket, retry, glimpse;
let failures = 0;

function connect() {
  clearTimeout(retry);
  if (socket) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }
  const scheme = location.protocol === "https:" ? "wss" : "ws";
  socket = new WebSocket(`${scheme}://${location.host}${feed.dataset.socket}?since=${since}`);
  socket.onopen = () => {
    failures = 0;
    showConnection("live", "Live");
  };
  socket.onmessage = (message) => show(JSON.parse(message.data));
  socket.onclose = () => {
    showConnection("lost", "Reconnecting");
    retry = setTimeout(resume, Math.min(250 * 2 ** failures++, LONGEST_WAIT_MS));
  };
}

function resume() {
  connect();
  refreshState();
}

function refreshState() {
  htmx.trigger(state, "refresh");
}

function show(frame) {
  since = frame.seq;
  feed.insertAdjacentHTML("afterbegin", frame.html);
  while (feed.children.length > Number(feed.dataset.kept)) feed.lastElementChild.remove();
  showGlimpse(feed.firstElementChild);
  refreshState();
}

// On a phone the feed may be scrolled out of sight, and nobody should miss a roll.
function showGlimpse(entry) {
  const { top } = entry.getBoundingClientRect();
  latest.hidden = top >= 0 && top < innerHeight - 120;
  latest.innerHTML = entry.innerHTML;
  clearTimeout(glimpse);
  glimpse = setTimeout(() => (latest.hidden = true), GLIMPSE_MS);
}

function showConnection(name, text) {
  connection.dataset.state = name;
  connection.textContent = text;
}

// A phone that slept can hold a dead socket for minutes without being told.
document.addEventListener("visibilitychange", () => document.hidden || resume());
addEventListener("online", resume);
latest.addEventListener("click", () => (latest.hidden = true));
state.addEventListener("htmx:responseError", (event) => {
  if ([403, 404].includes(event.detail.xhr.status)) location.reload();
});
for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, ({ target }) => {
    const problem = target.closest("form")?.querySelector(".errorlist");
    if (problem) problem.textContent = "That did not reach the table. Try again; it will not count twice.";
  });
}

// The second half of a double tap can come after the reply has brought a new key, so the key alone cannot stop it.
let lastSent = { fields: null, at: 0 };
document.addEventListener("htmx:beforeRequest", (event) => {
  if (!event.target.matches("form")) return;
  const fields = String([...new FormData(event.target)].filter(([name]) => !["key", "csrfmiddlewaretoken"].includes(name)));
  if (fields === lastSent.fields && event.timeStamp - lastSent.at < DOUBLE_TAP_MS) event.preventDefault();
  else lastSent = { fields, at: event.timeStamp };
});

connect();
