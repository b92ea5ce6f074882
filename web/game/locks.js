// Locks that answer at once, so each tab keeps track of those that the others hold.
// A page that is not secure has no locks, and there every tab gets each one.

const PREFIX = "crazy-marbles ";

/** @type {Set<string>} */
const heldElsewhere = new Set();
/** Each with what frees it. @type {Map<string, () => void>} */
const heldHere = new Map();
/** @type {BroadcastChannel | undefined} */
let tabs;

/** @param {string} key */
function follow(key) {
  heldElsewhere.add(key);
  // It is granted when the other tab lets go, or is closed.
  navigator.locks.request(PREFIX + key, { mode: "shared" }, () => heldElsewhere.delete(key));
}

/** Never fails. */
export async function followLocks() {
  const state = await navigator.locks?.query().catch(() => undefined);
  if (!state) return;
  tabs = new BroadcastChannel(`${PREFIX}locks`);
  tabs.onmessage = ({ data }) => follow(data);
  for (const { name } of state.held ?? []) {
    if (name?.startsWith(PREFIX)) follow(name.slice(PREFIX.length));
  }
}

/** @param {string} key */
export function tryLock(key) {
  if (heldElsewhere.has(key) || heldHere.has(key)) return false;
  /** @type {Promise<void>} */
  const freed = new Promise((resolve) => heldHere.set(key, resolve));
  if (tabs) {
    navigator.locks.request(PREFIX + key, () => {
      tabs?.postMessage(key);
      return freed;
    });
  }
  return true;
}

/** @param {string} key */
export function unlock(key) {
  heldHere.get(key)?.();
  heldHere.delete(key);
}
