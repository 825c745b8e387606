// The switch of language. The page is loaded again, and finds its form in the browser's history.

const KEY = "deckgen-language";
const A_YEAR = 365 * 86_400;

function remember(code) {
  // A cookie would reach the site's host, so there templates/site/words.js reads it from storage.
  if (!frameElement) return void (document.cookie = `${KEY}=${code}; path=/; max-age=${A_YEAR}; samesite=lax`);
  sessionStorage.removeItem(KEY);
  localStorage.setItem(KEY, code);
}

/** What was printed in the studio's language follows it. Another language was a choice, and stays. */
function following(query) {
  const options = new URLSearchParams(query);
  if (options.get("lang") === document.documentElement.lang) options.delete("lang");
  return String(options);
}

document.querySelector("#language").addEventListener("change", async ({ target }) => {
  // What was last typed or dropped may be on its way. A long job need not be waited for.
  while (document.querySelector('#live[aria-busy="true"]:not([data-waiting])')) {
    await new Promise((go) => setTimeout(go, 50));
  }
  remember(target.value);
  const address = Object.assign(new URL(location), { search: following(location.search) });
  history.replaceState(history.state && { ...history.state, query: following(history.state.query) }, "", address);
  location.reload();
});
