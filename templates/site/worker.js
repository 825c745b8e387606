// Python. While it works it cannot hear messages, and a plain host allows no shared memory. So it
// asks the page by blocking requests, which the service worker hands on.

import release from "./release.js";

const PACKAGES = "/lib/python3.14/site-packages";
const UNPACK = `
import importlib, io, zipfile
for archive in archives:
    zipfile.ZipFile(io.BytesIO(archive.to_bytes())).extractall("${PACKAGES}")
importlib.invalidate_caches()
`;
let site, root, serve;

function blocking(method, address, body) {
  const request = new XMLHttpRequest();
  request.open(method, address, false);
  request.responseType = "arraybuffer";
  request.send(body);
  const [ok, data] = [request.status === 200, new Uint8Array(request.response)];
  const text = ok ? (request.getResponseHeader("Values") ?? "null") : new TextDecoder().decode(data);
  return { ok, text: ok ? decodeURIComponent(text) : text, data };
}

const functions = {
  ask: (verb, values, data) => blocking("POST", `${root}-/${verb}`, new Blob([`${values}\n`, data.toJs()])),
  tell(values, data) {
    const body = data.toJs();
    postMessage({ response: { ...JSON.parse(values), body } }, [body.buffer]);
  },
  fetch(address) {
    postMessage({ isFetching: true });
    const answer = blocking("GET", site + address);
    postMessage({ isFetching: false });
    return answer;
  },
};

/** An empty file that gets its content when it is first opened, by Python or by a C library. */
function placeApart(FS, name, address) {
  const path = name.startsWith("/") ? name : `${PACKAGES}/${name}`;
  FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  FS.writeFile(path, "");
  const { node } = FS.lookupPath(path);
  const usual = node.stream_ops;
  const open = () => {
    const { ok, text, data } = functions.fetch(address);
    if (!ok) {
      postMessage({ fault: text });
      throw new FS.ErrnoError(29); // EIO
    }
    node.stream_ops = usual;
    FS.writeFile(path, data, { canOwn: true });
  };
  node.stream_ops = { ...usual, open };
}

async function fetched(address) {
  const response = await fetch(site + address);
  if (!response.ok) throw new Error(await response.text());
  return response;
}

async function start() {
  const archives = Promise.all(release.archives.map(async (a) => (await fetched(a)).arrayBuffer()));
  const [indexURL, stdLibURL] = [site + release.runtime, site + release.stdlib];
  const { loadPyodide } = await import(`${indexURL}pyodide.mjs`);
  const env = { LANG: navigator.language.replace("-", "_") }; // It decides between A4 and Letter.
  const pyodide = await loadPyodide({ indexURL, stdLibURL, env, lockFileContents: release.lock, packageBaseUrl: indexURL });
  const globals = pyodide.toPy({});
  globals.set("archives", (await archives).map((buffer) => new Uint8Array(buffer)));
  pyodide.runPython(UNPACK, { globals });
  globals.destroy();
  for (const [name, address] of Object.entries(release.apart)) placeApart(pyodide.FS, name, address);
  serve = pyodide.pyimport("deckgen.site.start").start(functions, JSON.stringify(release), site);
}

addEventListener("message", async ({ data }) => {
  try {
    if (data.site) {
      ({ site, root } = data);
      await start();
    } else serve();
    postMessage({ isIdle: true });
  } catch (error) {
    console.error(error);
    postMessage({ crash: String(error.message ?? error).trim().split("\n").pop() });
  }
});
