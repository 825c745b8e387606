// The browser's half of deckgen/site/codec.py. Pixels come and go as straight RGBA.

function painted(source, { width, height }) {
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  context.drawImage(source, 0, 0, width, height);
  return context;
}

function pixelsOf(source, { width, height }, more) {
  const { data } = painted(source, { width, height }).getImageData(0, 0, width, height);
  source.close?.();
  return [{ width, height, ...more }, data];
}

function bitmapOf({ width, height }, data) {
  return createImageBitmap(new ImageData(new Uint8ClampedArray(data), width, height));
}

/** By halves, as not every browser smooths a larger step. */
async function shrunk(bitmap, { width, height }) {
  while (bitmap.width > width || bitmap.height > height) {
    const resizeWidth = Math.max(width, Math.ceil(bitmap.width / 2));
    const resizeHeight = Math.max(height, Math.ceil(bitmap.height / 2));
    const smaller = await createImageBitmap(bitmap, { resizeWidth, resizeHeight, resizeQuality: "medium" });
    bitmap.close();
    bitmap = smaller;
  }
  return bitmap;
}

function fitted({ width, height }, longSide) {
  const scale = longSide / Math.max(width, height);
  return { width: Math.max(1, Math.round(width * scale)), height: Math.max(1, Math.round(height * scale)) };
}

export async function decode({ wanted }, data) {
  const bitmap = await createImageBitmap(new Blob([data]));
  const pixels = bitmap.width * bitmap.height;
  let longSide = Math.max(bitmap.width, bitmap.height);
  while (longSide >= 2 * wanted) longSide = Math.ceil(longSide / 2);
  const size = fitted(bitmap, longSide);
  return pixelsOf(await shrunk(bitmap, size), size, { pixels });
}

export async function draw({ wanted }, data) {
  const svg = new DOMParser().parseFromString(new TextDecoder().decode(data), "image/svg+xml").documentElement;
  // A browser draws an SVG at the size that it states, and one that states none at 300 by 150.
  const stated = (side) => (/%/.test(svg.getAttribute(side) ?? "%") ? 0 : svg[side].baseVal.value);
  const box = svg.viewBox.baseVal?.width ? svg.viewBox.baseVal : null;
  const own = stated("width") && stated("height") ? { width: stated("width"), height: stated("height") } : box;
  const { width, height } = own ?? { width: 100, height: 100 };
  if (!box) svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  const size = fitted({ width, height }, wanted);
  for (const side of ["width", "height"]) svg.setAttribute(side, size[side]);
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" }));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  return pixelsOf(image, size);
}

export async function scale({ to, ...size }, data) {
  return pixelsOf(await shrunk(await bitmapOf(size, data), to), to);
}

export async function jpeg({ quality, ...size }, data) {
  const { canvas } = painted(await bitmapOf(size, data), size);
  return [null, await canvas.convertToBlob({ type: "image/jpeg", quality: quality / 100 })];
}
