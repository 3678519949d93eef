"""The questions before a void or a correction, which say what it will change."""

from collections.abc import Sequence

from cogs.screens.champions import trophy_name
from cogs.screens.contest import contest_title
from cogs.screens.parts import Button, Display, Screen, lines, rows, screen, to
from cogs.screens.seats import text_names
from cogs.screens.text import countdown, name_text
from engine.app.tables.verdicts import VoidEffects
from engine.competition.contest import Contest
from engine.competition.corrections import Unconfirmed
from engine.competition.trophies import Handover, Winner
from engine.tables.state import Kind
from engine.tables.views import TableView
from words import Translator
from words.cards import together
from words.contests import fixture_name

_WINNERS_NAMED, _TABLES_NAMED = 4, 40


def void_screen(display: Display, view: TableView, effects: VoidEffects) -> Screen:
    _, contest = display.words, effects.contest
    people = [name for name, it in zip(text_names(_, view), view.seats, strict=True) if it.owner]
    changes = [
        _("It leaves that day's ranking and their streak. They get no second try.")
        if view.setup.kind is Kind.DAILY
        else _("It leaves the leaderboards and their profiles."),
        _("Ratings are worked out again without it.") if effects.is_rated else None,
        _("It leaves the evening's tally.") if effects.in_tally else None,
        contest and _("It leaves the standings of {event}.", event=contest_title(contest)),
        *(_handover_text(_, it) for it in effects.handovers),
        _("The champion's role moves with that trophy.") if effects.moves_role else None,
    ]
    return screen(
        lines(
            _(
                "Void the match of {names}, which opened {when}? This cannot be undone.",
                names=together(_, people),
                when=countdown(view.opened_at),
            ),
            *(f"- {it}" for it in changes if it),
        ),
        reopened_text(_, contest, effects.reopening.tables) if contest else None,
        *rows(Button(_("Void it"), to("void", view.id, effects.reopening.mark), "danger")),
    )


def reopening_screen(display: Display, question: Unconfirmed, *action: object) -> Screen:
    """`action` makes the change. The mark of the tables is added to it."""
    _, contest, reopening = display.words, question.contest, question.reopening
    return screen(
        lines(contest_title(contest), _("That changes who went on. Nothing has been changed yet.")),
        reopened_text(_, contest, reopening.tables),
        *rows(
            Button(
                _("Correct it, and reopen them"),
                to(str(action[0]), *action[1:], reopening.mark),
                "danger",
            )
        ),
    )


def reopened_text(_: Translator, contest: Contest, tables: Sequence[tuple[int, int]]) -> str | None:
    if not tables:
        return None
    more = len(tables) - _TABLES_NAMED
    return lines(
        _("These tables lose their results in the event, and are played again:"),
        *(f"- {fixture_name(_, contest, *it)}" for it in tables[:_TABLES_NAMED]),
        f"- {_('{n} more', n=more)}" if more > 0 else None,
    )


def _handover_text(_: Translator, handover: Handover) -> str:
    def names(winners: Sequence[Winner]) -> str:
        return together(_, [name_text(it.name) for it in winners[:_WINNERS_NAMED]]) or _("nobody")

    return _(
        "{trophy}: the trophy goes from {before} to {after}.",
        trophy=trophy_name(_, handover.trophy),
        before=names(handover.before),
        after=names(handover.after),
    )
