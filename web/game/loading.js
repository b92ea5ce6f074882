// The progress bar that covers the page until the first frame.

import { element } from "./elements.js";

/** The rest of the bar is for the shaders. */
const DOWNLOAD_SHARE = 0.6;

/**
 * @param {string} stage
 * @param {number} share
 */
function show(stage, share) {
  const percent = Math.round(100 * share);
  element("stage").textContent = stage;
  element("bar").setAttribute("aria-valuenow", `${percent}`);
  element("bar").querySelector("div")?.style.setProperty("width", `${Math.max(percent, 2)}%`);
}

/** @param {number} share */
export function showDownloaded(share) {
  show(share < 1 ? "Loading…" : "Starting…", DOWNLOAD_SHARE * share);
}

/** @param {number} share */
export function showCompiled(share) {
  show("Preparing the graphics…", DOWNLOAD_SHARE + (1 - DOWNLOAD_SHARE) * share);
}

export function endLoading() {
  element("loading").hidden ||= true;
}
