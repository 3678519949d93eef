"""Messages that call people to a table, and what their sender is told."""

from collections.abc import Sequence

from cogs.screens.lobby import mentions_text, table_title, terms_text
from cogs.screens.parts import Button, Display, Menu, Screen, lines, rows, screen, to
from cogs.screens.text import countdown, name_text, small
from engine.app.tables.invitations import MOST_AT_ONCE, Invitation, Notified
from engine.competition.matchmaking import Ticket
from engine.tables.views import TableView
from words import N_, Translator
from words.options import PRESET_NAMES


def whom_screen(display: Display, view: TableView) -> Screen:
    _ = display.words
    return screen(Menu(to("invite_now", view.id), _("Invite people"), (), "users", 1, MOST_AT_ONCE))


def _about(_: Translator, view: TableView) -> str:
    return f"{table_title(_, view)} · {terms_text(_, view.setup)}"


def invitation_screen(display: Display, sender: str, invitation: Invitation) -> Screen:
    _, view, ids = display.words, invitation.view, invitation.sent.notified
    return screen(
        lines(_("{name} invites you to play Call Break.", name=name_text(sender)), _about(_, view)),
        # Last, since a locked phone shows only the start.
        mentions_text(_, ids),
        *rows(_join_button(_, view), Button(_("Never invite me"), to("no_invitations"))),
        mentions=ids,
    )


def invited_text(display: Display, invitation: Invitation) -> str:
    """For the sender."""
    _ = display.words
    return notified_text(_, invitation.sent) or _("They are at the table already.")


def notified_text(_: Translator, sent: Notified) -> str:
    notified, spared, over_limit, more_at, unreached = sent
    told = (
        (notified, N_("Notified: {names}.")),
        (spared, N_("Not notified: {names}. They were called lately, or have invitations off.")),
        (over_limit, N_("Not notified: {names}. You have invited many, and can again {when}.")),
        (unreached.outside, N_("Not notified: {names}. They cannot see this channel.")),
        (unreached.bots, N_("Not invited: {names}. Bots cannot play.")),
    )
    when = countdown(more_at or 0)
    said = (_(phrase, names=mentions_text(_, ids), when=when) for ids, phrase in told if ids)
    return lines(*said)


def invited_screen(display: Display, invitation: Invitation) -> Screen:
    return screen(invited_text(display, invitation))


def reminder_screen(display: Display, view: TableView, user_ids: Sequence[int]) -> Screen:
    _ = display.words
    return screen(
        lines(_("A rematch is waiting for you."), table_title(_, view)),
        mentions_text(_, user_ids),
        *rows(_join_button(_, view), Button(_("Never invite me"), to("no_invitations"))),
        mentions=user_ids,
    )


def call_screen(display: Display, sender: str, view: TableView, role: int) -> Screen:
    _ = display.words
    wanted = _.plural(
        "{name} has a table with {n} free seat.",
        "{name} has a table with {n} free seats.",
        len(view.free_seats),
        name=name_text(sender),
    )
    return screen(
        lines(f"<@&{role}> {wanted}", _about(_, view)),
        *rows(_join_button(_, view), Button(_("Calls on or off"), to("players_role"))),
    )._replace(role=role)


def queued_screen(display: Display, ticket: Ticket) -> Screen:
    _ = display.words
    kind = [_(PRESET_NAMES[ticket.preset]), *[_("Partners")] * ticket.partners]
    return screen(
        lines(
            _("{name} is waiting for a public table.", name=name_text(ticket.person.name)),
            small(" · ".join(kind)),
        ),
        *rows(Button(_("Join"), to("queue_join", int(ticket.partners), ticket.preset), "success")),
    )


def no_invitations_screen(display: Display) -> Screen:
    _ = display.words
    return screen(
        _("Invitations will no longer notify you."),
        *rows(Button(_("Preferences"), to("preferences"))),
    )


def _join_button(_: Translator, view: TableView) -> Button:
    return Button(_("Take a seat"), to("join", view.id), "success")
