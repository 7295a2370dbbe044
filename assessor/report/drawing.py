"""SVG whose text is drawn by the viewer, in the viewer's own Chinese fonts."""

import io
import re
import warnings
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


def new_axes(height: float) -> "Axes":
    import matplotlib  # it is slow to import
    from matplotlib.figure import Figure

    matplotlib.rcParams.update(_STYLE)
    return Figure((_WIDTH_INCHES, height), layout="constrained").subplots()


def to_svg(axes: "Axes") -> str:
    """Draw a chart. If it is changed and drawn again, it keeps its layout, which spares time."""
    figure, text = axes.get_figure(root=True), io.StringIO()
    assert figure
    metadata = dict.fromkeys(("Date", "Creator", "Format", "Type"))
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # matplotlib only measures the text
        figure.savefig(text, format="svg", transparent=True, metadata=metadata)
    figure.set_layout_engine(None)
    svg = text.getvalue()
    return re.sub(r"font-family: [^;\"]+", "font-family: sans-serif", svg[svg.index("<svg") :])
