// A worker that takes the game's orders, and makes samples as they are asked for.

import { put } from "./files.js";
import { WorkerSound, initSync } from "./game.js";

/** @type {WorkerSound} */
let sound;

/** @param {MessagePort} port */
function serve(port) {
  sound.restart();
  port.onmessage = ({ data: frames }) => {
    const samples = sound.make(frames);
    port.postMessage(samples, [samples.buffer]);
  };
}

onmessage = ({ data }) => {
  if (data.module) {
    initSync({ module: data.module });
    sound = new WorkerSound();
  }
  if (data.key) put(data.key, data.file, false);
  if (data.order) sound.obey(data.order);
  if (data.samples) serve(data.samples);
  sound.takeNotices().forEach((notice) => postMessage(notice));
};
