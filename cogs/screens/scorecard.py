"""The score of a game with real cards, and the forms for its rounds."""

from collections.abc import Sequence

from cogs.screens.parts import (
    Block,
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
from cogs.screens.table import sheet_pages
from cogs.screens.text import countdown, name_text, small
from engine.competition import claims
from engine.competition.formats.knockout import TieBreak
from engine.competition.scorecard import Act, Ruling, Scorecard
from engine.rules import SEATS, Match, PublicView, points_text, public_view, totals_of
from renderers import Plate, draw_sheet
from words import Translator
from words.contests import TIE_BREAKS, fixture_name
from words.describe import ROUNDS_ON_A_PAGE, describe_sheet, result_text
from words.length import length
from words.options import length_text, option_text, round_name, rules_name
from words.scorecards import (
    figures_text,
    numbers_text,
    seat_names,
    seat_order,
    sheet_text,
    step_text,
)

# Of a form's hint, and of a menu's choice.
_ROOM = 100


def scorecard_screen(display: Display, card: Scorecard, ruling: Ruling) -> Screen:
    _, card = display.words, ruling.seating(card)
    shown = [name_text(name) for name in seat_names(_, card)]
    view = _view(card, ruling)
    main = None
    if ruling.closed:
        status = _ruling_text(_, card, ruling, view, shown)
        main = None if ruling.dropped else Button(_("Reopen"), to("card_reopen", card.id))
    elif card.complete:
        unplayed = _("Round {n} was not played, so its bids do not count.", n=len(card.rounds) + 1)
        status = lines(f"### 🏆 {result_text(_, view, shown)}", unplayed if card.bids else None)
        if card.contest_id:
            main = Button(_("Confirm"), to("card_confirm", card.id, card.version), "success")
            asks = _("Another player, or the organiser, has to confirm this.")
            status = lines(status, None if ruling.reopened else asks)
        elif card.can_go_on:
            main = Button(_("One more round"), to("card_go_on", card.id, card.version))
    else:
        bids = [f"{name} {bid}" for name, bid in zip(shown, card.bids or (), strict=False)]
        status = lines(
            f"**{_progress(_, card)}**",
            _("Bids: {bids}", bids=", ".join(bids)) if bids else ", ".join(shown),
            None if bids else small(_dealing(_, card)),
            _(
                "This match waits for a player who is barred. The bar ends {when}.",
                when=countdown(ruling.waits_until),
            )
            if ruling.waits_until
            else None,
        )
        label = _("Enter tricks") if card.bids else _("Enter bids")
        main = Button(label, to("card_form", card.id), "primary")
    can_undo = card.last_step and not ruling.closed
    return screen(
        _heading(_, card, ruling, shown),
        _sheet(display, card, view) if card.rounds else None,
        lines(status, None if ruling.closed else _undo_text(_, card)),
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
        *rows(
            Button(_("Score sheet"), to("card_sheet", card.id)) if card.rounds else None,
            Button(_("Finish now"), to("card_finish", card.id, card.version))
            if card.can_finish
            else None,
            _seats_button(_, card),
        ),
        small(", ".join(_holder(shown, card, seat) for seat in sorted(card.claimed))),
        *(block for seat in sorted(card.asking) for block in _asked(_, card, seat, shown[seat])),
    )


def sheet_screen(
    display: Display, card: Scorecard, ruling: Ruling, until: int = 0, note: str | None = None
) -> Screen:
    """One reader's own copy of the page that ends with that round, or else of the last."""
    _, card = display.words, ruling.seating(card)
    if not card.rounds:
        return screen(note, _("No round has been scored yet."))
    view = _view(card, ruling)
    if not 0 < until < len(card.rounds):
        until = len(card.rounds)
    else:
        sheet = view.sheet[:until]
        view = view._replace(sheet=sheet, totals=totals_of(sheet), winners=())
    choices = tuple(
        Choice(f"{_('Round {n}', n=n)} · {figures_text(_, *card.figures(n))}", str(n))
        for n in range(1, until + 1)[-ROUNDS_ON_A_PAGE:]
    )
    return screen(
        note,
        ", ".join(map(name_text, seat_names(_, card))) if display.text_only else None,
        _sheet(display, card, view),
        *rows(*sheet_pages(len(card.rounds), until, "card_page", card.id)),
        None if ruling.closed else Menu(to("card_round", card.id), _("Correct a round"), choices),
    )


def saved_screen(display: Display, card: Scorecard, ruling: Ruling) -> Screen:
    """In place of the private message that an entry was sent from."""
    note, step = display.words("That is on the scorecard."), card.last_step
    if step is None or step.act is not Act.CORRECTION:
        return screen(note)
    page_end = step.round + -step.round % ROUNDS_ON_A_PAGE
    return sheet_screen(display, card, ruling, page_end, note)


def entered_once_screen(display: Display, round: int) -> Screen:
    _ = display.words
    return screen(_("Round {n} already has those numbers, so nothing has changed.", n=round))


def seats_screen(display: Display, card: Scorecard, user_id: int) -> Screen:
    _ = display.words
    names = seat_names(_, card)
    shown, free = [*map(name_text, names)], claims.free_seats(card)
    own = next((seat for seat, it in enumerate(card.players) if it.id == user_id), None)
    asked = next((seat for seat, asker in card.asking.items() if asker == user_id), None)
    if own is not None:
        told = _("You are {name} on this scorecard, and can enter scores.", name=shown[own])
    elif asked is not None:
        told = _(
            "You have asked to be {name}. Whoever started the scorecard, or a player on it, can"
            " allow that there.",
            name=shown[asked],
        )
    else:
        told = _("Which player are you?") if free else _("Every seat has been claimed.")
    claiming = (
        Button(_("I am {name}", name=names[seat]), to("card_claim", card.id, seat), "primary")
        for seat in free
        if own is None and seat != asked
    )
    freeing = (
        Button(
            _("Free the seat of {name}", name=names[seat]),
            to("card_free", card.id, seat, card.players[seat].id),
        )
        for seat in sorted(card.claimed)
        if claims.may_free(card, seat, user_id)
    )
    holders = (_holder(shown, card, seat) for seat in sorted(card.claimed))
    return screen(lines(told, small(", ".join(holders))), *rows(*claiming), *rows(*freeing))


def _view(card: Scorecard, ruling: Ruling) -> PublicView:
    # A card that is being mended shows what it would come to.
    winners = card.winners if ruling.reopened else ruling.winners(card)
    view = public_view(Match(card.rules))
    return view._replace(sheet=card.sheet, totals=card.totals, winners=winners)


def _sheet(display: Display, card: Scorecard, view: PublicView) -> Block:
    _ = display.words
    names = seat_names(_, card)
    drawing = (draw_sheet, view.sheet, card.rules, tuple(map(Plate, names)), view.winners)
    words = sheet_text(_, card, len(view.sheet))
    return picture(display, describe_sheet(_, view, names), *drawing, words=words)


def _heading(_: Translator, card: Scorecard, ruling: Ruling, names: Sequence[str]) -> str:
    rules, event = card.rules, []
    if ruling.contest:
        event.append(f"**{name_text(ruling.contest.name)}**")
        if slot := ruling.slot:
            event.append(fixture_name(_, ruling.contest, slot.stage, slot.fixture))
            event += [_(TIE_BREAKS[TieBreak.EXTRA_ROUND])] if slot.leg else []
    return lines(
        " · ".join(event),
        f"**{_('Scorecard')}** · {rules_name(_, rules)} · {length_text(_, rules)}",
        small(option_text(_, "miss", rules.miss)) if rules.miss == "shortfall" else None,
        _pairs(_, names) if rules.partners else None,
    )


def _undo_text(_: Translator, card: Scorecard) -> str:
    undone, step, told = card.undone, card.last_step, []
    if undone:
        told.append(_("Undone: {what}.", what=step_text(_, undone, undone.bids, undone.tricks)))
    if step:
        # The sheet may have folded that round away.
        figures = card.figures(step.round) if step.act is Act.CORRECTION else ()
        told.append(f"-# {_('Undo takes back {what}.', what=step_text(_, step, *figures))}")
    return lines(*told)


def _seats_button(_: Translator, card: Scorecard) -> Button | None:
    if claims.free_seats(card):
        return Button(_("Claim a seat"), to("card_seats", card.id))
    return Button(_("Claimed seats"), to("card_seats", card.id)) if card.claimed else None


def _holder(names: Sequence[str], card: Scorecard, seat: int) -> str:
    return f"{names[seat]}: <@{card.players[seat].id}>"


def _asked(_: Translator, card: Scorecard, seat: int, name: str) -> list[Block]:
    asker = card.asking[seat]
    return [
        _("{person} asks to enter scores as {name}.", person=f"<@{asker}>", name=name),
        *rows(
            Button(_("Allow"), to("card_answer", card.id, seat, asker, 1), "success"),
            Button(_("Refuse"), to("card_answer", card.id, seat, asker, 0)),
        ),
    ]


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


def round_form(display: Display, card: Scorecard, round: int, version: int) -> Form:
    _ = display.words
    order, (bids, tricks) = seat_order(_, card, _ROOM), card.figures(round)
    label = _("Tricks won") if tricks else _("Tricks won (or leave it for later)")
    return Form(
        to("card_enter", card.id, version, round),
        _("Round {n}", n=round),
        (
            Field("bids", _("Bids"), order, numbers_text(bids), required=True),
            Field("tricks", label, order, numbers_text(tricks)),
        ),
    )


def correction_form(display: Display, card: Scorecard, version: int) -> Form:
    _ = display.words
    order, which = seat_order(_, card, _ROOM), _("From 1 to {n}", n=len(card.rounds))
    return Form(
        to("card_correct", card.id, version),
        _("Correct a round"),
        (
            Field("round", _("Which round"), which, required=True),
            Field("bids", _("Bids (leave empty to keep them)"), order),
            Field("tricks", _("Tricks won (leave empty to keep them)"), order),
        ),
    )


def which_card_screen(display: Display, cards: Sequence[Scorecard]) -> Screen:
    def choice(card: Scorecard) -> Choice:
        start = f"{_progress(_, card)} · "
        return Choice(start + seat_order(_, card, _ROOM - length(start)), str(card.id))

    _ = display.words
    return screen(
        _("Which scorecard should be posted here? The newest is first."),
        Menu(to("card_fetch"), _("Scorecard"), tuple(map(choice, cards))),
    )


def _progress(_: Translator, card: Scorecard) -> str:
    return "🏆" if card.complete else round_name(_, len(card.rounds) + 1, card.rules)


def _pairs(_: Translator, names: Sequence[str]) -> str:
    one, other = (" & ".join(names[side::2]) for side in (0, 1))
    return _("{one} against {other}", one=one, other=other)


def _dealing(_: Translator, card: Scorecard) -> str:
    count = len(card.players)
    size = _("{players} players get {n} cards each.", players=count, n=card.hand_size)
    weak = _("A hand with no spade, or no A, K, Q or J, means a new deal.")
    low = _("Bids that add up to less than {n} mean a new deal.", n=card.least_total)
    told = (
        (size, count != len(SEATS)),
        (weak, card.rules.redeal_weak_hand),
        (low, card.least_total > count * card.rules.min_bid),
    )
    return " ".join(sentence for sentence, applies in told if applies)
