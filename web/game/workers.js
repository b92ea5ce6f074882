// Starts workers. Each has its own copy of the game, since shared memory needs headers that plain hosts don't send.

/** @type {WebAssembly.Module} */
let module;

/** @param {WebAssembly.Module} compiled */
export function useModule(compiled) {
  module = compiled;
}

/**
 * @param {string} script
 * @param {object} first The first message, to which the module is added.
 * @param {() => void} onFailure
 */
export function startWorker(script, first, onFailure) {
  try {
    const worker = new Worker(new URL(script, import.meta.url), { type: "module" });
    worker.onerror = (event) => {
      // The page goes on without it.
      event.preventDefault();
      worker.terminate();
      onFailure();
    };
    worker.postMessage({ module, ...first });
    return worker;
  } catch (error) {
    console.warn(error);
    queueMicrotask(onFailure);
  }
}

export class TaskWorker {
  /**
   * @param {string} name
   * @param {Uint8Array} task
   * @param {(message?: Uint8Array) => void} listener
   */
  constructor(name, task, listener) {
    this.worker = startWorker("task-worker.js", { name, task }, () => listener());
    if (this.worker) this.worker.onmessage = ({ data }) => listener(data);
  }

  /** @param {boolean} isResting */
  setResting(isResting) {
    this.worker?.postMessage({ isResting });
  }

  end() {
    this.worker?.terminate();
  }
}
