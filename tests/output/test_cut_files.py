"""DXF, read back by ezdxf and compared with the SVG."""

import io

import ezdxf
import numpy as np
import pytest

import deckgen
from tests.measuring import cut_paths


def polylines(data):
    """Each as its layer, whether it closes, and its points from the top left of an A4 sheet."""
    drawing = ezdxf.read(io.StringIO(data.decode()))
    audit = drawing.audit()
    assert not audit.errors and not audit.fixes
    assert drawing.units == ezdxf.units.MM
    return [
        (line.dxf.layer, line.is_closed, np.array([(p.x, 297 - p.y) for p in line.points()]))
        for line in drawing.modelspace()
    ]


@pytest.mark.parametrize("size", ["poker", "round", "hexagon"])
def test_a_decks_cuts_are_those_of_its_svg(size):
    dxf, svg = (
        deckgen.deck("baby-quads", paper="a4", card_size=size, cut_file=format).files("x.pdf")
        for format in ("dxf", "svg")
    )
    assert list(dxf) == ["x.pdf", "x-cut.dxf", "x-cut-last.dxf"]
    for name in ("x-cut", "x-cut-last"):
        cuts = zip(polylines(dxf[f"{name}.dxf"]), cut_paths(svg[f"{name}.svg"])[1], strict=True)
        for (layer, is_closed, points), (_, expected) in cuts:
            assert (layer, is_closed) == ("CUT", True)
            assert np.linalg.norm(points - expected[:, None], axis=2).min(axis=1).max() < 0.01
            if size == "round":
                middles = (points + np.roll(points, 1, axis=0)) / 2
                radii = np.linalg.norm(middles - expected[:4].mean(axis=0), axis=1)
                assert radii == pytest.approx(42.5, abs=0.03)


def test_a_boxs_folds_are_open_lines_on_a_layer_of_their_own():
    dxf, svg = (
        deckgen.box("set", paper="a4", cut_file=format).files("x.pdf")[f"x-cut.{format}"]
        for format in ("dxf", "svg")
    )
    folds = [(closed, points) for layer, closed, points in polylines(dxf) if layer == "SCORE"]
    expected = [points for color, points in cut_paths(svg)[1] if color == "#0000ff"]
    assert not any(closed for closed, _ in folds)
    assert np.vstack([p for _, p in folds]) == pytest.approx(np.vstack(expected), abs=0.01)


def test_alone_it_is_svg_and_leaves_the_decks_name_alone(cli, tmp_path):
    ran = cli("deck", "--cut-file", "DXF", "baby-set", "--paper", "a4", "-o", "x.pdf")
    assert "x-cut.dxf span 171.4 x 266.7 mm" in ran.err.replace("171.5", "171.4")
    assert cli("deck", "--cut-file", "baby-set", "--paper", "a4", "-o", "x.pdf").status == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["x-cut.svg", "x.pdf"]


@pytest.mark.parametrize(("given", "count"), [(True, 2), ("on", 2), (False, 1), ("no", 1)])
def test_it_takes_what_a_flag_takes(given, count):
    assert len(deckgen.deck("baby-set", paper="a4", cut_file=given).files("x.pdf")) == count
