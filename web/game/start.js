// Fetches the game and what the player has stored, and starts it.

import { element } from "./elements.js";
import { reportBug, reportNoDownload, reportOldBrowser } from "./failure.js";
import init, { play } from "./game.js";
import { showDownloaded } from "./loading.js";
import { followLocks } from "./locks.js";
import { connectPage, measureRate } from "./page.js";
import { startSound } from "./sound.js";
import { openStorage } from "./storage.js";
import { acceptDrops } from "./transfer.js";
import { useModule } from "./workers.js";

/** Whatever type and packing the host gives it. */
async function download() {
  const response = await fetch(new URL("game_bg.wasm", import.meta.url));
  if (!response.ok || !response.body) throw new Error(`${response.url}: ${response.status} ${response.statusText}`);
  const bytes = new Uint8Array(Number(element("bar").dataset.bytes));
  const reader = response.body.getReader();
  let length = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    bytes.set(part.value, length);
    length += part.value.length;
    showDownloaded(length / bytes.length);
  }
  if (length < bytes.length) throw new Error(`${response.url} is cut short`);
  return bytes;
}

async function start() {
  if (typeof WebAssembly === "undefined") return reportOldBrowser("It has no WebAssembly.");
  measureRate();
  const stored = Promise.all([openStorage(), followLocks()]);
  const bytes = await download().catch((error) => reportNoDownload(`${error}`));
  if (!bytes) return;
  const module = await WebAssembly.compile(bytes).catch((error) => reportOldBrowser(`${error}`));
  if (!module) return;
  await Promise.all([init({ module_or_path: module }), stored]);
  useModule(module);
  startSound();
  connectPage();
  acceptDrops();
  const query = new URLSearchParams(location.search);
  play(query.has("verbose"), query.get("room"), query.get("name"));
  // Only a secure page has one, and the game plays without it.
  navigator.serviceWorker?.register("service-worker.js").catch(console.warn);
}

// After an error that has come through the module, its state cannot be trusted.
addEventListener("error", (event) => {
  if (event.error && event.filename.startsWith(new URL(".", import.meta.url).href)) reportBug(`${event.error}`);
  else if (event.error instanceof WebAssembly.RuntimeError || event.error instanceof RangeError) reportBug(`${event.error}`);
});
start().catch((error) => reportBug(`${error}`));
