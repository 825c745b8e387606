"""The files for a cutting machine that go with a deck's sheets or a box."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal

from deckgen.layout.cutting_grid import Layout, Slot
from deckgen.messages import Message
from deckgen.output.writers.cutting import write_cut_dxf, write_cut_svg
from deckgen.report import note
from deckgen.scene import Page, Path
from deckgen.scene.geometry import box_of, join

CutFormat = Literal["svg", "dxf"]

_SHEETS = ("-cut", "-cut-last")
_WRITERS = {"svg": write_cut_svg, "dxf": write_cut_dxf}
CUT_FILES = tuple(f"{sheet}.{format}" for format in _WRITERS for sheet in _SHEETS)


def cut_files(
    stem: str,
    format: CutFormat,
    count: int,
    layout: Layout,
    cuts: Callable[[Sequence[Slot]], list[Path]],
) -> Iterator[tuple[str, bytes]]:
    """One for the first sheet, and one for the last if it holds fewer of the `count` pieces."""
    whole, left = divmod(count, len(layout.slots))
    sheets = [layout.slots] * bool(whole) + [layout.slots[:left]] * bool(left)
    for ending, slots in zip(_SHEETS, sheets, strict=False):
        paths = cuts(slots)
        page = Page(layout.paper.width, layout.paper.height, paths)
        if format == "dxf" and (box := join(filter(None, (box_of(p.outline) for p in paths)))):
            note(
                Message(
                    "Some programs rescale a DXF as they open it. The cuts in {file} span "
                    "{width:.1f} x {height:.1f} mm, and start {x:.1f} mm from the left of the "
                    "paper and {y:.1f} mm from its top.",
                    file=f"{stem}{ending}.dxf",
                    width=box.width,
                    height=box.height,
                    x=box.x,
                    y=box.y,
                )
            )
        yield f"{stem}{ending}.{format}", _WRITERS[format](page)
