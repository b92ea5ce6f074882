// The pages that take the game's place when it cannot go on.

import { button, make } from "./elements.js";

let hasFailed = false;

/** A driver that cannot compile a shader for WebGPU may end the game with a panic. */
function otherWays() {
  if (!document.querySelector("[data-backend=webgpu]")) return [];
  const address = new URL(location.href);
  address.searchParams.set("backend", "webgl");
  return [button("Try it with WebGL", () => location.assign(address))];
}

/**
 * Only the first is shown, since the rest follow from it.
 * @param {string} title
 * @param {string} advice
 * @param {string} details
 */
function show(title, advice, details) {
  console.error(`${title}: ${details}`);
  // A worker has no page, and the page does without it.
  if (hasFailed || typeof document === "undefined") return;
  hasFailed = true;
  dispatchEvent(new Event("game-over"));
  document.querySelectorAll("dialog, #text-field, #loading").forEach((each) => each.toggleAttribute("hidden", true));
  document.querySelector("dialog")?.close();
  const again = button("Load it again", () => location.reload(), "main");
  const words = [make("h1", {}, title), make("p", {}, advice), again, ...otherWays(), make("pre", {}, details)];
  document.body.append(make("div", { id: "failure", className: "cover", role: "alert" }, ...words));
  again.focus();
}

/** @param {string} details */
export function reportBug(details) {
  const advice = "This is a bug in the game. What it had saved is safe. Please report the words below.";
  show("The game has stopped", advice, details);
}

/** @param {string} details */
export function reportNoGraphics(details) {
  const advice =
    "It needs WebGPU or WebGL 2. Turn on graphics acceleration in the browser’s settings and restart the browser, " +
    "or update it. A current Chrome, Edge, Firefox or Safari has all that is needed.";
  show("This browser cannot draw the game", advice, details);
}

/** @param {string} details */
export function reportOldBrowser(details) {
  const advice = "Update it, or allow WebAssembly for this site if a strict security mode has turned that off.";
  show("This browser cannot run the game", advice, details);
}

/** @param {string} details */
export function reportNoDownload(details) {
  show("The game could not be fetched", "Check your connection.", details);
}
