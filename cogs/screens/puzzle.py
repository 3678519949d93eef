"""A puzzle: an ending to play, a hand to bid, or one's own mistake. Its buttons say which."""

from cogs.screens.hand_buttons import card_button
from cogs.screens.onward import home_button
from cogs.screens.parts import Block, Button, Display, Screen, lines, picture, rows, screen, to
from cogs.screens.review import SHOW, answer_blocks, move_rows, position_blocks
from cogs.screens.seats import computer_name, computer_plate
from cogs.screens.text import countdown, small
from engine.app.coach.puzzles import OwnMistake, Posed
from engine.players.coach.bid_puzzle import BidPuzzle
from engine.players.coach.puzzle import GRADES, Puzzle
from engine.rules import SEATS, Card
from renderers import Plate, draw_hand, draw_puzzle
from words import Translator
from words.coach import hint_text, percent
from words.describe import describe_hand, describe_open
from words.review import question_text

_BIDS_OFFERED = 8


def puzzle_screen(display: Display, posed: Posed, tried: str = "") -> Screen:
    _, (puzzle, seed, grade, solver) = display.words, posed
    if isinstance(puzzle, Puzzle):
        top, text = _ending(display, puzzle, tried)
        buttons = [
            card_button(display, it, to("puzzle_play", seed, grade, it)) for it in puzzle.tricks
        ]
    else:
        top, text = _bidding(display, puzzle, tried)
        bids = puzzle.view.legal[: max(_BIDS_OFFERED, puzzle.view.legal.index(puzzle.answer) + 1)]
        buttons = [Button(str(it), to("puzzle_bid", seed, grade, it), "primary") for it in bids]
    standing = _(
        "Grade {grade} of {most} · 🔥 {streak} in a row · best {best}",
        grade=grade,
        most=max(GRADES),
        streak=solver.streak,
        best=solver.best_streak,
    )
    return screen(
        top,
        lines(text, small(standing)),
        *rows(*([] if tried == str(puzzle.answer) else buttons), width=4),
        *rows(_another(_)._replace(disabled=solver.seed == seed), home_button(_)),
    )


def own_mistake_screen(display: Display, own: OwnMistake, tried: str = "") -> Screen:
    _, (view, verdict, back_at) = display.words, own
    decision, day = verdict.decision, f"<t:{round(view.opened_at)}:D>"
    source = _("🔁 From your own match on {day}, at table {n}.", day=day, n=view.number)
    if tried:
        again = _("This one comes back {when}.", when=countdown(back_at)) if back_at else None
        return screen(
            lines(source, small(again)),
            *answer_blocks(display, view, verdict, verdict.move_named(tried)),
            *rows(_another(_)._replace(style="primary"), home_button(_)),
        )

    def answer(move: object) -> str:
        return to("puzzle_own", view.id, *decision.spot, move)

    return screen(
        source,
        *position_blocks(display, view, decision.view),
        question_text(_, decision),
        *move_rows(display, decision.view, answer),
        *rows(Button(_("Show answer"), answer(SHOW)), home_button(_)),
    )


def _another(_: Translator) -> Button:
    return Button(_("Another puzzle"), to("puzzle"))


def _names(_: Translator, me: int) -> list[str]:
    return [_("You") if seat == me else computer_name(_, seat) for seat in SEATS]


def _plates(_: Translator, me: int) -> tuple[Plate, ...]:
    return tuple(Plate(_("You")) if seat == me else computer_plate(_, seat) for seat in SEATS)


def _ending(display: Display, ending: Puzzle, tried: str) -> tuple[Block, str]:
    _ = display.words
    names = _names(_, ending.seat)
    alt = describe_open(_, ending.view, names, ending.seat)
    task = _(
        "Everyone must beat the suit led if they can, but nobody has to trump. One card makes sure"
        " of **{n}** of the last {left} tricks, however the others play. Which?",
        n=ending.tricks[ending.answer],
        left=len(ending.line),
    )
    card: Card | None = next((it for it in ending.tricks if str(it) == tried), None)
    if card == ending.answer:
        played = (
            " · ".join(
                f"{names[seat]}\u00a0{it.label}{' 👑' * (seat == trick.winner)}"
                for seat, it in trick.plays
            )
            for trick in ending.line
        )
        task = lines(_("✅ Yes, the {card}. With best play:", card=ending.answer.label), *played)
    elif card:
        facts = {"card": card.label, "n": ending.tricks[card]}
        task = lines(task, _("❌ After the {card} they can hold you to {n}. Try again.", **facts))
    drawing = (ending.view, ending.seat, tuple(ending.tricks), _plates(_, ending.seat))
    return picture(display, alt, draw_puzzle, *drawing), task


def _bidding(display: Display, puzzle: BidPuzzle, tried: str) -> tuple[Block, str]:
    _, view = display.words, puzzle.view
    names = _names(_, view.seat)
    task = _("Standard rules, in the first round. One bid is clearly the best. Which?")
    bid = next((it for it in view.legal if str(it) == tried), None)
    if bid == puzzle.answer:
        task = f"✅ {hint_text(_, view, puzzle.hint, names)}"
    elif bid:
        wrong = _(
            "❌ A bid of {bid} is made {chance} of the time, and on average costs {points} points."
            " Try again.",
            bid=bid,
            chance=percent(_, puzzle.hint.chances[bid]),
            points=f"{puzzle.costs[bid]:.1f}",
        )
        task = lines(task, wrong)
    alt = describe_hand(_, view, names)
    return picture(display, alt, draw_hand, view, _plates(_, view.seat), None), task
