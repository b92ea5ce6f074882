// Keeps the files in IndexedDB, and the same in every tab. Without it they last until the page is closed.

import { sendEvent } from "./events.js";
import { files, onChange, put } from "./files.js";

const NAME = "crazy-marbles";
const STORE = "files";
/** What was dropped and not kept, and what is on its way to being downloaded. */
const PASSING = /^\/(dropped|shared)\//;
/** In milliseconds. Some browsers never answer. */
const PATIENCE = 8000;
const ADVICE = "What is new lasts only until this page is closed. Export it from the settings to keep it.";

/** @type {IDBDatabase | undefined} */
let database;
/** The keys that have changed in this turn. @type {Set<string>} */
const unsaved = new Set();
/** @type {string[][]} */
const refused = [];
let isFailing = false;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function connect() {
  const request = indexedDB.open(NAME, 1);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  const tooLate = new Promise((_, reject) => setTimeout(reject, PATIENCE, new Error("no answer")));
  return /** @type {Promise<IDBDatabase>} */ (Promise.race([answer(request), tooLate]));
}

/** @param {unknown} error */
function reportFailure(error) {
  if (isFailing) return;
  isFailing = true;
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  sendEvent({ notice: `The browser’s storage ${isFull ? "is full" : "is forbidden or broken"}. ${ADVICE}` });
}

/**
 * In one transaction, so that a record is never stored without its replay.
 * @param {IDBDatabase} open
 * @param {string[]} keys
 * @returns {Promise<unknown>}
 */
async function store(open, keys) {
  const transaction = open.transaction(STORE, "readwrite");
  for (const key of keys) {
    if (files.has(key)) transaction.objectStore(STORE).put(files.get(key), key);
    else transaction.objectStore(STORE).delete(key);
  }
  transaction.commit?.();
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

/**
 * Returns whether they were stored.
 * @param {string[]} keys
 */
async function tryToStore(keys) {
  if (!database) return false;
  try {
    // A phone may close the connection of a page that is in the background.
    await store(database, keys).catch(async (error) => {
      if (error?.name === "QuotaExceededError") throw error;
      database = await connect();
      await store(database, keys);
    });
    return true;
  } catch (error) {
    refused.push(keys);
    reportFailure(error);
    return false;
  }
}

/** What was refused is tried again on its own, so that one large file holds up nothing else. */
async function save() {
  const keys = [...unsaved];
  unsaved.clear();
  if (keys.length === 0 || !(await tryToStore(keys))) return;
  for (const earlier of refused.splice(0)) await tryToStore(earlier);
  isFailing &&= refused.length > 0;
}

/** @param {Set<string>} newer The keys that other tabs have changed meanwhile. */
async function load(newer) {
  const open = await connect();
  const stored = open.transaction(STORE).objectStore(STORE);
  const [keys, values] = await Promise.all([answer(stored.getAllKeys()), answer(stored.getAll())]);
  keys.map(String).forEach((key, index) => newer.has(key) || put(key, values[index], false));
  database = open;
}

/** Never fails. */
export async function openStorage() {
  const tabs = new BroadcastChannel(`${NAME} files`);
  /** @type {Set<string>} */
  const heard = new Set();
  tabs.onmessage = ({ data: { key, file } }) => {
    heard.add(key);
    put(key, file, false);
  };
  await load(heard).catch(reportFailure);
  onChange((key, isOwn) => {
    if (!isOwn || PASSING.test(key)) return;
    tabs.postMessage({ key, file: files.get(key) });
    unsaved.add(key);
    queueMicrotask(save);
  });
}
