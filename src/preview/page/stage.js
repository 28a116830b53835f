// The picture: zoom, background, before and after, and dragging on it.

import { byId } from "./common.js";

const pane = byId("pane", HTMLElement);
const stage = byId("stage", HTMLElement);
const marker = byId("marker", HTMLElement);
const after = byId("after", HTMLImageElement);
const before = byId("before", HTMLImageElement);
const zoom = byId("zoom", HTMLSelectElement);
const split = byId("split", HTMLInputElement);
const background = byId("background", HTMLSelectElement);

/** The padding on each side of the result, in its pixels. */
let margin = 0;
let scale = 1;

const resultSize = () => [after.naturalWidth, after.naturalHeight];

function layOut() {
  const [width, height] = resultSize();
  if (width === 0) return;
  const fit = Math.min((pane.offsetWidth - 24) / width, (pane.offsetHeight - 24) / height);
  // Whole factors keep all pixels the same size.
  scale = Number(zoom.value) || (fit >= 1 ? Math.floor(fit) : fit);
  Object.assign(stage.style, { width: `${width * scale}px`, height: `${height * scale}px` });
  stage.style.setProperty("--split", `${split.value}%`);
  stage.classList.toggle("enlarged", scale >= 1);
  before.style.width = `${before.naturalWidth * scale}px`;
  pane.dataset.background = background.value;
}

/**
 * The old picture stays until the new one is decoded, so nothing flickers.
 * @param {HTMLImageElement} image
 * @param {Blob} file
 */
async function replace(image, file) {
  const old = image.src;
  image.src = URL.createObjectURL(file);
  await image.decode();
  URL.revokeObjectURL(old);
  layOut();
}

/** @param {Blob} file */
export const showOriginal = (file) => replace(before, file);

/**
 * @param {Blob} file
 * @param {number} padding
 * @returns {Promise<number[]>} Its size.
 */
export async function showResult(file, padding) {
  await replace(after, file);
  margin = padding;
  return resultSize();
}

/** @param {number[] | undefined} place As shares of the unpadded picture. */
export function showMarker(place) {
  stage.classList.toggle("aiming", place !== undefined);
  marker.hidden = !place?.every((share) => share >= 0 && share <= 1);
  if (!place) return;
  const [left, top] = resultSize().map(
    (side, axis) => `${(100 * (margin + place[axis] * (side - 2 * margin))) / side}%`,
  );
  Object.assign(marker.style, { left, top });
}

/** @param {(place: number[]) => void} onDrag */
export function setUpStage(onDrag) {
  /** @param {PointerEvent} event */
  const drag = (event) => {
    const { left, top } = stage.getBoundingClientRect();
    const pixel = [event.clientX - left, event.clientY - top].map((at) => at / scale);
    onDrag(resultSize().map((side, axis) => (pixel[axis] - margin) / (side - 2 * margin)));
  };
  stage.onpointerdown = (event) => {
    if (event.button !== 0) return;
    stage.setPointerCapture(event.pointerId);
    drag(event);
  };
  stage.onpointermove = (event) => stage.hasPointerCapture(event.pointerId) && drag(event);
  zoom.onchange = background.onchange = split.oninput = layOut;
  new ResizeObserver(layOut).observe(pane);
}
