"""How many words of the lists in words/ get a right, a wrong and no picture."""

from collections import Counter
from pathlib import Path

from deckgen.decks.picture_names.catalog import key
from deckgen.decks.picture_names.languages import LANGUAGES, likeliest
from deckgen.decks.picture_names.matching import sure_pictures

COLUMNS = ("en", "es", "fr", "de")


def trial(name: str, code: str) -> Counter[str]:
    lines = (Path(__file__).parent / "words" / f"{name}.txt").read_text("utf-8").splitlines()
    rows = [line.split("|") for line in lines if not line.startswith("#")]
    labels = {row[COLUMNS.index(code)]: set(map(key, row[-1].split())) for row in rows}
    found = sure_pictures(list(labels), likeliest(list(labels)))
    counts = Counter(
        "none" if word not in found else "right" if key(found[word].code) in right else "wrong"
        for word, right in labels.items()
    )
    return counts + Counter(showable=sum(map(bool, labels.values())))


if __name__ == "__main__":
    print("| list | language | OpenMoji can show | right | wrong | none |\n" + "|---" * 6 + "|")
    for name in ("first", "second"):
        for code in COLUMNS:
            counts = trial(name, code)
            cells = (str(counts[what]) for what in ("showable", "right", "wrong", "none"))
            print(f"| {name} | {LANGUAGES[code]} | {' | '.join(cells)} |")
