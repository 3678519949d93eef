"""A challenge's result, which is also the ending of a try."""

from functools import partial

from cogs.screens.lobby import mentions_text
from cogs.screens.onward import home_button
from cogs.screens.parts import (
    Button,
    Choice,
    Display,
    Menu,
    Picture,
    Screen,
    lines,
    picture,
    rows,
    screen,
    to,
)
from cogs.screens.text import countdown, name_text, small
from engine.competition.challenge import SEAT, Attempt, Comparison, HeadToHead, Parting, partings
from engine.rules import Card, points_text, pooled
from renderers import Contender, Plate, draw_side_by_side
from renderers.clipping import at_a_seat
from renderers.side_by_side import MOST_COLUMNS
from words import Translator
from words.cards import label, spoken, together
from words.length import Shorten, clip, with_names_to_fit
from words.namesakes import told_apart

# So that two buttons with a name each fit across a phone.
_NAME_ON_BUTTON = 12


def result_screen(display: Display, result: Comparison, round_index: int | None = None) -> Screen:
    """It shows where the play first parted, in the match or in the round that is asked for."""
    result = _namesakes_told_apart(result)
    _, code, pair = display.words, result.terms.code, result.pair
    parted = partings(*pair) if len(pair) == 2 else []
    parting = next((it for it in parted if it.round_index == round_index), next(iter(parted), None))
    replays = (_replay_button(_, result, it, parting) for it in pair if it.rounds)
    own, others = result.own, [it for it in result.ranked if it not in pair[:1]]
    rivals = tuple(Choice(_ranked_text(_, result, it, it.name), str(it.table_id)) for it in others)
    rounds = tuple(Choice(_place_text(_, it), str(it.round_index)) for it in parted)
    return screen(
        lines(f"### {_headline(_, result)}", _why_no_try(_, result), _awaited_text(_, result)),
        _picture(display, result, parting) if pair else None,
        lines(
            _parting_text(display, pair, parting) if len(pair) == 2 else None,
            head_to_head_text(_, pair[-1].name, result.record) if pair else None,
            *map(small, _footnotes(_, result)),
        ),
        *rows(*replays),
        Menu(to("challenge_round", code, pair[1].table_id), _("Where else the play parted"), rounds)
        if len(rounds) > 1
        else None,
        Menu(to("challenge_rival", code), _("Compare with someone else"), rivals)
        if len(rivals) > 1
        else None,
        *rows(
            Button(_("Rematch"), to("challenge_again", code), "success")
            if own and any(it is not own for it in result.ranked)
            else None,
            Button(_("Review"), to("review", own.table_id)) if own and own.sheet else None,
            home_button(_),
        ),
    )


def _namesakes_told_apart(result: Comparison) -> Comparison:
    """Each has the number of their line in the ranking."""
    tries = {it.table_id: it for it in (*result.ranked, *result.voided, *result.pair)}
    names = [it.name for it in tries.values()]
    shown = told_apart(names, at_a_seat, partial(clip, limit=_NAME_ON_BUTTON))
    named = {key: tries[key]._replace(name=name) for key, name in zip(tries, shown, strict=True)}
    ranked, voided, pair = (
        tuple(named[it.table_id] for it in each)
        for each in (result.ranked, result.voided, result.pair)
    )
    return result._replace(ranked=ranked, voided=voided, pair=pair)


def head_to_head_text(_: Translator, name: str, record: HeadToHead) -> str | None:
    """The reader's record against the person with that name."""
    if not any(record):
        return None
    return _(
        "⚔️ Your challenges with {name}: won {won}, lost {lost}, drawn {drawn}.",
        name=name_text(name),
        **record._asdict(),
    )


def _leaders(result: Comparison) -> list[Attempt]:
    """Nobody leads a field of one."""
    best = [it for it in result.ranked if it.finished and result.place_of(it) == 1]
    return best if len(result.ranked) > 1 else []


def _headline(_: Translator, result: Comparison) -> str:
    leaders, own = _leaders(result), result.own
    if not leaders:
        if own and own.finished and not own.voided:
            return _("You scored {points}", points=points_text(own.points))
        return _("Challenge")
    if len(leaders) > 1:
        return _("🤝 Level on {points}", points=points_text(leaders[0].points))
    name, is_own = name_text(leaders[0].name), leaders[0].user_id == result.reader
    if result.awaited or (result.is_open and result.terms.for_anyone):
        return _("⚔️ You are ahead") if is_own else _("⚔️ {name} is ahead", name=name)
    return _("🏆 You win the challenge") if is_own else _("🏆 {name} wins the challenge", name=name)


def _why_no_try(_: Translator, result: Comparison) -> str | None:
    if result.own:
        return None
    if not result.is_open:
        return _("This challenge has closed.")
    return _(
        "You cannot play this one: you gave up your try, or have seen its cards or scores already."
    )


def _awaited_text(_: Translator, result: Comparison) -> str | None:
    when = countdown(result.terms.setup.closes_at or 0)
    waiting = _("Waiting for {names}.", names=mentions_text(_, result.awaited))
    anyone = _("Others can play until it closes {when}.", when=when)
    if result.is_open and result.terms.for_anyone:
        code = _("Code: `{code}`", code=result.terms.code)
        return lines(waiting if result.awaited else None, f"{anyone} {code}")
    if result.awaited and result.is_open:
        return f"{waiting} {_('It closes {when}.', when=when)}"
    return waiting if result.awaited else None


def _ranked_text(_: Translator, result: Comparison, attempt: Attempt, name: str) -> str:
    points = points_text(attempt.points) if attempt.finished else _("Not finished")
    return f"{result.place_of(attempt)}. {name}: {points}"


def _footnotes(_: Translator, result: Comparison) -> list[str | None]:
    def names(attempts: list[Attempt]) -> str:
        return together(_, [name_text(it.name) for it in attempts])

    ranking = (_ranked_text(_, result, it, name_text(it.name)) for it in result.ranked)
    hinted, voided = [it for it in result.ranked if it.hinted], [*result.voided]
    return [
        " · ".join(ranking) if len(result.ranked) > MOST_COLUMNS else None,
        _("💡 {name} had hints.", name=names(hinted)) if hinted else None,
        _("🚫 Voided by a moderator: {names}.", names=names(voided)) if voided else None,
    ]


def _place_text(_: Translator, parting: Parting) -> str:
    if parting.trick:
        return _("Round {n}, trick {trick}", n=parting.round_index + 1, trick=parting.trick)
    return _("Round {n}, the bid", n=parting.round_index + 1)


def _parting_text(
    display: Display, pair: tuple[Attempt, ...], parting: Parting | None
) -> str | None:
    _ = display.words
    if parting is None:
        is_whole = all(it.finished for it in pair)
        return _("Every bid and every card was the same.") if is_whole else None
    one, other = (
        spoken(_, it) if display.text_only and isinstance(it, Card) else label(it)
        for it in parting.moves
    )
    facts = {"name": name_text(pair[0].name), "rival": name_text(pair[1].name)}
    if parting.seat != SEAT:
        # Only in a later round: a computer goes by the earlier ones too.
        told = _("a computer chose differently, because the earlier rounds had differed.")
    elif parting.trick:
        told = _("{name} played {one}, and {rival} played {other}.", one=one, other=other, **facts)
    else:
        told = _("{name} bid {one}, and {rival} bid {other}.", one=one, other=other, **facts)
    return f"🔀 **{_place_text(_, parting)}:** {told}"


def _replay_button(
    _: Translator, result: Comparison, attempt: Attempt, parting: Parting | None
) -> Button:
    theirs = _("Replay: {name}", name=clip(attempt.name, _NAME_ON_BUTTON))
    return Button(
        _("My replay") if attempt.user_id == result.reader else theirs,
        to("replay_from", attempt.table_id, *(parting[:2] if parting else (0, 0))),
        "primary" if parting else "secondary",
    )


def _picture(display: Display, result: Comparison, parting: Parting | None) -> Picture | str:
    """The two who are compared, and then the best of the rest."""
    _, rules, leaders = display.words, result.terms.setup.rules, _leaders(result)
    shown = [*result.pair, *(it for it in result.ranked if it not in result.pair)][:MOST_COLUMNS]
    parting = parting if parting and parting.seat == SEAT else None
    contenders = tuple(
        Contender(
            tuple(
                (pooled(it.won, SEAT, rules), pooled(it.bids, SEAT, rules), it.points[SEAT])
                for it in attempt.sheet
            ),
            attempt.points,
            attempt in leaders,
            "" if attempt.finished else _("Not finished"),
            parting.moves[at] if parting and at < len(parting.moves) else None,
        )
        for at, attempt in enumerate(shown)
    )

    def tell(shorten: Shorten) -> str:
        told = [_("won/bid · points")]
        columns = zip(shown, contenders, strict=False)
        for attempt, contender in sorted(columns, key=lambda it: result.place_of(it[0])):
            each = (f"{won}/{bid} · {points_text(points)}" for won, bid, points in contender.rounds)
            rounds = f" ({'; '.join(each)})" if contender.rounds else ""
            told.append(_ranked_text(_, result, attempt, shorten(attempt.name)) + rounds)
        return lines(*told)

    parted = None
    if parting:
        parted = parting.round_index, f"{_('Where the play parted')} · {_place_text(_, parting)}"
    plates = tuple(Plate(it.name, user_id=it.user_id) for it in shown)
    alt = with_names_to_fit(tell, display.description_limit)
    if len(shown) == 1 and result.is_open and (result.awaited or result.terms.for_anyone):
        contenders += (Contender((), None),)
        plates += (Plate(_("To play"), face="?"),)
    return picture(display, alt, draw_side_by_side, contenders, plates, rules.rounds, parted)
