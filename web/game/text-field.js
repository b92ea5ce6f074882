// The field that raises a phone's keyboard. src/app/web/text_field.rs says when it is shown.

import { element, make } from "./elements.js";
import { sendEvent } from "./events.js";

/** @param {string} text */
export function showTextField(text) {
  const field = make("input", { value: text, enterKeyHint: "done", autocomplete: "off", spellcheck: false });
  field.oninput = () => sendEvent({ typed: field.value });
  // A form hears of Enter from every keyboard, and not while a letter is being composed.
  const form = make("form", { id: "text-field" }, field);
  form.onsubmit = (event) => {
    event.preventDefault();
    for (const type of ["keydown", "keyup"]) {
      element("input").dispatchEvent(new KeyboardEvent(type, { code: "Enter", key: "Enter" }));
    }
  };
  document.body.append(form);
  // An iPhone ignores this outside of a gesture, and there the player taps the field.
  field.focus({ preventScroll: true });
  field.select();
}

/**
 * @param {number} left
 * @param {number} top
 * @param {number} width
 * @param {number} height
 */
export function placeTextField(left, top, width, height) {
  element("text-field").style.cssText = `left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px`;
}

export function hideTextField() {
  element("text-field").remove();
  element("input").focus({ preventScroll: true });
  // An iPhone scrolls even a fixed page to make room for its keyboard.
  scrollTo(0, 0);
}
