"""SVG whose text is drawn by the viewer, in the viewer's own Chinese fonts."""

import io
import re
import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# These are the light theme's colours, which the window swaps for those of its own theme.
TEXT, MUTED, _GRID, ACCENT = "#1c2430", "#5d6877", "#dfe3e8", "#1f5fb8"
_STYLE: dict[Any, object] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "assessor",
    "text.parse_math": False,
    "font.size": 9,
    "text.color": TEXT,
    "axes.labelcolor": MUTED,
    "axes.edgecolor": _GRID,
    "axes.axisbelow": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "grid.color": _GRID,
    "legend.frameon": False,
    "xtick.color": _GRID,
    "ytick.color": _GRID,
    "xtick.labelcolor": TEXT,
    "ytick.labelcolor": TEXT,
}
_WIDTH_INCHES = 8.5


def to_svg(draw: Callable[["Axes"], None], height: float) -> str:
    import matplotlib  # it is slow to import
    from matplotlib.figure import Figure

    matplotlib.rcParams.update(_STYLE)
    canvas, text = Figure((_WIDTH_INCHES, height), layout="constrained"), io.StringIO()
    draw(canvas.subplots())
    metadata = dict.fromkeys(("Date", "Creator", "Format", "Type"))
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # matplotlib only measures the text
        canvas.savefig(text, format="svg", transparent=True, metadata=metadata)
    svg = text.getvalue()
    return re.sub(r"font-family: [^;\"]+", "font-family: sans-serif", svg[svg.index("<svg") :])
