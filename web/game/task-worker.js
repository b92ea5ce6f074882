// A worker that does one task. It works in slices, so that it hears when it is to rest.

import { WorkerTask, initSync } from "./game.js";

/** @type {WorkerTask} */
let task;
let isResting = false;
let isDue = false;
/** Unlike a timer's, its turns come without a delay. */
const turns = new MessageChannel();

function askForTurn() {
  if (!isDue && !isResting) turns.port2.postMessage(null);
  isDue ||= !isResting;
}

turns.port1.onmessage = () => {
  isDue = false;
  const messages = task.advance();
  if (!messages) return close();
  messages.forEach((message) => postMessage(message));
  askForTurn();
};

onmessage = ({ data }) => {
  if (data.module) {
    initSync({ module: data.module });
    task = new WorkerTask(data.name, data.task);
  }
  isResting = data.isResting ?? false;
  askForTurn();
};
