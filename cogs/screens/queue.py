"""Waiting for a public table."""

from cogs.screens.parts import Button, Display, Screen, lines, rows, screen, to
from cogs.screens.text import countdown, name_text, small
from engine.competition.matchmaking import COMPUTERS_AFTER, Ticket
from engine.tables.state import Person
from words.cards import together
from words.options import PRESET_NAMES

_NAMED = 8


def queue_screen(display: Display, mine: Ticket, waiting: list[Person], now: float) -> Screen:
    _ = display.words
    names = [name_text(person.name) or _("Anonymous") for person in waiting[:_NAMED]]
    offer_at = mine.since + COMPUTERS_AFTER
    return screen(
        lines(
            f"### {_('Finding a partners table…') if mine.partners else _('Finding a table…')}",
            _(PRESET_NAMES[mine.preset]),
            _("Waiting ({n} of 4): {names}.", n=min(len(waiting), 4), names=together(_, names)),
            _("Computers can fill the empty seats now.")
            if now >= offer_at
            else _("Computers can fill the empty seats {when}.", when=countdown(offer_at)),
            small(
                _(
                    "You leave the queue {when}, unless you tap Keep waiting.",
                    when=countdown(mine.until),
                )
            ),
        ),
        *rows(
            Button(
                _("Play with computers"),
                to("queue_fill"),
                "success" if now >= offer_at else "secondary",
            ),
            Button(_("Tell the channel"), to("queue_tell")),
        ),
        *rows(
            Button(_("Keep waiting"), to("queue_stay", int(mine.partners), mine.preset)),
            Button(_("Cancel"), to("queue_cancel"), "danger"),
        ),
    )


def out_of_queue_screen(display: Display, table_id: int | None) -> Screen:
    _ = display.words
    if table_id is None:
        return screen(_("You are no longer in the queue. Join again with /quickplay."))
    hand = Button(_("My hand"), to("hand", table_id), "primary")
    return screen(_("You have a seat at table {n}.", n=table_id), *rows(hand))
