"""The `deck` command: cards to print and cut."""

from deckgen.commands.deck.options import DeckOptions
from deckgen.commands.deck.print_run import open_run
from deckgen.commands.deck.results import CardFiles, CardPages, DeckResult, DeckSheets, ShopOrder
from deckgen.job import job


@job(DeckOptions)
def deck(options: DeckOptions) -> DeckResult:
    """Cards to print and cut: on sheets, one a file, for a print shop or for a virtual table.

    DECK is evenquads, socks, set, spot-it, another that 'deckgen list' names, or a deck file.
    Lengths are like 3mm, 0.125in or 9pt.

      deckgen deck evenquads
      deckgen deck set --paper a4 --back --duplex long
      deckgen deck socks --copies 8 --theme mono --card-size mini
      deckgen deck spot-it --order 5 -o junior.pdf
      deckgen deck set --only 2-red-striped-oval
      deckgen deck set --shop gamecrafter -o order/
    """
    run = open_run(options)
    if options.tabletop:
        from deckgen.commands.deck.tabletop import TabletopDeck

        return TabletopDeck(run)
    if options.shop:
        return ShopOrder(run, options.shop)
    if options.one_per_page:
        return CardPages(run)
    return CardFiles(run) if options.each else DeckSheets(run)
