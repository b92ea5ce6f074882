// Plays the game in Chromium, which draws in software. The game's `?verbose` log says what has happened.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import puppeteer from "puppeteer-core";

import { newFolder } from "./site.js";

/** In milliseconds: generous, since a busy machine may take that long to compile the shaders. */
const PATIENCE = Number(process.env.PATIENCE ?? 120_000);
/** The browser takes it for another computer, whose pages are not secure. */
export const OTHER_HOST = "party.test";
const SWIFTSHADER = [
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--enable-unsafe-webgpu",
  "--use-webgpu-adapter=swiftshader",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
];
const FLAGS = [
  "--disable-component-update",
  "--no-proxy-server",
  `--host-resolver-rules=MAP ${OTHER_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
  // It refuses to start as root without this.
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];

/** Small, since every pixel is drawn by the processor. */
export const WINDOW = { width: 380, height: 270 };
export const PHONE = { width: 280, height: 500, isMobile: true, hasTouch: true };

export function launch({ flags = SWIFTSHADER, headless = true } = {}) {
  const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return puppeteer.launch({ executablePath, headless, args: [...flags, ...FLAGS], protocolTimeout: PATIENCE });
}

/** Returns the first answer that is not false. */
export async function eventually(ask, describe) {
  for (const end = Date.now() + PATIENCE; Date.now() < end; await sleep(50)) {
    const answer = await ask();
    if (answer) return answer;
  }
  assert.fail(`waited in vain for ${describe()}`);
}

/** A profile of its own, which ends with the test. */
export async function newProfile(browser, test) {
  const downloads = newFolder();
  const context = await browser.createBrowserContext({ downloadBehavior: { policy: "allow", downloadPath: downloads } });
  test.after(() => context.close());
  return { context, downloads };
}

export class Tab {
  lines = [];
  /** Of the lines, those that `expect` has gone past. */
  passed = 0;
  pauses = 0;

  /** `prepare` runs in the page before its own scripts. */
  static async open(profile, address, { viewport = WINDOW, prepare } = {}) {
    const tab = Object.assign(new Tab(), { profile, page: await profile.context.newPage() });
    tab.page.on("console", (message) => tab.lines.push(message.text()));
    tab.page.on("pageerror", (error) => tab.lines.push(`uncaught: ${error}`));
    await tab.page.setViewport(viewport);
    if (prepare) await tab.page.evaluateOnNewDocument(prepare);
    tab.devtools = await tab.page.createCDPSession();
    await tab.page.goto(address);
    return tab;
  }

  static async playing(profile, address, options) {
    const tab = await Tab.open(profile, address, options);
    await tab.hasStarted();
    return tab;
  }

  async hasStarted() {
    const before = this.passed;
    await this.expect(/the first frame is shown/);
    this.passed = before;
  }

  async reload() {
    this.passed = this.lines.length;
    await this.page.reload();
    await this.hasStarted();
  }

  find(pattern) {
    const index = this.lines.findIndex((line, index) => index >= this.passed && pattern.test(line));
    if (index < 0) return undefined;
    this.passed = index + 1;
    return this.lines[index].match(pattern);
  }

  /** The next line of this kind. `meanwhile` runs again and again until it comes. */
  expect(pattern, meanwhile = async () => {}) {
    const ask = async () => {
      const found = this.find(pattern);
      const failure = this.lines.find((line) => line.startsWith("The game has stopped"));
      assert.ok(found || !failure, failure);
      return found ?? void (await meanwhile());
    };
    return eventually(ask, () => `${pattern} in:\n${this.lines.join("\n")}`);
  }

  /** Until the game has drawn a few more. */
  async frames(count = 3) {
    for (let frame = 0; frame < count; frame++) await this.page.evaluate(() => new Promise(requestAnimationFrame));
    await sleep(100);
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.frames();
    }
  }

  async tap(x, y) {
    await this.page.touchscreen.tap(x, y);
    await this.frames(6);
  }

  async drop(...files) {
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await this.devtools.send("Input.dispatchDragEvent", { type, x: 50, y: 50, data });
    }
  }

  /** Whether the race has paused since the last call, as it does when a busy machine has stalled it. */
  hasPaused() {
    const before = this.pauses;
    this.pauses = this.lines.filter((line) => line.includes("event=paused")).length;
    return this.pauses > before;
  }

  /** From Ready. Returns the time. */
  async finishByKeys() {
    // Again and again, since the game lets go of a key when the focus changes.
    const push = async () => {
      if (this.hasPaused()) await this.press("p");
      await this.page.keyboard.up("ArrowUp");
      await this.page.keyboard.down("ArrowUp");
    };
    await this.expect(/event=started/, push);
    const [, time] = await this.expect(/event=finished clock=([\d.]+)/, push);
    await this.page.keyboard.up("ArrowUp");
    return time;
  }

  /** The browser's storage: each file as text, by its path. */
  stored() {
    return this.page.evaluate(async () => {
      const answer = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await answer(indexedDB.open("crazy-marbles"));
      const store = database.transaction("files").objectStore("files");
      const [keys, files] = await Promise.all([answer(store.getAllKeys()), answer(store.getAll())]);
      database.close();
      return Object.fromEntries(keys.map((key, index) => [key, new TextDecoder().decode(files[index].bytes)]));
    });
  }

  /** For the next start of the game. */
  store(key, text) {
    const put = (key, text) => new Promise((resolve) => {
      const request = indexedDB.open("crazy-marbles", 1);
      request.onupgradeneeded = () => request.result.createObjectStore("files");
      request.onsuccess = () => {
        const transaction = request.result.transaction("files", "readwrite");
        transaction.objectStore("files").put({ bytes: new TextEncoder().encode(text), modified: 0 }, key);
        transaction.oncomplete = () => resolve();
      };
    });
    return this.page.evaluate(put, key, text);
  }

  hasStored(pattern, words = "") {
    const isIt = ([key, text]) => pattern.test(key) && text.includes(words);
    return eventually(async () => Object.entries(await this.stored()).some(isIt), () => `a stored ${pattern} ${words}`);
  }

  async download(pattern) {
    const { downloads } = this.profile;
    const name = await eventually(() => readdirSync(downloads).find((name) => pattern.test(name)), () => `a download ${pattern}`);
    return join(downloads, name);
  }

  /** How many different ones the page shows. */
  async colours() {
    const picture = await this.page.screenshot({ encoding: "base64" });
    return this.page.evaluate(async (picture) => {
      const bitmap = await createImageBitmap(await (await fetch(`data:image/png;base64,${picture}`)).blob());
      const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d", { willReadFrequently: true });
      context.drawImage(bitmap, 0, 0);
      return new Set(new Uint32Array(context.getImageData(0, 0, bitmap.width, bitmap.height).data.buffer)).size;
    }, picture);
  }
}
