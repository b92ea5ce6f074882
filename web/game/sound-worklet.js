// Plays the worker's samples on the sound's own thread.

import { SoundQueue } from "./sound-queue.js";

/** The DOM's types lack a worklet's. @type {any} */
const scope = globalThis;

class Player extends scope.AudioWorkletProcessor {
  /** @type {SoundQueue | undefined} */
  queue;

  constructor() {
    super();
    this.port.onmessage = (/** @type {MessageEvent<MessagePort>} */ { data }) => {
      this.queue = new SoundQueue(data, (lead) => this.port.postMessage(lead));
    };
  }

  /**
   * @param {Float32Array[][]} _inputs
   * @param {Float32Array[][]} outputs
   */
  process(_inputs, [[left, right]]) {
    this.queue?.fill(left, right);
    return true;
  }
}

scope.registerProcessor("game", Player);
