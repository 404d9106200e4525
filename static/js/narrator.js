// Thinking is no event of the game, and a killed narrator writes nothing, so while one is at the table the page asks.
import { refresh } from "./refresh.js";

const EVERY_MS = 1000;

async function look() {
  const { url, stamp } = document.getElementById("narrator").dataset;
  if (!url || document.hidden || document.getElementById("connection").dataset.state !== "live") return;
  const response = await fetch(url);
  if (response.ok && (await response.text()) !== stamp) await refresh();
}

async function watch() {
  await look().catch(() => {}); // The socket reports a lost connection.
  setTimeout(watch, EVERY_MS);
}

watch();
