// The WebSocket to the server that sent the page. `docs/web-server.md` says what goes over it.

/** Relative to the page, so that the game can be served below any path. */
const PATH = "socket";
/** What the game's own server answers to a plain request for that path. */
const UPGRADE_REQUIRED = 426;
const TOO_MANY_REQUESTS = 429;
/** In seconds. A large level on a slow link is one message, and nothing is heard until all of it has come. */
const LONGEST_SILENCE = 10;
const STALLED_BYTES = 4096;
const NO_CODE = 0;

const NO_ANSWER = "the server does not answer: check your connection, and that the game is still on";
const NO_SERVER = "this site has only the game's files, and no server to play on: open the link in a host's lobby instead";
const NO_SOCKET = "the server is there, but its proxy passes no WebSocket on, or it does not allow this site";
const TOO_BUSY = "the server has had too many requests from your address: try again";

export function serverHost() {
  return location.hostname.replace(/[[\]]/g, "");
}

export function serverPort() {
  return Number(location.port) || (location.protocol === "https:" ? 443 : 80);
}

/** A browser does not tell why a WebSocket failed to open. */
async function causeOfFailure() {
  try {
    const { status } = await fetch(PATH, { cache: "no-store" });
    if (status === UPGRADE_REQUIRED) return NO_SOCKET;
    if (status === TOO_MANY_REQUESTS) return TOO_BUSY;
    return status >= 500 ? NO_ANSWER : NO_SERVER;
  } catch {
    return NO_ANSWER;
  }
}

export class ServerSocket {
  /** Until it is open. @type {Uint8Array[] | undefined} */
  waiting = [];
  /** Counted by a timer, so that the time in which the page itself was stopped does not count. */
  silentSeconds = 0;

  /**
   * @param {(bytes: Uint8Array) => void} onMessage
   * @param {(code: number, sentence: string) => void} onEnd
   */
  constructor(onMessage, onEnd) {
    const address = new URL(PATH, location.href);
    address.protocol = location.protocol === "https:" ? "wss:" : "ws:";
    this.socket = new WebSocket(address);
    this.socket.binaryType = "arraybuffer";
    this.socket.onopen = () => {
      this.waiting?.forEach((bytes) => this.socket.send(bytes));
      this.waiting = undefined;
    };
    this.socket.onmessage = ({ data }) => {
      this.silentSeconds = 0;
      onMessage(new Uint8Array(data));
    };
    this.socket.onclose = async ({ code, reason }) => onEnd(code, this.waiting ? await causeOfFailure() : reason);
    this.timer = setInterval(() => {
      this.silentSeconds += 1;
      if (this.silentSeconds > LONGEST_SILENCE) onEnd(NO_CODE, this.waiting ? NO_ANSWER : "");
      // The server's pings may be waiting behind a level.
      else if (!this.waiting) this.send(new Uint8Array());
    }, 1000);
  }

  /** @param {Uint8Array} bytes */
  send(bytes) {
    if (this.waiting) this.waiting.push(bytes);
    else if (this.socket.readyState === WebSocket.OPEN) this.socket.send(bytes);
  }

  isStalled() {
    return this.socket.bufferedAmount > STALLED_BYTES;
  }

  close() {
    clearInterval(this.timer);
    this.socket.onmessage = null;
    this.socket.onclose = null;
    this.socket.close();
  }
}
