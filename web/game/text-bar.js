// The field that raises a phone's keyboard. src/app/web/text_bar.rs says when it is shown.

import { button, element, make } from "./elements.js";
import { sendEvent } from "./events.js";

/** @param {"Enter" | "Escape"} code */
function press(code) {
  for (const type of ["keydown", "keyup"]) element("input").dispatchEvent(new KeyboardEvent(type, { code, key: code }));
}

/** @param {string} text */
export function showTextBar(text) {
  const field = make("input", { value: text, enterKeyHint: "done", autocomplete: "off", spellcheck: false });
  field.placeholder = "Type here";
  field.oninput = () => sendEvent({ typed: field.value });
  const buttons = [button("Done", () => press("Enter"), "main"), button("Cancel", () => press("Escape"))];
  const bar = make("form", { id: "text-bar", className: "row" }, field, ...buttons);
  bar.onsubmit = (event) => {
    event.preventDefault();
    press("Enter");
  };
  document.body.append(bar);
  // An iPhone ignores this outside of a gesture, and there the player taps the field.
  field.focus({ preventScroll: true });
  field.select();
}

export function hideTextBar() {
  document.getElementById("text-bar")?.remove();
  element("input").focus({ preventScroll: true });
  // An iPhone scrolls even a fixed page to make room for its keyboard.
  scrollTo(0, 0);
}
