"""What the site says while there is no engine. The build puts it in the page, in each language."""

import deckgen
from deckgen.messages import Message

WORDS = {
    "welcome": Message("It runs on this device. The first visit takes a little longer."),
    "about": Message("deckgen {version} runs on this device.", version=deckgen.__version__),
    "studio": Message("Studio"),
    "licenses": Message("Licenses"),
    "progress": Message("Progress"),
    "reload": Message("Reload"),
    "keep": Message("Keep all of it for offline use"),
    "keeping": Message("Keeping deckgen on this device…"),
    "kept": Message("All of it works offline."),
    "starting": Message("Getting deckgen ready…"),
    "fetching": Message("Fetching a part that this needs…"),
    "unfit": Message(
        "deckgen cannot run in this window. Open its https:// address in an up-to-date browser, "
        "outside a private window, and let the site store data."
    ),
    "tooOld": Message("This browser is too old. Update it."),
    "notFetched": Message("deckgen could not be fetched. Check the connection."),
    "crashed": Message(
        "deckgen has stopped. Reload the page; if it stops again, ask for less at a time."
    ),
    "offline": Message(
        "This needs a part of deckgen that is not on this device yet. Go online, and try again."
    ),
    "outdated": Message(
        "This needs a part of deckgen that a newer release has replaced. Reload the page."
    ),
}
NO_POSTSCRIPT = Message(
    "The web site cannot make EPS or PS. Choose PDF or SVG, which print shops and LaTeX "
    "take too, or install deckgen on a computer."
)
