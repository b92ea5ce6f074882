// The samples that wait to be played. It asks the worker for more as they go, and for more at a time after a gap.

export const SAMPLE_RATE = 48_000;
const CHUNK_FRAMES = 512;
/** In frames: 64 ms at first, and 400 at the most. */
const FIRST_LEAD = 6 * CHUNK_FRAMES;
const LONGEST_LEAD = 0.4 * SAMPLE_RATE;

export class SoundQueue {
  /** Left and right in turns. @type {Float32Array[]} */
  chunks = [];
  /** Into the first chunk, in frames. */
  offset = 0;
  /** The chunks that have been asked for and have not come. */
  awaited = 0;
  lead = FIRST_LEAD;
  /** After a gap it waits until it is full, so that one gap does not become many. */
  isFilling = true;

  /**
   * @param {MessagePort} port
   * @param {(lead: number) => void} onGap
   */
  constructor(port, onGap) {
    this.port = port;
    this.onGap = onGap;
    port.onmessage = ({ data }) => {
      this.chunks.push(data);
      this.awaited -= 1;
      this.isFilling &&= this.awaited > 0;
    };
    this.askForMore();
  }

  /** @param {number} frames */
  has(frames) {
    return this.chunks.length * CHUNK_FRAMES - this.offset >= frames;
  }

  askForMore() {
    for (; (this.chunks.length + this.awaited) * CHUNK_FRAMES < this.lead; this.awaited++) {
      this.port.postMessage(CHUNK_FRAMES);
    }
  }

  /**
   * It leaves them silent if it has too little.
   * @param {Float32Array} left
   * @param {Float32Array} right
   */
  fill(left, right) {
    if (!this.isFilling && !this.has(left.length)) {
      this.isFilling = true;
      this.lead = Math.min(2 * this.lead, LONGEST_LEAD);
      this.onGap(this.lead);
    }
    for (let frame = 0; frame < left.length && !this.isFilling; frame++) {
      left[frame] = this.chunks[0][2 * this.offset];
      right[frame] = this.chunks[0][2 * this.offset + 1];
      this.offset = (this.offset + 1) % CHUNK_FRAMES;
      if (this.offset === 0) this.chunks.shift();
    }
    this.askForMore();
  }
}
