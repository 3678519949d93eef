"""How a match ended: the podium, the ratings, the moment that decided it, and the evening."""

from cogs.screens.evening import tally_title
from cogs.screens.lobby import named_rules, table_title
from cogs.screens.parts import Display, Picture, lines, picture
from cogs.screens.seats import plates, tally_names
from engine.rules import SEATS, is_made, points_text, pooled, totals_of
from engine.rules.scoring import leaders
from engine.tables.verdict import Finish
from engine.tables.views import TableView
from renderers import Finisher, Plates, Podium, Step, draw_podium
from words import Translator
from words.cards import together
from words.length import Shorten, clip, with_names_to_fit
from words.options import rules_name

# So that two pairs' names leave the picture room for the rest of a sentence.
_NAME_IN_SENTENCE = 16


def podium_picture(display: Display, view: TableView) -> Picture | str | None:
    """None for a table that closed before a round was scored."""
    _, game = display.words, view.game
    if not (view.verdict and game.sheet):
        return None
    shown = plates(_, view)
    names = [plate.name for plate in shown]
    rounds = _.plural("{n} round", "{n} rounds", len(game.sheet))
    played = max((it.matches for it in view.tally), default=0)
    tally = tuple(
        (tally_names(_, view)[at], it.wins, points_text(it.points))
        for at, it in enumerate(view.tally if view.setup.rematch_of and played > 1 else ())
    )
    which = _("Undo used") if view.undone else table_title(_, view)
    podium = Podium(
        _title(_, view, [_brief(name) for name in names]),
        f"{which} · {rules_name(_, named_rules(view))} · {rounds}",
        _steps(_, view, view.verdict),
        deciding_moment(_, view, [_brief(name) for name in names]),
        tally_title(_, played) if tally else "",
        tally,
    )

    def tell(shorten: Shorten) -> str:
        evening = (f"{shorten(name)} 🏆{wins} ({points})" for name, wins, points in tally)
        return lines(
            *(_step_text(_, step, shown, shorten) for step in podium.steps),
            deciding_moment(_, view, list(map(shorten, names))),
            podium.evening,
            " · ".join(evening),
        )

    alt = with_names_to_fit(tell, display.description_limit)
    return picture(display, alt, draw_podium, podium, shown)


def _brief(name: str) -> str:
    """It is not broken across lines."""
    return clip(name, _NAME_IN_SENTENCE).replace(" ", "\u00a0")


def _title(_: Translator, view: TableView, names: list[str]) -> str:
    winners = view.game.winners
    if view.voided:
        return _("Match voided")
    if view.ending and not winners:
        return _("Match ended early")
    # A computer that comes first in an event has won nothing.
    if not winners or (view.setup.fixture and not any(view.seats[it].owner for it in winners)):
        return _("Final score")
    if len(winners) == 1:
        return _("{name} wins!", name=names[winners[0]])
    if view.setup.rules.partners and len({seat % 2 for seat in winners}) == 1:
        return _("{names} win!", names=together(_, [names[seat] for seat in winners]))
    return _("A shared win!")


def _steps(_: Translator, view: TableView, verdict: tuple[Finish, ...]) -> tuple[Step, ...]:
    """Partners share a step, unless the verdict parts them."""
    sides = 2 if view.setup.rules.partners else 4
    ratings = {it.seat: (it.rating, it.change) for it in view.ratings}
    together_on: dict[tuple[int | None, int, bool, int], list[Finisher]] = {}
    for seat, finish in enumerate(verdict):
        counts = not view.voided and (finish.counts or view.seats[seat].owner is None)
        note = _("Replaced") if finish.removed else _("Left") if finish.left else ""
        key = (finish.place if counts else None, finish.points, finish.won, seat % sides)
        finisher = Finisher(seat, note, *ratings.get(seat, (None, 0)))
        together_on.setdefault(key, []).append(finisher)
    order = sorted(together_on, key=lambda it: (it[0] or len(SEATS) + 1, not it[2], -it[1]))
    return tuple(Step(tuple(together_on[it]), points_text(it[1]), it[0], it[2]) for it in order)


def _step_text(_: Translator, step: Step, shown: Plates, shorten: Shorten) -> str:
    def named(finisher: Finisher) -> str:
        facts = [finisher.note] * bool(finisher.note)
        if finisher.rating is not None:
            facts.append(f"{_('Rating')} {finisher.rating}, {finisher.change:+}")
        plate = shown[finisher.seat]
        name = shorten(plate.name) + " 🤖" * (plate.kind == "computer")
        return f"{name} ({', '.join(facts)})" if facts else name

    place = f"{step.place}. " if step.place else ""
    return f"{place}{together(_, list(map(named, step.finishers)))}: {step.points}"


def deciding_moment(_: Translator, view: TableView, names: list[str]) -> str:
    """Told only where the sheet alone decided the match, and nobody else gets its deals."""
    game, verdict = view.game, view.verdict or ()
    sheet, rules, winners = game.sheet, game.rules, game.winners
    sides = 2 if rules.partners else 4
    if view.shares_deals or view.corrected or view.ending or winners != leaders(game.totals):
        return ""
    if len({seat % sides for seat in winners}) != 1:
        return ""

    def side_name(seat: int) -> str:
        return together(_, names[seat % sides :: sides])

    def played_it(seat: int, number: int) -> bool:
        """Nobody is praised or blamed for a bid that was played for them."""
        return all(
            number in verdict[it].own_rounds
            if view.seats[it].owner
            else view.seats[it].sitter is None
            for it in SEATS[seat % sides :: sides]
        )

    ahead = [leaders(totals_of(sheet[: at + 1])) for at in range(len(sheet))]
    at = 1 + max((at for at, seats in enumerate(ahead) if seats != winners), default=-1)
    if at == 0 and len(sheet) > 1:
        return _("{name} led from the first round to the last.", name=side_name(winners[0]))
    bids, won = (
        [pooled(it, seat, rules) for seat in SEATS] for it in (sheet[at].bids, sheet[at].won)
    )
    made = [is_made(*it, rules) for it in zip(bids, won, strict=True)]
    first = winners[0]
    facts = {"name": side_name(first), "n": at + 1}
    for rival in ahead[at - 1] if at else ():
        if rival not in winners and not made[rival] and played_it(rival, at):
            return _(
                "{name} took the lead for good in round {n}, when {rival} missed a bid of {bid}.",
                rival=side_name(rival),
                bid=bids[rival],
                **facts,
            )
    if not (made[first] and played_it(first, at)):
        return _("{name} took the lead for good in round {n}.", **facts) if at else ""
    if at == 0:
        return _("{name} won it by making a bid of {bid}.", name=facts["name"], bid=bids[first])
    return _(
        "{name} took the lead for good in round {n}, by making a bid of {bid}.",
        bid=bids[first],
        **facts,
    )
