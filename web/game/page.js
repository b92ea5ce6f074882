// The page as the game's window: its size, its focus, and the keys and gestures that the browser must leave alone.

import { element } from "./elements.js";
import { reportFocus, sendEvent, wakeSoon } from "./events.js";

/** With Ctrl or Cmd these are the game's, as in the editor. All other chords stay the browser's. */
const OWN_CHORDS = ["s", "o", "z", "y", "a", "d"];
/** In milliseconds. */
const GAMEPAD_INTERVAL = 8;

/** In hertz. A phone that saves its battery has 30. */
const USUAL_RATES = [30, 50, 60, 75, 90, 120, 144, 165, 240];
const TIMED_FRAMES = 40;

/** @type {number | undefined} */
let rate;

/** A browser does not tell its rate. Call this before the game draws, which may slow the frames down. */
export async function measureRate() {
  const frame = () => new Promise(requestAnimationFrame);
  const times = [await frame()];
  while (times.length <= TIMED_FRAMES) times.push(await frame());
  const intervals = times.slice(1).map((time, index) => time - times[index]).sort((a, b) => a - b);
  // Near the shortest, since loading makes some frames late and a coarse clock makes some short.
  const measured = 1000 / intervals[TIMED_FRAMES / 10];
  rate = USUAL_RATES.find((usual) => Math.abs(measured / usual - 1) < 0.08);
}

export function refreshRate() {
  return rate;
}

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
    reportFocus(true);
  });
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain");
    if (text && !(event.target instanceof HTMLInputElement)) sendEvent({ pasted: text });
  });
  addEventListener("focus", () => reportFocus(!document.querySelector("dialog")));
  addEventListener("blur", () => reportFocus(false));
  // A notch may be told of later than the turn of the phone.
  new ResizeObserver(wakeSoon).observe(element("safe-area"));
  addEventListener("hashchange", followLink);
  document.addEventListener("fullscreenchange", reportFullscreen);
  canvas.focus({ preventScroll: true });
  reportFocus(true);
  followLink();
}
