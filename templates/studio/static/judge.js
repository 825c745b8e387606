// A verdict on the page to play, from what deckgen/web/verdicts.py put there.

/** `blamed` are the places of the puzzle's figure that a wrong answer's reason is about. */
export function judge(game, way, values) {
  if (game.none && values[0] === "none") return { right: game.none[0], reason: game.none[1] };
  if (game.vectors) return game.lines ? linesFit(game, values) : holdsNoGroup(game, values);
  const letters = values.map((value) => String.fromCharCode(65 + game.values.indexOf(value)));
  const key = (way === "pick" ? letters.sort() : letters).join("");
  if (Object.hasOwn(game.right, key)) return { right: true, reason: game.right[key] };
  const listed = Object.entries(game.wrong).find(([, keys]) => keys.split(" ").includes(key));
  return { right: false, reason: listed?.[0] ?? game.otherwise };
}

/** Cards fit when their vectors add up to zero. */
function addUpToZero(vectors, base) {
  const total = (digit) => vectors.reduce((sum, vector) => sum + Number(vector[digit]), 0);
  return [...vectors[0]].every((_, digit) => total(digit) % base === 0);
}

function linesFit(game, values) {
  const loose = values.map((value) => game.vectors[value]);
  const cards = game.given.map((vector) => vector ?? loose.shift());
  const fits = ([places]) => addUpToZero(places.map((place) => cards[place]), game.base);
  const [blamed, reason] = game.lines.find((line) => !fits(line)) ?? [undefined, game.reason];
  return { right: !blamed, reason, blamed };
}

function holdsNoGroup(game, values) {
  const marked = [...game.given, ...values.map((value) => game.vectors[value])];
  for (const group of choices(marked, game.group)) {
    if (!addUpToZero(group, game.base)) continue;
    const blamed = group.map((vector) => game.cells.indexOf(vector));
    const names = Object.keys(game.vectors).filter((name) => group.includes(game.vectors[name]));
    return { right: false, reason: `${game.holds} ${names.sort().join(", ")}`, blamed };
  }
  return { right: true, reason: game.reason };
}

function* choices(items, size) {
  if (!size) return yield [];
  for (const [place, item] of items.entries()) {
    for (const rest of choices(items.slice(place + 1), size - 1)) yield [item, ...rest];
  }
}
