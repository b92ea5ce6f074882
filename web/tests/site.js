// A plain host for the built site, and the desktop game to hold it against.

import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const SITE = join(ROOT, "target/web");
export const DESKTOP = process.env.DESKTOP_GAME ?? resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug/crazy-marbles");
/** The site must work from any folder. */
const FOLDER = "/some/folder/";
/** It does not know WebAssembly's type. */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".png": "image/png" };

/** Holding Up finishes it in a few seconds. */
export const SHORT_LEVEL = "40 110 200\n235 235 225\n230 50 40\n1\n400 5500 150 -60\nstart 0 5200\n";

const scratch = mkdtempSync(join(tmpdir(), "marbles-web-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export function newFolder() {
  return mkdtempSync(join(scratch, "folder-"));
}

export function newFile(name, contents) {
  const path = join(newFolder(), name);
  writeFileSync(path, contents);
  return path;
}

/** Returns what it prints, and throws if it fails. */
export function desktop(dataFolder, ...words) {
  return execFileSync(DESKTOP, ["--data-dir", dataFolder, ...words], { encoding: "utf8", cwd: scratch }).trim();
}

/**
 * The desktop game, for as long as the test lasts. Returns a function that gives the next line of its JSON.
 * @param {import("node:test").TestContext} test
 * @param {string[]} words
 * @returns {() => Promise<any>}
 */
export function startDesktop(test, ...words) {
  const game = spawn(DESKTOP, ["--data-dir", newFolder(), ...words, "--json"], { stdio: ["ignore", "pipe", "inherit"] });
  test.after(() => game.kill());
  const lines = createInterface({ input: game.stdout })[Symbol.asyncIterator]();
  return async () => JSON.parse((await lines.next()).value);
}

/** `host.answer` may be replaced, to stand for another version or for no network. */
export async function startHost() {
  const host = { answer: (path) => readFile(join(SITE, path)) };
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://host");
    if (!pathname.startsWith(FOLDER)) return response.writeHead(404).end();
    const path = pathname.slice(FOLDER.length) || "index.html";
    try {
      const body = await host.answer(path);
      response.writeHead(200, { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" }).end(body);
    } catch (error) {
      if (error.code === "ENOENT") response.writeHead(404).end();
      else request.destroy();
    }
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  server.unref();
  return Object.assign(host, { address: `http://127.0.0.1:${server.address().port}${FOLDER}` });
}
