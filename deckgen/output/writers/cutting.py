"""SVG for cutting machines, whose importers ignore transforms and assume 72 units an inch."""

from deckgen.output.writers.numbers import number, numbers
from deckgen.scene import Path, Printout
from deckgen.scene.geometry import placing, transformed
from deckgen.units import PT


def write_cut_file(document: Printout) -> bytes:
    """The one page's bare paths. A machine tells cutting from scoring by their colors."""
    (page,) = document.pages
    lines = [
        '<?xml version="1.0" encoding="utf-8"?>',
        f'<svg xmlns="http://www.w3.org/2000/svg" version="1.1" width="{number(page.width)}mm" '
        f'height="{number(page.height)}mm" '
        f'viewBox="0 0 {numbers((page.width / PT, page.height / PT))}">',
    ]
    for path in page.items:
        assert isinstance(path, Path)
        outline = transformed(path.outline, placing(scale=1 / PT))
        data = " ".join(f"{verb} {numbers(values)}".strip() for verb, values in outline)
        lines.append(f'<path d="{data}" fill="none" stroke="{path.stroke}" stroke-width="0.25"/>')
    return "\n".join([*lines, "</svg>\n"]).encode()
