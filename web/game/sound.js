// Connects the sound's worker to the speakers, at the first gesture.

import { wakeSoon } from "./events.js";
import { files, onChange } from "./files.js";
import { SAMPLE_RATE, SoundQueue } from "./sound-queue.js";
import { startWorker } from "./workers.js";

/** Where a song may be. */
const MUSIC = /^\/(levels|music|dropped)\//;
const GESTURES = ["keydown", "mousedown", "pointerup", "touchend"];
/** For a page without worklets: the frames of one buffer, and the seconds that the buffers run ahead. */
const BUFFER_FRAMES = 1024;
const BUFFER_LEAD = 0.2;

/** @type {Worker | undefined} */
let worker;
/** @type {AudioContext | undefined} */
let context;
/** @type {string[]} */
const notices = [];

/** @param {string} notice */
function tell(notice) {
  notices.push(notice);
  wakeSoon();
}

export function takeNotices() {
  return notices.splice(0);
}

/** @param {Uint8Array} order */
export function sendOrder(order) {
  // After the files that were written in this turn, since it may name one of them.
  queueMicrotask(() => worker?.postMessage({ order }));
}

/** @param {string} key */
function shareFile(key) {
  if (MUSIC.test(key)) worker?.postMessage({ key, file: files.get(key) });
}

/** @param {number} lead */
function reportGap(lead) {
  console.info(`the sound ran dry, and now runs ${Math.round((1000 * lead) / SAMPLE_RATE)} ms ahead`);
}

/**
 * The samples go from the worker to the sound's own thread, whatever the page is busy with.
 * @param {AudioContext} context
 * @param {MessagePort} samples
 */
async function playByWorklet(context, samples) {
  await context.audioWorklet.addModule(new URL("sound-worklet.js", import.meta.url));
  const node = new AudioWorkletNode(context, "game", { numberOfInputs: 0, outputChannelCount: [2] });
  node.port.onmessage = ({ data }) => reportGap(data);
  node.port.postMessage(samples, [samples]);
  node.connect(context.destination);
}

/**
 * A page that is not secure has no worklets, so it lines up buffers itself, far enough ahead for a slow frame.
 * @param {AudioContext} context
 * @param {MessagePort} samples
 */
function playByBuffers(context, samples) {
  const queue = new SoundQueue(samples, reportGap);
  let nextFrame = 0;
  setInterval(() => {
    const now = context.currentTime;
    if (nextFrame < now * SAMPLE_RATE) nextFrame = Math.ceil((now + BUFFER_LEAD / 2) * SAMPLE_RATE);
    while (nextFrame < (now + BUFFER_LEAD) * SAMPLE_RATE && queue.has(BUFFER_FRAMES)) {
      const buffer = context.createBuffer(2, BUFFER_FRAMES, SAMPLE_RATE);
      queue.fill(buffer.getChannelData(0), buffer.getChannelData(1));
      const source = new AudioBufferSourceNode(context, { buffer });
      source.connect(context.destination);
      source.start(nextFrame / SAMPLE_RATE);
      nextFrame += BUFFER_FRAMES;
    }
  }, 10);
  queue.lead = BUFFER_LEAD * SAMPLE_RATE;
}

async function open() {
  const opened = new AudioContext({ sampleRate: SAMPLE_RATE, latencyHint: "interactive" });
  context = opened;
  const { port1, port2 } = new MessageChannel();
  worker?.postMessage({ samples: port1 }, [port1]);
  if (opened.audioWorklet) await playByWorklet(opened, port2).catch(() => playByBuffers(opened, port2));
  else playByBuffers(opened, port2);
}

export function startSound() {
  const fail = () => tell("The sound cannot be played in this browser; playing without sound");
  worker = startWorker("sound-worker.js", {}, fail);
  if (worker) worker.onmessage = ({ data }) => tell(data);
  [...files.keys()].forEach(shareFile);
  onChange(shareFile);

  const listening = new AbortController();
  const { signal } = listening;
  let hasTried = false;
  const play = () => {
    if (!hasTried) open().catch(fail);
    hasTried = true;
    // Not every gesture is allowed to, and a phone stops it again for a call.
    if (context?.state !== "running") context?.resume().catch(() => {});
  };
  for (const type of [...GESTURES, "gamepadconnected"]) addEventListener(type, play, { capture: true, signal });
  document.addEventListener("visibilitychange", () => (document.hidden ? context?.suspend() : context?.resume()), { signal });
  addEventListener("game-over", () => {
    listening.abort();
    context?.close();
  });
}
