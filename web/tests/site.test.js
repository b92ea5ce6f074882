// The site as a download: its size, its first moment, and its life offline.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";

import { Tab, eventually, launch, newProfile } from "./browser.js";
import { SITE, startHost } from "./site.js";

const browser = await launch();
after(() => browser.close());

test("it is at most 4 MB gzipped", (t) => {
  const paths = readdirSync(SITE, { recursive: true }).map((path) => join(SITE, path));
  const sizes = paths.filter((path) => statSync(path).isFile()).map((path) => gzipSync(readFileSync(path)).length);
  const total = sizes.reduce((sum, size) => sum + size);
  t.diagnostic(`${total} bytes`);
  assert.ok(total <= 4e6, `${total} bytes`);
});

test("a progress bar shows before the game has come, and a failed download is told", async (t) => {
  const host = await startHost();
  const usual = host.answer;
  let cutOff;
  const never = new Promise((_, reject) => (cutOff = reject));
  host.answer = (path) => (path.endsWith(".wasm") ? never : usual(path));
  const tab = await Tab.open(await newProfile(browser, t), host.address);
  await tab.page.waitForSelector("[role=progressbar]", { visible: true });
  cutOff(new Error("no network"));
  await tab.expect(/could not be fetched/);
});

test("after one visit it can be installed and plays offline, and a new version replaces the old", async (t) => {
  const host = await startHost();
  const usual = host.answer;
  const folder = readdirSync(SITE).find((name) => name.startsWith("game-"));
  const tab = await Tab.playing(await newProfile(browser, t), `${host.address}?verbose`);
  await tab.page.waitForFunction(() => navigator.serviceWorker.controller);
  const { installabilityErrors } = await tab.devtools.send("Page.getInstallabilityErrors");
  // No test's profile may install anything.
  assert.deepEqual(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"), []);

  host.answer = () => Promise.reject(new Error("no network"));
  await tab.reload();

  host.answer = async (path) => {
    const bytes = await usual(path.replace(folder, "gone").replace("game-next", folder));
    return path.includes("/") ? bytes : bytes.toString().replaceAll(folder, "game-next");
  };
  await tab.reload();
  assert.match(await tab.page.$eval("script[type=module]", (script) => script.src), /game-next/);
  const cached = () => tab.page.evaluate(() => caches.keys());
  await eventually(async () => (await cached()).every((name) => name.endsWith("game-next")), () => "the old cache to go");
  assert.equal((await cached()).length, 1);
});
