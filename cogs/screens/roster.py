"""How an organiser names entrants: the form for guests, and the list to pick someone from."""

import re
from collections import Counter
from difflib import get_close_matches

from cogs.screens.contest import contest_title
from cogs.screens.notices import some_names
from cogs.screens.parts import Choice, Display, Field, Form, Screen, lines, screen, to
from cogs.screens.text import NAME_LIMIT
from engine.competition.contest import Contest
from engine.competition.players import Guest, Member
from engine.competition.positions import next_slot
from engine.names import name_key
from words.contests import fixture_name, given_name, member_name
from words.length import clip

GUEST_MARK = "guest:"
"""Tells a picked guest from a member who has the same name."""
_FORM_LIMIT, _MOST_CHOICES, _LABEL_LIMIT = 4000, 25, 100


def guests_form(display: Display, contest: Contest, text: str = "") -> Form:
    _ = display.words
    label = _("One pair on each line: Ram & Sita") if contest.pairs else _("One name on each line")
    hint = _("Up to {n} characters a name, and {most} in all.", n=NAME_LIMIT, most=_FORM_LIMIT)
    box = Field(
        "names", label, hint, text[:_FORM_LIMIT], required=True, limit=_FORM_LIMIT, takes_lines=True
    )
    return Form(to("event_add", contest.id), _("Add guests"), (box,))


def added_screen(display: Display, contest: Contest, count: int) -> Screen:
    """The newest `count` entrants, so that the organiser sees how the names were read."""
    _, total = display.words, len(contest.entrants)
    names = some_names(_, contest, range(total - count, total))
    return screen(lines(contest_title(contest), _("Added ({n}): {names}.", n=count, names=names)))


def entrant_choices(display: Display, contest: Contest, text: str) -> list[Choice]:
    """Those still in whose names hold `text`, or else whose names are like it.

    Namesakes are told apart by entry and by table.
    """
    _, wanted = display.words, name_key(text).removeprefix("@")
    people = [(n, one) for n, it in enumerate(contest.entrants) for one in it.members]
    namesakes = Counter(name_key(one.name) for _n, one in people)
    still_in = [
        (number, one)
        for number, one in people
        if isinstance(one, Member | Guest)
        and (not contest.entrants[number].withdrawn or contest.entrants[number].asked)
    ]
    found = [it for it in still_in if wanted in name_key(it[1].name)]
    found.sort(key=lambda it: not name_key(it[1].name).startswith(wanted))
    if not found:
        # `#2 Ram` is how a list shows a namesake, and `Ram · Table 1` how this one does.
        like = get_close_matches(re.sub(r"^#\d+ | · .*", "", wanted), namesakes, cutoff=0.7)
        found = [it for key in like for it in still_in if name_key(it[1].name) == key]

    def choice(number: int, one: Member | Guest) -> Choice:
        parts = [member_name(_, one)]
        if namesakes[name_key(one.name)] > 1:
            parts.append(_("entrant {n}", n=number + 1))
        if slot := next_slot(contest, number):
            parts.append(fixture_name(_, contest, slot.stage, slot.fixture))
        if contest.pairs:
            parts.append(given_name(_, contest.entrants[number].members))
        value = f"<@{one.id}>" if one.id else GUEST_MARK + one.name
        return Choice(clip(" · ".join(parts), _LABEL_LIMIT), value)

    return [choice(*it) for it in found[:_MOST_CHOICES]]
