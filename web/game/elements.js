// Finds and makes the page's elements.

import { reportFocus } from "./events.js";

/** @param {string} id */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @param {string} label
 * @param {() => void} onclick
 */
export function button(label, onclick, className = "") {
  return make("button", { type: "button", className, onclick }, label);
}

/** @param {(Node | string)[]} children */
export function row(...children) {
  return make("div", { className: "row" }, ...children);
}

/**
 * The game has no keys until it is closed.
 * @param {string} title
 * @param {Node[]} children
 */
export function showDialog(title, ...children) {
  const dialog = make("dialog", {}, row(make("h2", {}, title), button("Close", () => dialog.close())), ...children);
  dialog.onclose = () => {
    dialog.remove();
    element("input").focus();
    reportFocus(true);
  };
  document.body.append(dialog);
  dialog.showModal();
  reportFocus(false);
  return dialog;
}
