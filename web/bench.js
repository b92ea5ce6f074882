// A frame's cost in Chromium beside the desktop game's, in turns on one X server and the same Mesa.
// Each shows a level at Ready, at the low preset and full resolution, and F2 logs its frame time.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";

import { Tab, launch, newProfile } from "./tests/browser.js";
import { DESKTOP, desktop, newFolder, startHost } from "./tests/site.js";

const SIZE = { width: 640, height: 480 };
const LEVELS = ["1", "3", "5"];
const SETTINGS = "quality = 'low'\nresolution_scale = 1.0\nmuted = true\nvsync = false\n";
const MESA = ["--use-gl=angle", "--use-angle=gl-egl", "--ignore-gpu-blocklist", "--kiosk", `--window-size=${SIZE.width},${SIZE.height}`];
const REPORT = /a frame takes ([\d.]+) ms/;

/** The second report, since the first has the level's loading in it. */
async function native(level, backend) {
  const data = newFolder();
  writeFileSync(join(data, "settings.toml"), SETTINGS);
  const words = [level, "--verbose", "--data-dir", data, "--size", `${SIZE.width}x${SIZE.height}`];
  const game = spawn(DESKTOP, words, { env: { ...process.env, WGPU_BACKEND: backend }, cwd: data });
  const reports = [];
  for await (const line of createInterface(game.stderr)) {
    if (line.includes("the first frame is shown")) {
      execFileSync("xdotool", ["key", "F2"]);
    }
    if (REPORT.test(line) && reports.push(Number(line.match(REPORT)[1])) === 2) break;
  }
  game.kill();
  await once(game, "exit");
  return reports[1];
}

async function inBrowser(level, host) {
  const browser = await launch({ flags: MESA, headless: false });
  const tab = await Tab.open(await newProfile(browser, { after() {} }), `${host.address}service-worker.js`, { viewport: SIZE });
  await tab.store("/settings.toml", SETTINGS);
  await tab.page.goto(`${host.address}?verbose&backend=webgl#${desktop(newFolder(), "share", level)}`);
  await tab.expect(/drawing with.*llvmpipe/);
  await tab.hasStarted();
  await tab.press("F2");
  await tab.expect(REPORT);
  const [, milliseconds] = await tab.expect(REPORT);
  await browser.close();
  return Number(milliseconds);
}

const server = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", `${SIZE.width}x${SIZE.height}x24`], { stdio: ["ignore", "pipe", "ignore"] });
process.on("exit", () => server.kill());
process.env.DISPLAY = `:${(await once(server.stdout, "data")).toString().trim()}`;
spawn("openbox", { stdio: "ignore" });
const host = await startHost();
for (const level of LEVELS) {
  const [vulkan, gl, page] = [await native(level, "vulkan"), await native(level, "gl"), await inBrowser(level, host)];
  const against = (name, own) => `${(page / own).toFixed(2)} times ${name}'s ${own}`;
  console.log(`level ${level}: ${page} ms in Chromium, ${against("OpenGL", gl)} and ${against("Vulkan", vulkan)}`);
}
process.exit();
