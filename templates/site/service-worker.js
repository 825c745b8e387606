// It stands where the studio's socket would. A request under tab/ID/ is answered from a stored file
// or handed to that tab's engine, and never reaches the host. The build puts RELEASE and the
// library xz-decompress above.

const SCOPE = registration.scope;
const KEPT = `deckgen ${SCOPE}`;
const IN_TAB = /^tab\/([^/]+)\/(.*)$/;
const { offline: OFFLINE, outdated: OUTDATED } = RELEASE.words;
const underWay = new Map();

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", (event) => event.waitUntil(obey(event)));

addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (!(origin + pathname).startsWith(SCOPE)) return;
  const path = (origin + pathname).slice(SCOPE.length);
  const [, tab, route] = path.match(IN_TAB) ?? [];
  if (tab) event.respondWith(forStudio(event.request, tab, route));
  else if (path === "" || path === "index.html") event.respondWith(file(RELEASE.index));
  else if (path.startsWith("files/")) event.respondWith(file(path).catch(refusal));
});

/** A new release takes over only when it has all that the old one had, so it too works offline. */
async function install() {
  const kept = await (await caches.open(KEPT)).keys();
  const had = new Set(kept.map(({ url }) => url.split("/").pop()));
  await Promise.all(addresses(({ name, when }) => when === "shell" || had.has(name)).map((path) => file(path)));
}

async function activate() {
  await clients.claim();
  if (registration.installing || registration.waiting) return; // Its files are there too.
  const cache = await caches.open(KEPT);
  for (const { url } of await cache.keys()) {
    if (!(url.slice(SCOPE.length) in RELEASE.files)) await cache.delete(url);
  }
}

function addresses(test) {
  return Object.keys(RELEASE.files).filter((path) => test(RELEASE.files[path]));
}

async function obey({ data, source, ports: [port] }) {
  if (data.verb === "hello") {
    await clients.claim(); // After a forced reload, the page is not yet under this worker.
    port.postMessage({ tab: source.id, isSameRelease: data.script.slice(SCOPE.length) in RELEASE.files });
  } else if (data.verb === "take over") {
    const isAlone = (await shells()).length <= 1;
    port.postMessage({ isAlone });
    if (isAlone) await skipWaiting();
  } else if (data.verb === "keep") {
    await keep(addresses(({ when }) => data.when.includes(when)), port);
  }
}

async function keep(paths, port) {
  const total = paths.reduce((sum, path) => sum + RELEASE.files[path].size, 0);
  let done = 0;
  const count = (bytes) => port.postMessage({ share: (done += bytes) / total });
  try {
    await Promise.all(paths.map((path) => file(path, count)));
    port.postMessage({});
  } catch ({ message }) {
    port.postMessage({ error: message });
  }
}

/** One of the release's files: from this device if it is here, and else from the host. */
async function file(path, count = () => {}) {
  const cache = await caches.open(KEPT);
  let response = await cache.match(SCOPE + path);
  if (response || underWay.has(path)) {
    response ??= (await underWay.get(path)).clone();
    count(RELEASE.files[path]?.size);
    return response;
  }
  const coming = download(path, count, cache).finally(() => underWay.delete(path));
  underWay.set(path, coming);
  return (await coming).clone();
}

async function download(path, count, cache) {
  const [chunks, { isPacked }] = [[], RELEASE.files[path] ?? {}];
  let answer;
  try {
    answer = await fetch(SCOPE + path + (isPacked ? ".xz" : ""));
    for (const reader = answer.body.getReader(); ; ) {
      const { value } = await reader.read();
      if (!value) break;
      chunks.push(value);
      count(value.length);
    }
  } catch {
    throw new Error(OFFLINE);
  }
  if (answer.status === 404) {
    registration.update().catch(() => {});
    throw new Error(OUTDATED);
  }
  if (!answer.ok || (isPacked && new Blob(chunks).size !== RELEASE.files[path].size)) {
    throw new Error(OFFLINE); // A school's filter may answer with a page of its own.
  }
  const body = isPacked ? await unpacked(new Blob(chunks)) : new Blob(chunks);
  // Hosts do not all know these types, and browsers insist on them.
  const types = { wasm: "application/wasm", mjs: "text/javascript", js: "text/javascript" };
  const type = types[path.split(".").pop()] ?? answer.headers.get("Content-Type") ?? "";
  const response = new Response(body, { headers: { "Content-Type": type } });
  await cache.put(SCOPE + path, response.clone()).catch(() => {}); // The device may be full.
  return response;
}

function unpacked(blob) {
  return new Response(new self["xz-decompress"].XzReadableStream(blob.stream())).blob();
}

function refusal({ message }) {
  return new Response(message, { status: 503 });
}

async function shells() {
  const windows = await clients.matchAll({ includeUncontrolled: true });
  const isShell = (url) => /^(index\.html)?([?#]|$)/.test(url.slice(SCOPE.length));
  return windows.filter(({ url }) => url.startsWith(SCOPE) && isShell(url));
}

async function forStudio(request, tab, route) {
  const address = route + new URL(request.url).search;
  const root = `${new URL(SCOPE).pathname}tab/${tab}`;
  const isOwnWindow = request.destination === "document";
  // A page from the history may name a tab of before a reload.
  const shell = (await clients.get(tab)) ?? (await shells())[0];
  if (!shell || (isOwnWindow && !route.includes("."))) return Response.redirect(`${SCOPE}#${address}`);
  if (request.method === "GET" && !route) {
    const { body: language } = await askPage(shell, { address: "-/language" }, new TextEncoder().encode("{}\n").buffer);
    return stored(RELEASE.galleries[language], root)
      .catch(() => stored(RELEASE.galleries.en, root))
      .catch(refusal);
  }
  if (request.method === "GET" && Object.hasOwn(RELEASE.stored, route)) {
    return stored(RELEASE.stored[route], root).catch(refusal);
  }
  const [{ method }, headers] = [request, Object.fromEntries(request.headers)];
  const head = { method, root, address, headers, is_new_page: request.mode === "navigate" && !route.includes(".") };
  const data = await askPage(shell, head, await request.arrayBuffer());
  return new Response([204, 205, 304].includes(data.status) ? null : data.body, data);
}

function askPage(shell, head, body) {
  const { port1, port2 } = new MessageChannel();
  shell.postMessage({ head, body }, [port2, body]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}

async function stored({ file: path, headers }, root) {
  const response = await file(path);
  if (!path.endsWith(".html")) return new Response(response.body, { headers });
  return new Response((await response.text()).replaceAll(RELEASE.rootMark, root), { headers });
}
