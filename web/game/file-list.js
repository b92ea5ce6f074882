// The page's stand-in for a file manager.

import { button, make, row, showDialog } from "./elements.js";
import { onChange, pathsIn, remove } from "./files.js";
import { download, pickFiles } from "./transfer.js";

/** `add` labels the picker, whose files the game opens unless `isCopied`. Replays come and go with their records. */
const SECTIONS = [
  { folder: "/levels", name: "Levels", add: "Open a level, a zip or a code…", isCopied: false, mayRemove: true },
  { folder: "/replays", name: "Replays", add: "Open a replay…", isCopied: false, mayRemove: false },
  { folder: "/maps", name: "Maps for Hide'n Seek", add: "Add a map…", isCopied: true, mayRemove: true },
  { folder: "/music", name: "Music", add: "Add a MIDI song…", isCopied: true, mayRemove: true },
];

/** Of the list that is shown. @type {(() => void) | undefined} */
let refresh;
let isRefreshDue = false;

// Once for a frame, since an import changes thousands of files.
onChange(() => {
  if (!refresh || isRefreshDue) return;
  isRefreshDue = true;
  requestAnimationFrame(() => {
    isRefreshDue = false;
    refresh?.();
  });
});

/**
 * It asks once more, in its own place.
 * @param {string} key
 */
function removeButton(key) {
  const first = button("Remove", () => first.replaceWith(button("Remove for good", () => remove(key), "main")));
  return first;
}

/** @param {typeof SECTIONS[number]} section */
function contents({ folder, name, add, isCopied, mayRemove }) {
  const paths = pathsIn(folder).sort(new Intl.Collator(undefined, { numeric: true }).compare);
  const rows = paths.map((path) => {
    const key = `${folder}/${path}`;
    const buttons = [button("Download", () => download(key)), ...(mayRemove ? [removeButton(key)] : [])];
    return row(make("span", { title: path }, path), ...buttons);
  });
  const picker = button(add, () => pickFiles(isCopied ? folder : undefined), "main");
  return [make("summary", {}, `${name} (${paths.length})`), row(picker), ...rows];
}

/** @param {string} wanted The folder whose section is open. */
export function showFiles(wanted) {
  const parts = SECTIONS.map(({ folder }) => make("details", { open: wanted.startsWith(folder) }));
  const fill = () => parts.forEach((part, index) => part.replaceChildren(...contents(SECTIONS[index])));
  fill();
  const about = "They are kept in this browser only. Export in the settings saves them all, with your records.";
  refresh = fill;
  showDialog("Your files", make("p", {}, about), ...parts).addEventListener("close", () => (refresh = undefined));
}
