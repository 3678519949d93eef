"""A table that is waiting for players."""

from collections.abc import Sequence

from cogs.screens.evening import tally_text
from cogs.screens.parts import Button, Display, Picture, Screen, lines, picture, rows, screen, to
from cogs.screens.seats import plain_names, plates, text_names
from cogs.screens.text import countdown, small
from engine.competition.contest import Contest
from engine.players.levels import Level
from engine.rules import SEATS, Rules
from engine.tables.choices import ServerSettings
from engine.tables.state import Kind, Setup
from engine.tables.views import TableView
from renderers import draw_lobby
from words import Translator
from words.cards import together
from words.coach import LEVELS
from words.options import (
    PACES,
    as_named,
    differences,
    length_text,
    look_back_text,
    option_text,
    rules_name,
)

Terms = Setup | ServerSettings | Contest


def table_title(_: Translator, view: TableView) -> str:
    return _("Table {n}", n=view.number)


def named_rules(view: TableView) -> Rules:
    """The rules to name a table by. What shared deals have to leave out is no house rule."""
    is_shared = view.shares_deals and view.setup.kind is not Kind.PRACTICE
    return as_named(view.setup.rules) if is_shared else view.setup.rules


def terms_text(_: Translator, terms: Terms, shares_deals: bool = False) -> str:
    """Everything that someone should know before they sit."""
    rules, pace = as_named(terms.rules) if shares_deals else terms.rules, terms.pace
    rounds = length_text(_, rules)
    is_timed = not (isinstance(terms, Contest) and terms.real_cards)
    return lines(
        f"{rules_name(_, rules)} · {rounds}" + f" · {_(PACES[pace])}" * is_timed,
        _("Partners: seats 1 and 3 against 2 and 4") if rules.partners else None,
        *(f"- {difference}" for difference in differences(_, rules)),
        f"- {_('Low bids are not redealt, so that every table has the same deals.')}"
        if rules != terms.rules
        else None,
        None if terms.look_back else f"- {look_back_text(_, False)}",
    )


def levels_text(_: Translator, view: TableView) -> str | None:
    empty = _empty_seats(view)
    if all(view.setup.levels[n] is Level.NORMAL for n in empty):
        return None
    return f"🤖 {_levels_at(_, view, empty)}"


def _empty_seats(view: TableView) -> list[int]:
    return [n for n in SEATS if not view.seats[n].sitter]


def _levels_at(_: Translator, view: TableView, seats: Sequence[int]) -> str:
    levels = view.setup.levels
    return " · ".join(f"{_('Seat {n}', n=n + 1)}: {_(LEVELS[levels[n]])}" for n in seats)


def changes_text(_: Translator, view: TableView) -> str:
    """Each term that there is to agree to, as it now stands."""
    setup, levels = view.setup, _("Computers' levels")
    told = {name: option_text(_, name, value) for name, value in setup.rules.options().items()}
    told["pace"] = f"{_('Pace')} · {_(PACES[setup.pace])}"
    told["look_back"] = look_back_text(_, setup.look_back)
    told["levels"] = f"{levels} · {_levels_at(_, view, _empty_seats(view) or SEATS)}"
    changed = (f"> **{text}**" for name, text in told.items() if name in view.changed)
    return lines(_("⚠️ The host has changed:"), *changed)


def agree_button(_: Translator, view: TableView) -> Button:
    return Button(_("Agree"), to("agree", view.id, view.changes), "success")


def _guests(_: Translator, view: TableView) -> str:
    kept = [it.held_for.id for it in view.seats if it.held_for and not it.sitter]
    return lines(
        _("Rematch: seats are kept for {names}.", names=mentions_text(_, kept)) if kept else None,
        _("Invite-only: the host chooses who may sit.") if view.setup.invite_only else None,
        _("Invited: {names}.", names=mentions_text(_, [it.id for it in view.invited]))
        if view.invited
        else None,
    )


def mentions_text(_: Translator, user_ids: Sequence[int | None]) -> str:
    return together(_, [f"<@{user_id}>" for user_id in user_ids if user_id])


def _fixture_screen(display: Display, view: TableView, seats: Picture | str) -> Screen:
    _ = display.words
    missing = [it.held_for.id for it in view.seats if it.held_for and not it.sitter]
    when = countdown(view.deadline) if view.deadline else "…"
    limit = (
        _("It starts without them {when}.", when=when)
        if view.setup.grace
        else _("Closes {when} if idle.", when=when)
    )
    if view.suspended:
        limit = _("⏸️ The organiser has paused the event.")
    return screen(
        terms_text(_, view.setup, view.shares_deals),
        lines(_("Waiting for {names}.", names=mentions_text(_, missing)), limit),
        seats,
        *rows(
            Button(_("Take my seat"), to("my_seat", view.id), "success"),
            Button(_("Rules"), to("rules", view.id)),
        ),
    )


def lobby_screen(display: Display, view: TableView) -> Screen:
    _ = display.words
    rules = view.setup.rules
    host = text_names(_, view)[view.host or 0]
    alt = lines(
        *(
            _("Seat {n}: {name}.", n=seat + 1, name=name or _("free"))
            for seat, name in enumerate(plain_names(_, view))
        )
    )
    seats = (
        Button(_("Seat {n}", n=n + 1), to("sit", view.id, n), "primary", bool(view.seats[n].sitter))
        for n in SEATS
    )
    doubters = [
        name for name, seat in zip(text_names(_, view), view.seats, strict=True) if not seat.agreed
    ]
    if view.setup.fixture:
        return _fixture_screen(
            display, view, picture(display, alt, draw_lobby, plates(_, view), rules, None)
        )
    return screen(
        lines(
            f"### {_('Call Break')} · {table_title(_, view)}",
            terms_text(_, view.setup, view.shares_deals),
        ),
        lines(
            levels_text(_, view),
            tally_text(_, view),
            _guests(_, view),
            changes_text(_, view) if doubters else None,
            _("Still to agree: {names}.", names=together(_, doubters)) if doubters else None,
            _("Take a seat. {host} starts the match, and computers fill empty seats.", host=host),
            small(_("Closes {when} if idle.", when=countdown(view.deadline)))
            if view.deadline
            else None,
        ),
        picture(display, alt, draw_lobby, plates(_, view), rules, view.host),
        *rows(*seats),
        *rows(
            Button(_("Invite"), to("invite_whom", view.id)),
            None
            if view.setup.by_token or view.setup.invite_only
            else Button(_("Call players"), to("call", view.id)),
            Button(_("Preferences"), to("preferences")) if view.setup.by_token else None,
            agree_button(_, view) if doubters else None,
        ),
        *rows(
            Button(_("Start"), to("start", view.id), "success"),
            Button(_("Stand up"), to("stand", view.id)),
            Button(_("Rules"), to("rules", view.id)),
            Button(_("Options"), to("options", view.id)),
        ),
    )


def thread_name(display: Display, host: str) -> str:
    return f"{display.words('Call Break')} · {host}"


def no_thread_screen(display: Display) -> Screen:
    return screen(display.words("Discord is limiting new threads, so the game is in this channel."))


def in_thread_screen(display: Display, view: TableView) -> Screen:
    _ = display.words
    return screen(_("A table is open in {thread}.", thread=f"<#{view.setup.channel_id}>"))
