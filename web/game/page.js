// The page as the game's window: its size, its focus, and the keys and gestures that the browser must leave alone.

import { element } from "./elements.js";
import { sendEvent, wakeSoon } from "./events.js";

/** With Ctrl or Cmd these are the game's, as in the editor. All other chords stay the browser's. */
const OWN_CHORDS = ["s", "o", "z", "y", "a", "d"];
/** In milliseconds. */
const GAMEPAD_INTERVAL = 8;

export function address() {
  return location.origin + location.pathname;
}

export function inputCanvas() {
  return element("input");
}

export function measures() {
  const { width, height } = element("input").getBoundingClientRect();
  const { paddingLeft, paddingRight, paddingTop, paddingBottom } = getComputedStyle(element("safe-area"));
  const covered = [paddingLeft, paddingRight, paddingTop, paddingBottom].map((length) => parseFloat(length) || 0);
  return new Float32Array([width, height, ...covered]);
}

export function isTouchScreen() {
  return matchMedia("(pointer: coarse)").matches;
}

export function canFillScreen() {
  return Boolean(document.fullscreenEnabled);
}

function reportFullscreen() {
  sendEvent({ fullscreen: Boolean(document.fullscreenElement) });
}

/** @param {boolean} isWanted */
export function fillScreen(isWanted) {
  if (isWanted === Boolean(document.fullscreenElement)) return;
  if (!canFillScreen()) return reportFullscreen();
  (isWanted ? document.documentElement.requestFullscreen() : document.exitFullscreen()).catch(reportFullscreen);
}

export function endLoading() {
  element("loading").hidden ||= true;
}

/** @param {() => void} poll */
export function pollGamepads(poll) {
  addEventListener("gamepadconnected", () => setInterval(poll, GAMEPAD_INTERVAL), { once: true });
}

/** @param {KeyboardEvent} event */
function keepKey(event) {
  const isChord = event.ctrlKey || event.metaKey;
  const isBrowsers = isChord ? !OWN_CHORDS.includes(event.key.toLowerCase()) : event.altKey;
  if (!isBrowsers) event.preventDefault();
}

function followLink() {
  if (location.hash.length > 1) sendEvent({ link: location.hash });
}

export function connectPage() {
  const canvas = element("input");
  canvas.addEventListener("keydown", keepKey);
  for (const type of ["touchstart", "touchmove", "wheel", "contextmenu", "gesturestart"]) {
    canvas.addEventListener(type, (event) => event.preventDefault(), { passive: false });
  }
  canvas.addEventListener("pointerdown", () => {
    if (!document.getElementById("text-field")) canvas.focus({ preventScroll: true });
    sendEvent({ focus: true });
  });
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain");
    if (text && !(event.target instanceof HTMLInputElement)) sendEvent({ pasted: text });
  });
  addEventListener("focus", () => sendEvent({ focus: !document.querySelector("dialog") }));
  addEventListener("blur", () => sendEvent({ focus: false }));
  addEventListener("resize", wakeSoon);
  addEventListener("hashchange", followLink);
  document.addEventListener("fullscreenchange", reportFullscreen);
  canvas.focus({ preventScroll: true });
  sendEvent({ focus: true });
  followLink();
}
