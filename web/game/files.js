// The game's files, all in memory, by keys such as "/levels/Pits.dat". storage.js makes them last.

/** @typedef {{bytes: Uint8Array<ArrayBuffer>, modified: number}} StoredFile */

/** @type {Map<string, StoredFile>} */
export const files = new Map();
/** @type {((key: string, isOwn: boolean) => void)[]} */
const listeners = [];

/** @param {(key: string, isOwn: boolean) => void} listener `isOwn` is false for what storage or another tab has sent. */
export function onChange(listener) {
  listeners.push(listener);
}

/**
 * @param {string} key
 * @param {StoredFile | undefined} file
 * @param {boolean} isOwn
 */
export function put(key, file, isOwn) {
  if (file) files.set(key, file);
  else files.delete(key);
  // Not at once, since the game may be both the caller and a listener.
  queueMicrotask(() => listeners.forEach((listener) => listener(key, isOwn)));
}

/**
 * @param {string} key
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function write(key, bytes) {
  put(key, { bytes, modified: Date.now() }, true);
}

/** @param {string} key */
export function remove(key) {
  const wasThere = files.has(key);
  if (wasThere) put(key, undefined, true);
  return wasThere;
}

/** @param {string} key */
export function read(key) {
  return files.get(key)?.bytes;
}

/** @param {string} key */
export function length(key) {
  return read(key)?.length;
}

/** @param {string} key */
export function modified(key) {
  return files.get(key)?.modified;
}

/**
 * Of every file below the folder, without the folder's own path.
 * @param {string} folder
 */
export function pathsIn(folder) {
  const prefix = folder.replace(/\/?$/, "/");
  return [...files.keys()].filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
}

/** @param {string} folder */
export function namesIn(folder) {
  return [...new Set(pathsIn(folder).map((path) => path.split("/")[0]))];
}
