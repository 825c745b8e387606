// The part of a photo that prints: moved and zoomed by mouse, fingers, slider or keys.

import { keeping, sendEdit } from "./editing.js";
import { form, inTurn, pause } from "./live.js";

const KEY_PAUSE = 350;
const STEP = 0.02;
const ZOOM_STEP = 1.1;
/** Where the pointers that are down are, in the picture's own units. */
const pointers = new Map();
let drag;
let newest;

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

function measure(framing) {
  const { width, height } = framing.querySelector(".whole").viewBox.baseVal;
  const [across, down] = framing.dataset.widest.split(" ").map(Number);
  const part = framing.querySelector(".frame").getBBox();
  const [x, y] = [part.x + part.width / 2, part.y + part.height / 2];
  return { width, height, across, down, part, x, y, zoom: across / part.width };
}

/** As `window` in the reader of pictures.toml: centered on the focus, and pushed inside. */
function show(framing, focus) {
  const was = measure(framing);
  const slider = framing.querySelector("input");
  const zoom = clamp(focus.zoom ?? was.zoom, 1, slider.max);
  const [width, height] = [was.across / zoom, was.down / zoom];
  const x = clamp((focus.x ?? was.x) - width / 2, 0, was.width - width);
  const y = clamp((focus.y ?? was.y) - height / 2, 0, was.height - height);
  const rx = framing.dataset.corner * Math.min(width, height);
  for (const part of framing.querySelectorAll("[data-part]")) {
    for (const [name, value] of Object.entries({ x, y, width, height, rx })) part.setAttribute(name, value);
  }
  for (const grip of framing.querySelectorAll(".grip")) grip.setAttribute("d", `M${x + width} ${y + height}h0`);
  framing.querySelector(".printed").setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
  slider.value = zoom;
}

function save(framing, delay = 0) {
  const { x, y, width, height, zoom } = measure(framing);
  const [file, rest] = [framing.closest(".panel").dataset.pictureFile, pause(delay)];
  const fields = (newest = { file, crop: [x / width, y / height, zoom] });
  const work = inTurn(async () => {
    await rest;
    return (newest !== fields && newest.file === file) || Boolean(await sendEdit("pictures", fields));
  });
  keeping(framing, work);
}

function place(whole, { clientX, clientY }) {
  return new DOMPoint(clientX, clientY).matrixTransform(whole.getScreenCTM().inverse());
}

function spread() {
  const [one, other] = pointers.values();
  return other && Math.hypot(one.x - other.x, one.y - other.y);
}

form.addEventListener("pointerdown", (event) => {
  const whole = event.target.closest(".framing .whole");
  if (!whole || event.button) return;
  const [framing, at] = [whole.parentNode, place(whole, event)];
  const was = measure(framing);
  whole.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, at);
  const isInside = Math.abs(at.x - was.x) < was.part.width / 2 && Math.abs(at.y - was.y) < was.part.height / 2;
  const isGrip = event.target.matches(".grip");
  drag = { framing, whole, was, isGrip, from: isInside || isGrip ? at : was, spread: spread(), hasMoved: drag?.hasMoved };
  framing.turn = null;
  framing.toggleAttribute("data-keep", true);
  if (!isInside && !isGrip) follow(event);
});

function follow(event) {
  if (!pointers.has(event.pointerId)) return;
  const { framing, whole, was, from } = drag;
  const at = place(whole, event);
  const [dx, dy] = [at.x - from.x, at.y - from.y];
  pointers.set(event.pointerId, at);
  drag.hasMoved = true;
  if (drag.spread) show(framing, { zoom: (was.zoom * drag.spread) / (spread() || drag.spread) });
  else if (drag.isGrip) {
    const size = (was.part.width + dx + was.part.height + dy) / (was.across + was.down);
    const share = clamp(size, 1 / framing.querySelector("input").max, 1);
    show(framing, { x: was.part.x + (share * was.across) / 2, y: was.part.y + (share * was.down) / 2, zoom: 1 / share });
  } else show(framing, { x: was.x + dx, y: was.y + dy });
}
form.addEventListener("pointermove", follow);

for (const type of ["pointerup", "pointercancel"]) {
  form.addEventListener(type, ({ pointerId }) => {
    if (!pointers.has(pointerId)) return;
    pointers.clear();
    if (drag.hasMoved) save(drag.framing);
    else drag.framing.removeAttribute("data-keep");
    drag = null;
  });
}

form.addEventListener("keydown", (event) => {
  const framing = event.target.matches(".framing .whole") && event.target.parentNode;
  if (!framing || event.ctrlKey || event.metaKey || event.altKey) return;
  const { x, y, zoom, width, height } = measure(framing);
  const focus = {
    ArrowLeft: { x: x - STEP * width },
    ArrowRight: { x: x + STEP * width },
    ArrowUp: { y: y - STEP * height },
    ArrowDown: { y: y + STEP * height },
    "+": { zoom: zoom * ZOOM_STEP },
    "=": { zoom: zoom * ZOOM_STEP },
    "-": { zoom: zoom / ZOOM_STEP },
  }[event.key];
  if (!focus) return;
  event.preventDefault();
  show(framing, focus);
  save(framing, KEY_PAUSE);
});

form.addEventListener("input", ({ target }) => {
  const framing = target.closest(".framing");
  if (!framing) return;
  show(framing, { zoom: target.valueAsNumber });
  save(framing, KEY_PAUSE);
});
