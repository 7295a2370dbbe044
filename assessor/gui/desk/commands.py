"""What the keys for moving and reading do. `keys.COMMANDS` gives each name its keys."""

from collections.abc import Callable
from functools import partial

from assessor.gui.desk.columns import DeskColumns
from assessor.gui.viewer.card import Mode
from assessor.judging.route import Route

_ZOOM_STEP, _LITTLE_SCROLL = 1.1, 0.12


def moving_and_reading(route: Route, columns: DeskColumns) -> dict[str, Callable[[], object]]:
    panes, side = columns.panes, columns.side
    return {
        "next": partial(route.step, 1),
        "previous": partial(route.step, -1),
        "select_next": partial(columns.list.extend_selection, 1),
        "select_previous": partial(columns.list.extend_selection, -1),
        "next_open": route.go_on,
        "next_topic": partial(route.step_topic, 1),
        "previous_topic": partial(route.step_topic, -1),
        "filter": columns.list.next_filter,
        "review": columns.review,
        "side": side.next_tab,
        "next_link": partial(side.step, 1),
        "previous_link": partial(side.step, -1),
        "go_up": lambda: columns.pane.go_up(),
        "back": partial(panes.preview.go, -1),
        "forward": partial(panes.preview.go, 1),
        "page_down": partial(columns.turn, 1),
        "page_up": partial(columns.turn, -1),
        "down": partial(columns.turn, _LITTLE_SCROLL),
        "up": partial(columns.turn, -_LITTLE_SCROLL),
        "next_hit": lambda: columns.pane.jump(1),
        "previous_hit": lambda: columns.pane.jump(-1),
        "next_difference": panes.comparison.next_difference,
        "find": lambda: columns.pane.find_text(),
        "words": side.edit_words,
        "untouched": lambda: columns.pane.toggle_mode(Mode.UNTOUCHED),
        "text": lambda: columns.pane.toggle_mode(Mode.TEXT),
        "source": lambda: columns.pane.toggle_mode(Mode.SOURCE),
        "encoding": lambda: columns.pane.next_encoding(),
        "zoom_in": partial(panes.zoom, _ZOOM_STEP),
        "zoom_out": partial(panes.zoom, 1 / _ZOOM_STEP),
        "zoom_reset": partial(panes.zoom, None),
    }
