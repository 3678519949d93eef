"""How an organiser names entrants: the form for guests, and the list to pick someone from."""

from collections import Counter

from cogs.screens.contest import contest_title
from cogs.screens.notices import some_names
from cogs.screens.parts import Choice, Display, Field, Form, Screen, lines, screen, to
from cogs.screens.text import NAME_LIMIT
from engine.competition.contest import Contest
from engine.competition.players import Guest, Member
from engine.competition.positions import next_slot
from words.contests import entrant_name, fixture_name
from words.length import clip

GUEST_MARK = "guest:"
"""Tells a picked guest from a member who has the same name."""
_FORM_LIMIT, _MOST_CHOICES, _LABEL_LIMIT = 4000, 25, 100


def guests_form(display: Display, contest: Contest) -> Form:
    _ = display.words
    label = _("One pair on each line: Ram & Sita") if contest.pairs else _("One name on each line")
    hint = _("Up to {n} characters a name, and {most} in all.", n=NAME_LIMIT, most=_FORM_LIMIT)
    box = Field("names", label, hint, required=True, limit=_FORM_LIMIT, takes_lines=True)
    return Form(to("event_add", contest.id), _("Add guests"), (box,))


def added_screen(display: Display, contest: Contest, count: int) -> Screen:
    """The newest `count` entrants, so that the organiser sees how the names were read."""
    _, total = display.words, len(contest.entrants)
    names = some_names(_, contest, range(total - count, total))
    return screen(lines(contest_title(contest), _("Added ({n}): {names}.", n=count, names=names)))


def entrant_choices(display: Display, contest: Contest, text: str) -> list[Choice]:
    """Those still in whose names hold `text`. Namesakes are told apart by entry and by table."""
    _, wanted = display.words, text.strip().removeprefix("@").casefold()
    people = [(n, one) for n, it in enumerate(contest.entrants) for one in it.members]
    namesakes = Counter(one.name.casefold() for _n, one in people)
    found = [
        (number, one)
        for number, one in people
        if isinstance(one, Member | Guest)
        and wanted in one.name.casefold()
        and (not contest.entrants[number].withdrawn or contest.entrants[number].asked)
    ]
    found.sort(key=lambda it: not it[1].name.casefold().startswith(wanted))

    def choice(number: int, one: Member | Guest) -> Choice:
        parts = [one.name]
        if namesakes[one.name.casefold()] > 1:
            parts.append(_("entrant {n}", n=number + 1))
        if slot := next_slot(contest, number):
            parts.append(fixture_name(_, contest, slot.stage, slot.fixture))
        if contest.pairs:
            parts.append(entrant_name(_, contest, number))
        value = f"<@{one.id}>" if one.id else GUEST_MARK + one.name
        return Choice(clip(" · ".join(parts), _LABEL_LIMIT), value)

    return [choice(*it) for it in found[:_MOST_CHOICES]]
