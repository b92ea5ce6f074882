// Playing in Chromium, on each way of drawing.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";

import { PHONE, Tab, eventually, launch, newProfile } from "./browser.js";
import { ROOT, SHORT_LEVEL, desktop, newFile, newFolder, startHost } from "./site.js";

const BACKENDS = { webgl: /WebGL 2/, webgpu: /WebGPU/ };
/** Where that button is on the results. */
const ADD_YOUR_NAME = [140, 408];
const CODE = desktop(newFolder(), "share", newFile("Short.dat", SHORT_LEVEL));

const host = await startHost();
const browser = await launch();
after(() => browser.close());

/** Keeps the page's WebGPU devices, so that a test can take one away. */
function keepDevices() {
  const request = GPUAdapter.prototype.requestDevice;
  GPUAdapter.prototype.requestDevice = async function (...wanted) {
    return (window.device = await request.apply(this, wanted));
  };
}

function loseContext() {
  if (window.device) window.device.destroy();
  else document.getElementById("picture").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext();
}

for (const [backend, name] of Object.entries(BACKENDS)) {
  const link = `${host.address}?verbose&backend=${backend}#${CODE}`;

  test(`${backend}: a link is finished by keys, and a lost context comes back`, async (t) => {
    const tab = await Tab.playing(await newProfile(browser, t), link, { prepare: keepDevices });
    assert.match(tab.lines.find((line) => line.startsWith("drawing with")), name);
    assert.ok(tab.lines.includes("event=ready clock=0.000"));
    assert.ok((await tab.colours()) > 2000);
    await tab.finishByKeys();

    await tab.page.evaluate(loseContext);
    await tab.expect(/the picture was started anew/);
    await tab.expect(new RegExp(`drawing with.*${name.source}`));
    await eventually(async () => (await tab.colours()) > 2000, () => "a picture");
  });

  test(`${backend}: a level is finished by touch, and a name is typed`, async (t) => {
    const tab = await Tab.playing(await newProfile(browser, t), link, { viewport: PHONE });
    const { touchscreen } = tab.page;
    const pushUp = async () => {
      if (tab.hasPaused()) await tab.press("p");
      await touchscreen.touchStart(PHONE.width / 2, 300);
      await touchscreen.touchMove(PHONE.width / 2, 220);
      await tab.frames(20);
      await touchscreen.touchEnd();
    };
    await tab.expect(/event=started/, pushUp);
    await tab.expect(/event=finished/, pushUp);
    assert.deepEqual(await tab.page.evaluate(() => [scrollX, scrollY, visualViewport.scale]), [0, 0, 1]);

    // A phone raises its keyboard for the field that has the focus.
    const hasField = async () => (await tab.page.$("#text-field input:focus")) ?? tab.tap(...ADD_YOUR_NAME);
    await eventually(hasField, () => "a text field");
    assert.ok((await tab.page.$eval("#text-field input", (field) => field.offsetWidth)) > PHONE.width / 2);
    await tab.devtools.send("Input.insertText", { text: "Zoë" });
    await tab.frames();
    await tab.press("Enter");
    await tab.page.waitForSelector("#text-field", { hidden: true });
    await tab.hasStored(/settings/, '"Zoë"');
  });
}

for (const backend of Object.keys(BACKENDS)) {
  test(`${backend}: the browser compiles the shaders of the effects, the extras and the party games`, async (t) => {
    const tab = await Tab.open(await newProfile(browser, t), `${host.address}service-worker.js`);
    await tab.store("/settings.toml", "quality = 'medium'\nresolution_scale = 0.25\n");
    await tab.page.goto(`${host.address}?verbose&backend=${backend}`);
    await tab.hasStarted();
    await tab.press("ArrowUp", "ArrowUp", "Enter");
    await tab.expect(/a tabletop can be drawn/);
    await tab.frames(10);
    await tab.drop(join(ROOT, "tests/samples/stored/extras.dat"));
    await tab.expect(/event=ready/);
    await tab.expect(/event=started/, () => tab.press("ArrowUp"));
    await tab.frames(10);
    assert.deepEqual(tab.lines.filter((line) => /has failed|uncaught|cannot/.test(line)), []);
  });
}

function plugInPad() {
  const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
  window.pad = { id: "Pad", index: 0, connected: true, mapping: "standard", axes: [0, 0, 0, 0], buttons };
  navigator.getGamepads = () => [window.pad];
}

test("a gamepad plays, the browser leaves the function keys alone, and a hidden tab pauses", async (t) => {
  const profile = await newProfile(browser, t);
  const tab = await Tab.playing(profile, `${host.address}?verbose#${CODE}`, { prepare: plugInPad });
  assert.match(tab.lines.find((line) => line.startsWith("drawing with")), BACKENDS.webgpu);
  await tab.page.evaluate(() => addEventListener("keydown", (key) => console.log(`${key.code} kept: ${key.defaultPrevented}`)));
  for (const key of ["F2", "F3", "F4", "F5"]) {
    await tab.press(key, key);
    await tab.expect(new RegExp(`${key} kept: true`));
  }

  await tab.page.evaluate(() => dispatchEvent(new Event("gamepadconnected")));
  await tab.frames();
  const setButton = async (pressed) => {
    await tab.page.evaluate((pressed) => (window.pad.buttons[0] = { pressed, value: Number(pressed) }), pressed);
    await tab.frames();
  };
  const pressA = () => setButton(true).then(() => setButton(false));
  const pushStick = (axis) => tab.page.evaluate((axis) => (window.pad.axes[1] = axis), axis);
  // Backward, or it might finish before it is hidden.
  await pushStick(0.5);
  await tab.expect(/event=started/);
  await pushStick(0);

  const other = await profile.context.newPage();
  await other.bringToFront();
  await tab.expect(/event=paused/);
  await other.close();
  await tab.page.bringToFront();
  await tab.expect(/event=resumed/, pressA);
  await pushStick(-1);
  await tab.expect(/event=finished/, pressA);
});

test("without a way to draw, the page says what to do", async (t) => {
  const prepare = () => {
    navigator.gpu.requestAdapter = async () => null;
    HTMLCanvasElement.prototype.getContext = () => null;
  };
  const tab = await Tab.open(await newProfile(browser, t), host.address, { prepare });
  const words = await tab.page.waitForSelector("#failure").then((page) => page.evaluate((page) => page.innerText));
  assert.match(words, /graphics acceleration.*webgpu.*webgl/s);
});

test("a panic gives a message", async (t) => {
  // The graphics library panics when it gets no texture.
  const prepare = () => (WebGL2RenderingContext.prototype.createTexture = () => null);
  const tab = await Tab.open(await newProfile(browser, t), `${host.address}?backend=webgl`, { prepare });
  const words = await tab.page.waitForSelector("#failure").then((page) => page.evaluate((page) => page.innerText));
  assert.match(words, /The game has stopped.*panicked at/s);
});
