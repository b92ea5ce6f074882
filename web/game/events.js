// What the page has to tell the game waits here. `PageEvent` in src/app/web/page.rs lists the kinds.

/** @type {string[]} */
const waiting = [];
let wake = () => {};

/** @param {() => void} listener */
export function onEvent(listener) {
  wake = listener;
}

/** @param {Record<string, string | boolean>} event */
export function sendEvent(event) {
  // Half of a surrogate pair is no text that the game could read.
  waiting.push(JSON.stringify(event, (_, value) => (typeof value === "string" ? value.replace(/\p{Cs}/gu, "") : value)));
  wakeSoon();
}

/** @type {boolean | undefined} */
let hadFocus;

/**
 * Only a change, since the game lets go of every key for it.
 * @param {boolean} focus
 */
export function reportFocus(focus) {
  if (focus !== hadFocus) sendEvent({ focus });
  hadFocus = focus;
}

/** Not at once, since the game itself may be the caller. */
export function wakeSoon() {
  queueMicrotask(() => wake());
}

export function takeEvent() {
  return waiting.shift();
}
