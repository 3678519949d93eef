"""Finding a table to watch, and a spectator's own copy of it."""

from cogs.screens.lobby import table_title
from cogs.screens.parts import Button, Choice, Display, Menu, Screen, lines, screen, to
from cogs.screens.seats import plain_names
from cogs.screens.table import table_screen
from cogs.screens.text import escape
from engine.tables.state import Kind
from engine.tables.views import TableView

_LISTED = 25
_SHOWN = 5


def watchable_screen(display: Display, views: list[TableView]) -> Screen:
    _ = display.words
    tables = tuple(
        Choice(
            f"{'🌐 ' * (view.setup.kind is Kind.PUBLIC)}{table_title(_, view)}: "
            + ", ".join(plain_names(_, view)),
            str(view.id),
        )
        for view in views[:_LISTED]
    )
    return screen(
        _.plural("{n} table is being played.", "{n} tables are being played.", len(views)),
        lines(*(escape(table.label) for table in tables[:_SHOWN])),
        Menu(to("watch_privately"), _("Watch privately"), tables),
        Menu(to("watch_here"), _("Show in this channel"), tables),
    )


def spectator_screen(display: Display, view: TableView, *, private: bool) -> Screen:
    _ = display.words
    refresh = [Button(_("Refresh"), to("rewatch", view.id))] if private else []
    return table_screen(
        display, view, [*refresh, Button(_("Stop watching"), to("unwatch", view.id))]
    )


def stopped_watching_screen(display: Display) -> Screen:
    return screen(display.words("You have stopped watching."))
