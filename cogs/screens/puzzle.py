"""An ending to solve. Its seed is in its buttons, so nothing is stored."""

from cogs.screens.hand_buttons import card_button
from cogs.screens.parts import Button, Display, Screen, lines, picture, rows, screen, to
from cogs.screens.seats import computer_name
from engine.players.coach.puzzle import TRICKS_LEFT, Puzzle
from engine.rules import SEATS
from renderers import Plate, draw_open
from words.describe import describe_open


def puzzle_screen(display: Display, ending: Puzzle, seed: int, tried: str) -> Screen:
    _ = display.words
    names = [_("You") if seat == ending.seat else computer_name(_, seat) for seat in SEATS]
    alt = describe_open(_, ending.view, names)
    best = ending.tricks[ending.answer]
    task = _(
        "Your turn. One card makes sure of **{n}** of the last {left} tricks, however the others"
        " play. Which?",
        n=best,
        left=TRICKS_LEFT,
    )
    card = next((card for card in ending.tricks if str(card) == tried), None)
    buttons = [card_button(display, it, to("puzzle_card", seed, it)) for it in ending.tricks]
    outcome = None
    if card == ending.answer:
        played = (
            f"{' '.join(it.label for it in trick.cards)} → {names[trick.winner]}"
            for trick in ending.line
        )
        outcome = lines(_("✅ Yes, the {card}. With best play:", card=ending.answer.label), *played)
        buttons = []
    elif card:
        facts = {"card": card.label, "n": ending.tricks[card]}
        outcome = _("❌ After the {card} they can hold you to {n}. Try again.", **facts)
    return screen(
        picture(display, alt, draw_open, ending.view, tuple(map(Plate, names))),
        lines(task, outcome),
        *rows(*buttons),
        *rows(Button(_("Another puzzle"), to("puzzle"))),
    )
