// The form's state: all that the user gave, also what does not apply just now. The server draws
// the form, the preview, the command and the download from it, and nothing is read back from them.
// Each entry of the browser's history holds a copy, for Back and for a reload.

const listeners = [];
let state = history.state ?? { query: document.querySelector("#live").dataset.given, edited: [] };
let typedIn;
let editor;

/** Keys with this prefix are fields of an editor, which keeps their values in a file. */
export function delegate(prefix, { get, set }) {
  editor = { prefix, get, set };
}

/** The texts given for an option, by its name in addresses. */
export function get(key) {
  if (editor && key.startsWith(editor.prefix)) return editor.get(key);
  return new URLSearchParams(state.query).getAll(key);
}

/**
 * Gives options a text, a list of texts, or "" for none. Others give way to the last of them.
 * Back undoes it, unless `isStep` is false. Typing in one field is one step, drawn at a pause.
 */
export function set(changes, { isTyped = false, isStep = true } = {}) {
  const [query, keys] = [new URLSearchParams(state.query), Object.keys(changes)];
  if (editor && keys[0].startsWith(editor.prefix)) return void editor.set(changes, { isTyped });
  for (const key of keys) {
    query.delete(key);
    for (const text of [changes[key]].flat()) if (text !== "") query.append(key, text);
  }
  const isNew = isStep && !(isTyped && typedIn === keys.at(-1));
  typedIn = isTyped && keys.at(-1);
  state = { ...state, query: String(query), edited: [...state.edited.filter((key) => !keys.includes(key)), ...keys] };
  // Safari refuses more than a hundred of these in ten seconds, so `agree` records later keystrokes.
  if (isNew) history.pushState(state, "");
  for (const listener of listeners) listener({ isTyped });
}

/** Opens one entry of an editor, such as "book:2" or "pictures:fox.jpg", or with "" none. */
export function unfold(open) {
  [state, typedIn] = [{ ...state, open }, null];
  for (const listener of listeners) listener({ isTyped: false });
}

export function current() {
  return state;
}

/** Takes the server's spelling of the state, with any seed that it drew, and the address to share. */
export function agree(query, address) {
  state = { ...state, query };
  const isSame = JSON.stringify(state) === JSON.stringify(history.state);
  if (!isSame || new URL(address, location).search !== location.search) history.replaceState(state, "", address);
}

export function onChange(listener) {
  listeners.push(listener);
}

addEventListener("popstate", () => {
  // A link within the page makes an entry with no state.
  if (!history.state) return history.replaceState(state, "");
  [state, typedIn] = [history.state, null];
  document.activeElement.blur(); // Text that is being typed would be left as it is.
  for (const listener of listeners) listener({ isTyped: false });
});
history.replaceState(state, "");
