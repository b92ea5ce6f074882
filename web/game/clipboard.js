// Copies text, or shows it to be copied where the browser will not.

import { button, make, row, showDialog } from "./elements.js";

/** @param {string} text */
function showToCopy(text) {
  const field = make("input", { value: text, readOnly: true, onfocus: () => field.select() });
  const copyNow = () => {
    field.select();
    // The old way is the only one on a page that is not secure.
    if (document.execCommand("copy")) dialog.close();
  };
  const about = make("p", {}, "This browser copies only when you press the button.");
  const dialog = showDialog("Copy", about, row(field, button("Copy", copyNow, "main")));
}

/** @param {string} text */
export function copy(text) {
  const copying = navigator.clipboard?.writeText(text) ?? Promise.reject();
  copying.catch(() => showToCopy(text));
}
