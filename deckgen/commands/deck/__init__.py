"""The `deck` command: cards to print and cut."""

from deckgen.commands.deck.opening import open_run
from deckgen.commands.deck.options import DeckOptions, refuse_straight_marks
from deckgen.commands.deck.results import CardFiles, CardPages, DeckResult, DeckSheets, ShopOrder
from deckgen.inputs.printing import length_of, offset_of
from deckgen.job import job
from deckgen.layout.cutting_grid import plan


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
      deckgen deck evenquads -o cards.sty
    """
    run = open_run(options)
    if options.tabletop:
        from deckgen.commands.deck.tabletop import TabletopDeck

        return TabletopDeck(run, options.base_url)
    if options.shop:
        return ShopOrder(run, options.shop)
    if options.one_per_page:
        return CardPages(run)
    if options.each:
        return CardFiles(run)
    if run.shape.round:
        refuse_straight_marks(options.marks)
    duplex, offset = (
        options.duplex or ("long" if run.back else None),
        offset_of(options.back_offset),
    )
    margin, gutter = length_of(options.margin, "margin") or 0, length_of(options.gutter, "gutter")
    layout = plan(run.look.paper, run.shape, margin, run.bleed, gutter, duplex == "fold")
    is_rounded = bool(length_of(options.corner_radius, "corner_radius"))
    return DeckSheets(
        run, layout, duplex, offset, round_corners=is_rounded, cut_file=options.cut_file
    )
