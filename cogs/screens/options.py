"""The host's private panel for a table in its lobby: house rules, pace and invitations."""

from cogs.screens.lobby import levels_text, table_title, terms_text
from cogs.screens.parts import Button, Choice, Display, Menu, Screen, lines, rows, screen, to
from cogs.screens.rules_editor import editor_menus
from cogs.screens.seats import plain_names
from engine.app.tables.invitations import MOST_AT_ONCE
from engine.rules import SEATS
from engine.tables.views import TableView
from words.coach import LEVELS


def options_screen(
    display: Display, view: TableView, option: str | None = None, note: str = ""
) -> Screen:
    _, setup = display.words, view.setup
    guests = tuple(
        Choice(name, str(seat))
        for seat, name in enumerate(plain_names(_, view))
        if view.seats[seat].sitter and seat != view.host
    )
    door = _("Let anyone sit") if setup.invite_only else _("Make it invite-only")
    return screen(
        lines(f"### {table_title(_, view)}", terms_text(_, setup)),
        levels_text(_, view),
        *editor_menus(_, setup, option, "option", view.id),
        Menu(to("invite", view.id), _("Invite people"), picks="users", most=MOST_AT_ONCE),
        note,
        Menu(to("level", view.id), _("Computers' levels"), _levels(display, view)),
        Menu(to("remove", view.id), _("Remove someone"), guests) if guests else None,
        *rows(Button(door, to("door", view.id, int(not setup.invite_only)))),
    )


def _levels(display: Display, view: TableView) -> tuple[Choice, ...]:
    _ = display.words
    seats = {"all": _("All seats")} | {
        str(n): _("Seat {n}", n=n + 1) for n in SEATS if not view.seats[n].sitter
    }
    return tuple(
        Choice(f"{where}: {_(name)}", f"{seat}-{level}")
        for seat, where in seats.items()
        for level, name in LEVELS.items()
    )
