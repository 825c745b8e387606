// Finds the QR codes on a scan, for deckgen/readers/scans/codes.py. The finder comes when needed.

import release from "./release.js";

let finder;

async function load() {
  const folder = new URL(release.finder, location).href;
  const answer = await fetch(`${folder}zxing_reader.wasm`);
  if (!answer.ok) throw await answer.text();
  const wasmBinary = await answer.arrayBuffer();
  const { prepareZXingModule, readBarcodes } = await import(`${folder}zxing.js`);
  await prepareZXingModule({ overrides: { wasmBinary, locateFile: (name) => folder + name }, fireImmediately: true });
  return readBarcodes;
}

export async function findCodes({ width, height }, gray) {
  finder ??= await load();
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  for (let i = 0; i < gray.length; i++) pixels[i] = 0xff000000 | (gray[i] * 0x010101);
  const found = await finder(image, { formats: ["QRCode"], tryRotate: false, tryDownscale: false });
  const corners = (at) => [at.topLeft, at.topRight, at.bottomRight, at.bottomLeft].map(({ x, y }) => [x, y]);
  return [found.map(({ text, position }) => [text, corners(position)])];
}
