"""The questions before a void or a correction, which say what it will change."""

from collections.abc import Sequence

from cogs.screens.champions import trophy_name
from cogs.screens.contest import contest_title
from cogs.screens.parts import Button, Display, Screen, lines, rows, screen, to
from cogs.screens.seats import text_names
from cogs.screens.text import countdown, escape, name_text
from engine.app.tables.verdicts import VoidEffects
from engine.competition.contest import Contest
from engine.competition.corrections import Recount, Unconfirmed
from engine.competition.standings import Line
from engine.competition.trophies import Handover, Winner
from engine.rules import points_text
from engine.tables.state import Kind
from engine.tables.views import TableView
from words import Translator
from words.cards import together
from words.contests import FORMAT_WORDS, entrant_name, fixture_name

_WINNERS_NAMED, _TABLES_NAMED, _LINES_SHOWN = 4, 12, 8


def void_screen(display: Display, view: TableView, effects: VoidEffects) -> Screen:
    _, contest = display.words, effects.contest
    tables, extra_only, recount = effects.reopening
    people = [name for name, it in zip(text_names(_, view), view.seats, strict=True) if it.owner]
    changes = [
        _(
            "It is taken off the day's and the week's rankings, and their streak. They get no"
            " second try."
        )
        if view.setup.kind is Kind.DAILY
        else _("It is taken off its challenge and head-to-head records. They get no second try.")
        if view.setup.kind is Kind.CHALLENGE
        else _("It is taken off the leaderboards and their profiles."),
        _("Its steps are taken off their ladder.") if view.setup.kind is Kind.LADDER else None,
        _("Ratings are worked out again without it.") if effects.is_rated else None,
        _("It is taken off the evening's tally.") if effects.in_tally else None,
        contest and _("It is taken off the standings of {event}.", event=contest_title(contest)),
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
        reopened_text(_, contest, tables, extra_only) if contest else None,
        _recount_text(_, contest, recount, _LINES_SHOWN // 2) if contest and recount else None,
        *rows(Button(_("Void it"), to("void", view.id, effects.reopening.mark), "danger")),
    )


def reopening_screen(display: Display, question: Unconfirmed, *action: object) -> Screen:
    """`action` makes the change. The mark of the tables is added to it."""
    _, contest, reopening = display.words, question.contest, question.reopening
    tables, extra_only, recount = reopening
    reopens = tables != extra_only
    return screen(
        lines(
            contest_title(contest),
            _("That changes who went on. Nothing has been changed yet.")
            if reopens
            else _("Nothing has been changed yet."),
        ),
        reopened_text(_, contest, tables, extra_only),
        _("The event has no winner until it is finished again.")
        if reopens and contest.finished_at
        else None,
        lines(_recount_text(_, contest, recount, _LINES_SHOWN), _winners_text(_, contest, recount))
        if recount
        else None,
        *rows(
            Button(
                _("Correct it, and reopen them") if reopens else _("Correct it"),
                to(str(action[0]), *action[1:], reopening.mark),
                "danger",
            )
        ),
    )


def reopened_text(
    _: Translator,
    contest: Contest,
    tables: Sequence[tuple[int, int]],
    extra_only: Sequence[tuple[int, int]],
) -> str | None:
    whole = [fixture_name(_, contest, *it) for it in tables if it not in extra_only]
    extra = [fixture_name(_, contest, *it) for it in extra_only]
    again = _("These tables lose their results in the event, and are played again:")
    tie = _(
        "These tables keep their results, and lose only an extra round. Any tie that is left is"
        " played off again:"
    )
    parts = _listed(_, tie, extra, _TABLES_NAMED), _listed(_, again, whole, _TABLES_NAMED)
    return "\n\n".join(filter(None, parts)) or None


def _listed(_: Translator, heading: str, items: Sequence[str], most: int) -> str | None:
    more = [_("{n} more", n=len(items) - most)] if len(items) > most else []
    return lines(heading, *(f"- {it}" for it in [*items[:most], *more])) if items else None


def _recount_text(_: Translator, contest: Contest, recount: Recount, most: int) -> str:
    own_score = FORMAT_WORDS[contest.format].score

    def moved(old: Line, new: Line) -> str:
        figures = [(_("Place"), str(old.place), str(new.place))]
        if own_score:
            figures.append((_(own_score), points_text(old.score), points_text(new.score)))
        figures.append((_("Points"), points_text(old.points), points_text(new.points)))
        return " · ".join(f"{what} {was} → {now}" for what, was, now in figures if was != now)

    changes = [
        f"{name_text(entrant_name(_, contest, old.entrant))}: {text}"
        for old, new in recount.lines
        if (text := moved(old, new))
    ]
    heading = _(
        "An earlier version of the bot counted this event. It will be counted again by today's"
        " rules:"
    )
    return _listed(_, heading, changes, most // (1 + contest.pairs)) or heading


def _winners_text(_: Translator, contest: Contest, recount: Recount) -> str | None:
    before, after = (
        together(_, [name_text(entrant_name(_, contest, it)) for it in won[:_WINNERS_NAMED]])
        or _("nobody")
        for won in recount.winners
    )
    if set(recount.winners[0]) == set(recount.winners[1]):
        return None
    return "- " + _(
        "{trophy}: the trophy goes from {before} to {after}.",
        trophy=escape(contest.name),
        before=before,
        after=after,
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
