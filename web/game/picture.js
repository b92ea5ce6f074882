// The canvas that the game draws on. src/app/web/canvas.rs says why there is a new one for each device.

import { element, make } from "./elements.js";
import { downloadBlob } from "./transfer.js";

/** The shown canvas's, if it is drawn on with WebGL. @type {WebGL2RenderingContext | null} */
let webgl = null;

/** @param {string} backend */
export function mayUse(backend) {
  const picked = new URLSearchParams(location.search).get("backend");
  if (picked === "webgl" || picked === "webgpu") return backend === picked;
  return backend !== "webgpu" || "gpu" in navigator;
}

/** @param {() => void} wake */
export function newCanvas(wake) {
  const canvas = make("canvas", { id: "picture" });
  canvas.addEventListener("webglcontextlost", () => wake());
  return canvas;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {boolean} isWebgl
 */
export function showCanvas(canvas, isWebgl) {
  element("picture").replaceWith(canvas);
  canvas.dataset.backend = isWebgl ? "webgl" : "webgpu";
  webgl = isWebgl ? canvas.getContext("webgl2") : null;
  // Apple's drivers imitate the other convention, very slowly. All three corners have the same flat values.
  /** @type {any} */
  const provoking = webgl?.getExtension("WEBGL_provoking_vertex");
  provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);
}

export function waitASecond() {
  return new Promise((resolve) => setTimeout(resolve, 1000));
}

export function isLost() {
  return webgl?.isContextLost() ?? false;
}

/** In the same turn as the drawing, before the browser takes the picture away. */
export function downloadPicture() {
  const moment = new Date().toISOString().replace(/\D/g, "").slice(0, 14);
  const canvas = /** @type {HTMLCanvasElement} */ (element("picture"));
  canvas.toBlob((blob) => blob && downloadBlob(`crazy-marbles-${moment}.png`, blob));
}
