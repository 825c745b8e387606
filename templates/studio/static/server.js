// Every request to the studio's server goes through here.

import { words } from "./words.js";

const TAB = crypto.randomUUID();

export class Stopped extends Error {
  message = words.studioStopped;
}

/** Like `fetch`, for an address relative to the page. */
export async function ask(address, options = {}) {
  try {
    return await fetch(address, { ...options, headers: { ...options.headers, "Studio-Tab": TAB } });
  } catch (error) {
    throw options.signal?.aborted ? error : new Stopped();
  }
}

/** Stops this tab's "preview" or "download". */
export function cancel(what) {
  return ask("cancel", { method: "POST", body: new URLSearchParams({ what }) }).catch(() => {});
}

/** What an `img` or a link takes, to show a picture that the server draws. */
export async function pictureAt(address) {
  return address;
}
