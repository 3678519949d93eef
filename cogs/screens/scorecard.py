"""The score of a game with real cards, and the form for a round of it."""

from cogs.screens.parts import (
    Button,
    Display,
    Field,
    Form,
    Screen,
    lines,
    picture,
    rows,
    screen,
    to,
)
from cogs.screens.text import name_text
from engine.competition.scorecard import Scorecard
from engine.rules import Match, public_view, totals_of
from renderers import Plate, draw_sheet
from words.contests import member_name
from words.describe import describe_sheet, result_text
from words.options import rules_name


def scorecard_screen(display: Display, card: Scorecard) -> Screen:
    _ = display.words
    names = [member_name(_, player) for player in card.players]
    shown = [name_text(name) for name in names]
    view = public_view(Match(card.rules))._replace(
        sheet=card.sheet, totals=totals_of(card.sheet), winners=card.winners
    )
    if card.complete:
        waiting = card.contest_id and not card.confirmed
        status = lines(
            f"### 🏆 {result_text(_, view, shown)}",
            _("Another player, or the organiser, has to confirm this.") if waiting else None,
            _("Confirmed.") if card.confirmed else None,
        )
        main = (
            Button(_("Confirm"), to("card_confirm", card.id, card.version), "success")
            if waiting
            else None
        )
    else:
        bids = [f"{name} {bid}" for name, bid in zip(shown, card.bids or (), strict=False)]
        status = lines(
            f"**{_('Round {n} of {rounds}', n=len(card.rounds) + 1, rounds=card.rules.rounds)}**",
            _("Bids: {bids}", bids=", ".join(bids)) if bids else ", ".join(shown),
        )
        label = _("Enter tricks") if card.bids else _("Enter bids")
        main = Button(label, to("card_form", card.id), "primary")
    sheet = (card.sheet, card.rules, tuple(map(Plate, names)), card.winners)
    can_undo = (card.rounds or card.bids) and not card.confirmed
    return screen(
        f"**{_('Scorecard')}** · {rules_name(_, card.rules)}",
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
        *rows(
            main, Button(_("Undo"), to("card_undo", card.id, card.version)) if can_undo else None
        ),
    )


def round_form(display: Display, card: Scorecard) -> Form:
    _ = display.words
    order = ", ".join(member_name(_, player)[:22] for player in card.players)
    return Form(
        to("card_enter", card.id, card.version),
        _("Round {n}", n=len(card.rounds) + 1),
        (
            Field("bids", _("Bids"), order, " ".join(map(str, card.bids or ())), required=True),
            Field("tricks", _("Tricks won (or leave it for later)"), order),
        ),
    )
