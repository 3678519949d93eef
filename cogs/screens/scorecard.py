"""The score of a game with real cards, and the forms for its rounds."""

from collections.abc import Sequence

from cogs.screens.parts import (
    Button,
    Choice,
    Display,
    Field,
    Form,
    Menu,
    Screen,
    lines,
    picture,
    rows,
    screen,
    to,
)
from cogs.screens.text import countdown, name_text, small
from engine.competition.scorecard import Ruling, Scorecard
from engine.rules import Match, PublicView, Rules, points_text, public_view, totals_of
from renderers import Plate, draw_sheet
from words import Translator
from words.contests import member_name
from words.describe import describe_sheet, result_text
from words.options import rules_name


def scorecard_screen(display: Display, card: Scorecard, ruling: Ruling) -> Screen:
    _, card = display.words, ruling.seating(card)
    names = [member_name(_, player) for player in card.players]
    shown = [name_text(name) for name in names]
    # A card that is being mended shows what it would come to.
    winners = card.winners if ruling.reopened else ruling.winners(card)
    view = public_view(Match(card.rules))._replace(
        sheet=card.sheet, totals=totals_of(card.sheet), winners=winners
    )
    main = None
    if ruling.closed:
        status = _ruling_text(_, card, ruling, view, shown)
        main = None if ruling.dropped else Button(_("Reopen"), to("card_reopen", card.id))
    elif card.complete:
        status = f"### 🏆 {result_text(_, view, shown)}"
        if card.contest_id:
            main = Button(_("Confirm"), to("card_confirm", card.id, card.version), "success")
            asks = _("Another player, or the organiser, has to confirm this.")
            status = lines(status, None if ruling.reopened else asks)
    else:
        bids = [f"{name} {bid}" for name, bid in zip(shown, card.bids or (), strict=False)]
        status = lines(
            f"**{_progress(_, card)}**",
            _("Bids: {bids}", bids=", ".join(bids)) if bids else ", ".join(shown),
            None if bids else small(_redeals(_, card.rules)),
            _(
                "This match waits for a player who is barred. The bar ends {when}.",
                when=countdown(ruling.waits_until),
            )
            if ruling.waits_until
            else None,
        )
        label = _("Enter tricks") if card.bids else _("Enter bids")
        main = Button(label, to("card_form", card.id), "primary")
    sheet = (card.sheet, card.rules, tuple(map(Plate, names)), winners)
    can_undo = (card.rounds or card.bids) and not ruling.closed
    return screen(
        lines(
            f"**{_('Scorecard')}** · {rules_name(_, card.rules)}",
            _pairs(_, shown) if card.rules.partners else None,
        ),
        picture(
            display,
            describe_sheet(_, view, names),
            draw_sheet,
            *sheet,
            words=describe_sheet(_, view, names, True),
        )
        if card.rounds
        else None,
        status,
        lines(
            _("Reopened. The event keeps its result until the organiser confirms this card."),
            _counted_text(_, card, ruling, shown),
        )
        if ruling.reopened
        else None,
        *rows(
            main,
            Button(_("Undo"), to("card_undo", card.id, card.version)) if can_undo else None,
            Button(_("Correct a round"), to("card_correction", card.id))
            if can_undo and card.rounds
            else None,
        ),
    )


def _ruling_text(
    _: Translator, card: Scorecard, ruling: Ruling, view: PublicView, names: list[str]
) -> str:
    if ruling.outcome is None:
        return _("This table is being played again, so this card no longer counts.")
    points = ruling.outcome.points
    won = f"### 🏆 {result_text(_, view, names, points)}" if view.winners else None
    return lines(won, _counted_text(_, card, ruling, names) or _("Confirmed."))


def _counted_text(_: Translator, card: Scorecard, ruling: Ruling, names: list[str]) -> str | None:
    """The event's result, where that is not the card's own."""
    if ruling.outcome is None or not ruling.overrules(card):
        return None
    points = ruling.outcome.points
    counted = (
        f"{names[seat]} {'✖' if seat in ruling.forfeits else points_text(points[seat])}"
        for seat in card.counted_seats
    )
    return _("The event counts it as: {points}.", points=", ".join(counted))


def confirmed_screen(display: Display) -> Screen:
    return screen(display.words("Confirmed."))


def round_form(display: Display, card: Scorecard) -> Form:
    _ = display.words
    order = _order(_, card)
    return Form(
        to("card_enter", card.id, card.version),
        _("Round {n}", n=len(card.rounds) + 1),
        (
            Field("bids", _("Bids"), order, " ".join(map(str, card.bids or ())), required=True),
            Field("tricks", _("Tricks won (or leave it for later)"), order),
        ),
    )


def correction_form(display: Display, card: Scorecard) -> Form:
    _ = display.words
    order, which = _order(_, card), _("From 1 to {n}", n=len(card.rounds))
    return Form(
        to("card_correct", card.id, card.version),
        _("Correct a round"),
        (
            Field("round", _("Which round"), which, required=True),
            Field("bids", _("Bids (leave empty to keep them)"), order),
            Field("tricks", _("Tricks won (leave empty to keep them)"), order),
        ),
    )


def which_card_screen(display: Display, cards: Sequence[Scorecard]) -> Screen:
    _ = display.words
    choices = (Choice(f"{_progress(_, it)} · {_order(_, it, 16)}", str(it.id)) for it in cards)
    return screen(
        _("Which scorecard should be posted here? The newest is first."),
        Menu(to("card_fetch"), _("Scorecard"), tuple(choices)),
    )


def _progress(_: Translator, card: Scorecard) -> str:
    if card.complete:
        return "🏆"
    return _("Round {n} of {rounds}", n=len(card.rounds) + 1, rounds=card.rules.rounds)


def _order(_: Translator, card: Scorecard, width: int = 22) -> str:
    """Four names, in the 100 characters that a hint or a menu's choice has."""
    return ", ".join(member_name(_, player)[:width] for player in card.players)


def _pairs(_: Translator, names: Sequence[str]) -> str:
    one, other = (" & ".join(names[side::2]) for side in (0, 1))
    return _("{one} against {other}", one=one, other=other)


def _redeals(_: Translator, rules: Rules) -> str:
    weak = _("A hand with no spade, or no A, K, Q or J, means a new deal.")
    low = _("Bids that add up to less than {n} mean a new deal.", n=rules.min_total_bid)
    can_be_low = rules.min_total_bid > 4 * rules.min_bid
    return " ".join(it for it, on in ((weak, rules.redeal_weak_hand), (low, can_be_low)) if on)
