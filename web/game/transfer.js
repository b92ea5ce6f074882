// Files come in by a drop or a picker, and go out as downloads.

import { make } from "./elements.js";
import { sendEvent } from "./events.js";
import { files, read, write } from "./files.js";

/** As in src/store/archive, which has the largest files that the game opens. */
const MAX_BYTES = 256 << 20;
const MAX_FILES = 60_000;
const SONG = /\.(mid|midi|kar|rmi)$/i;
/** These come along with a level, and are not opened themselves. */
const COMPANION = /\.(mid|midi|kar|rmi|author\.replay)$/i;

/** @typedef {{path: string, file: File}} Given */

let dropCount = 0;

/**
 * @param {string} name
 * @param {Blob} blob
 */
export function downloadBlob(name, blob) {
  const href = URL.createObjectURL(blob);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} key */
export function download(key) {
  const bytes = read(key);
  if (bytes) downloadBlob(key.slice(key.lastIndexOf("/") + 1), new Blob([bytes], { type: "application/octet-stream" }));
}

/** @param {Given[]} given */
async function readAll(given) {
  const size = given.reduce((sum, { file }) => sum + file.size, 0);
  if (size > MAX_BYTES) throw new Error(`it is over the limit of ${MAX_BYTES >> 20} MB`);
  return Promise.all(given.map(async ({ path, file }) => ({ path, bytes: new Uint8Array(await file.arrayBuffer()) })));
}

/**
 * Each gets a number if its name is taken.
 * @param {Given[]} given
 * @param {string} folder
 */
async function addTo(given, folder) {
  for (const { path, bytes } of await readAll(given)) {
    let key = `${folder}/${path}`;
    for (let number = 2; files.has(key); number++) key = `${folder}/${path.replace(/(\.[^./]*)?$/, ` ${number}$1`)}`;
    write(key, bytes);
  }
}

/**
 * One level, list, folder, zip, replay or code is opened as itself, and several levels as a set.
 * @param {Given[]} given
 */
async function open(given) {
  if (given.length === 0) return;
  if (given.every(({ path }) => SONG.test(path))) {
    await addTo(given, "/music");
    return sendEvent({ notice: "Added to your music, for the levels that have no song of their own" });
  }
  const folder = `/dropped/${++dropCount}`;
  const names = [...new Set(given.map(({ path }) => path.split("/")[0]))];
  const mains = names.length === 1 ? names : names.filter((name) => !COMPANION.test(name));
  const inside = mains.length === 1 ? folder : `${folder}/Dropped levels`;
  for (const { path, bytes } of await readAll(given)) write(`${inside}/${path}`, bytes);
  document.querySelector("dialog")?.close();
  sendEvent({ dropped: mains.length === 1 ? `${folder}/${mains[0]}` : inside });
}

/** @param {Error} error */
function refuse(error) {
  sendEvent({ notice: `That cannot be opened: ${error.message}` });
}

/** @param {string} [folder] Where the files are put. Without one, the game opens them. */
export function pickFiles(folder) {
  // Safari forgets a picker that is not in the page.
  document.getElementById("picker")?.remove();
  const picker = make("input", { id: "picker", type: "file", multiple: true, hidden: true });
  picker.onchange = () => {
    const given = [...(picker.files ?? [])].map((file) => ({ path: file.name, file }));
    (folder ? addTo(given, folder) : open(given)).catch(refuse);
  };
  (document.querySelector("dialog") ?? document.body).append(picker);
  picker.click();
}

/**
 * @param {FileSystemEntry} entry
 * @param {Given[]} found
 */
async function collect(entry, found) {
  if (found.length > MAX_FILES) throw new Error(`it has more than ${MAX_FILES} files`);
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject));
    return void found.push({ path: entry.fullPath.slice(1), file });
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {() => Promise<FileSystemEntry[]>} */
  const nextFew = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let few = await nextFew(); few.length > 0; few = await nextFew()) {
    for (const each of few.filter(({ name }) => !name.startsWith("."))) await collect(each, found);
  }
}

/** @param {DataTransfer} dropped */
async function openDropped(dropped) {
  // All must be taken before the first wait, which empties the transfer.
  const items = [...dropped.items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const text = dropped.getData("text/plain");
  /** @type {Given[]} */
  const found = [];
  for (const { entry, file } of items) {
    if (entry?.isDirectory) await collect(entry, found);
    else if (file) found.push({ path: file.name, file });
  }
  if (found.length > 0) await open(found);
  else if (text) sendEvent({ link: text });
  else throw new Error("it holds no file");
}

export function acceptDrops() {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    if (event.dataTransfer) openDropped(event.dataTransfer).catch(refuse);
  });
}
