// What the scripts say, in the page's language. The words are in base.html.

export const words = JSON.parse(document.body.dataset.words);
