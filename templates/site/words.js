// The visitor's language, and the page's own words in it. They come from deckgen/site/words.py.

const KEY = "deckgen-language";
const LANGUAGES = JSON.parse(document.querySelector("#languages").textContent);

export const codes = Object.keys(LANGUAGES);

/** That of a printed code that this tab opened; or the switch's; or the first of the browser's. */
export function language() {
  const browsers = navigator.languages.map((tag) => tag.toLowerCase().split("-")[0]);
  return [...stored(), ...browsers].find((code) => codes.includes(code)) ?? "en";
}

function stored() {
  try {
    return [sessionStorage.getItem(KEY), localStorage.getItem(KEY)];
  } catch {
    return []; // The browser blocks stored data, and the page is about to say so.
  }
}

export function speakInThisTab(code) {
  try {
    sessionStorage.setItem(KEY, code);
  } catch {} // Likewise.
}

export function word(key) {
  return LANGUAGES[language()].words[key];
}

/** For what the service worker says, which knows no language. */
export function translated(english) {
  const [key] = Object.entries(LANGUAGES.en.words).find(([, text]) => text === english) ?? [];
  return key ? word(key) : english;
}

export function rewordPage() {
  Object.assign(document.documentElement, LANGUAGES[language()].attributes);
  for (const element of document.querySelectorAll("[data-word]")) element.textContent = word(element.dataset.word);
  for (const element of document.querySelectorAll("[data-label]")) element.title = word(element.dataset.label);
}
