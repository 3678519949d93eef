"""The private message: a picture, the cards as they fall, and the buttons."""

from typing import Literal, NamedTuple

from cogs.screens.challenge import challenge_ending
from cogs.screens.daily import daily_ending
from cogs.screens.ending import podium_picture
from cogs.screens.hand_buttons import (
    choosable,
    control_rows,
    hand_menu,
    move_rows,
    passing_rows,
    refresh_button,
)
from cogs.screens.ladder import ladder_ending
from cogs.screens.lobby import agree_button, changes_text, table_title
from cogs.screens.parts import (
    Block,
    Choice,
    Display,
    Menu,
    Need,
    Picture,
    Screen,
    lines,
    rows,
    screen,
    to,
)
from cogs.screens.played_on import played_on_ending, stopping_blocks
from cogs.screens.refusal import refusal_line
from cogs.screens.seats import characters_text, plain_names, plates, text_names
from cogs.screens.table import (
    after_match,
    left_screen,
    news_text,
    said_text,
    sheet_picture,
    status_text,
    with_clock,
)
from cogs.screens.text import countdown, escape, small
from cogs.screens.tricks import (
    TrickCount,
    all_tricks,
    bids_line,
    last_round_line,
    recent_tricks,
    short_names,
    trick_line,
)
from engine.players.coach.hint import Hint
from engine.rules import HAND_SIZE, Card, Phase, SeatView
from engine.tables.choices import Speed
from engine.tables.choosing_ahead import Chosen
from engine.tables.state import Kind, Pace, Status
from engine.tables.views import TableView
from renderers import draw_hand
from words import Translator
from words.cards import spoken
from words.coach import hint_text
from words.describe import describe_cards, describe_hand, describe_standing
from words.guide import tip
from words.options import as_named, rules_name

_HINT = "💡"
_OWN_ENDINGS = {
    Kind.PLAYED_ON: played_on_ending,
    Kind.DAILY: daily_ending,
    Kind.LADDER: ladder_ending,
    Kind.CHALLENGE: challenge_ending,
}

Panel = Literal["scores", "tricks"]
"""What a tap has put in the picture's place."""


class HandState(NamedTuple):
    note: str = ""
    panel: Panel | None = None
    tricks_seen: TrickCount = 10**6
    asleep: bool = False
    """This is the last frame that its token can draw."""
    pictured: bool = True
    other_tables: tuple[TableView, ...] = ()
    advice: Hint | None = None
    """For a guided turn."""
    chosen: Chosen | None = None
    speed: Speed = Speed.FAST
    is_sparing: bool = False
    """A picture between turns would be given up, so it is not worth describing."""

    @property
    def marked(self) -> Card | None:
        return self.chosen.card if self.chosen and not self.chosen.dropped else None


class Moment(NamedTuple):
    """A busy bot shows a hand again only when this changes."""

    round_number: int
    is_dealt: bool
    moves_made: int
    turn: int | None
    """The decision, if it is this player's."""
    closed: bool


def moment_of(view: TableView, user_id: int) -> Moment:
    game, seat = view.game, view.seat_of(user_id)
    in_trick = seat is not None and (seat - game.trick.leader) % 4 < len(game.trick.cards)
    # The last card plays itself, and a bid shows well enough in words.
    moves = min(len(game.tricks) + in_trick, HAND_SIZE - 1)
    turn = view.decision if seat is not None and view.waiting_on == seat else None
    has_bid = seat is not None and game.bids[seat] is not None
    return Moment(game.round_number, game.turn is not None, moves + has_bid, turn, view.closed)


def hand_screen(
    display: Display,
    view: TableView,
    hand: SeatView | None,
    user_id: int,
    state: HandState = HandState(),  # noqa: B008
) -> Screen:
    _, seat = display.words, view.seat_of(user_id)
    state = state._replace(pictured=state.pictured and not display.text_only)
    if view.closed:
        return _after_match(display, view, seat, state)
    if seat is None:
        return left_screen(display, view, user_id)
    others = _other_tables(_, state.other_tables, user_id)
    if hand is None or view.status is Status.LOBBY:
        waiting = lines(state.note, _waiting_text(_, view, seat, user_id))
        if view.seats[seat].agreed:
            return screen(others, waiting, *rows(refresh_button(display, view)))
        asked = _("The match cannot start until you agree.")
        return screen(
            lines(state.note, changes_text(_, view), asked),
            *rows(refresh_button(display, view), agree_button(_, view)),
        )
    if state.is_sparing and _shows_table(view, state) and not _needs_table(view, hand):
        state = state._replace(pictured=False)
    guided = view.is_guided
    in_play = hand if view.waiting_on == seat else hand._replace(legal=())
    # The tip already says what to do, and a phone has no room to say it twice.
    prompt = None if guided and view.waiting_on == seat else _prompt(_, view, hand, state)
    return screen(
        others,
        _top(display, view, hand, state),
        lines(
            *_play_lines(display, view, hand, state),
            said_text(_, view) if guided else news_text(_, view),
            f"🎓 {tip(_, in_play, state.advice, text_names(_, view))}"
            if guided and not (state.panel or state.note.startswith(_HINT))
            else None,
            state.note,
            _ahead_line(display, view, hand, state.chosen),
            None if state.pictured else escape(describe_cards(_, hand, view.waiting_on == seat)),
            prompt,
        ),
        *passing_rows(display, view, seat, state.asleep and view.waiting_on != seat),
        *move_rows(display, view, hand, state.marked),
        *control_rows(display, view, hand, state.panel),
        *stopping_blocks(_, view),
        hand_menu(display, view, state.speed),
    )


def thinking_note(display: Display) -> str:
    return f"{_HINT} {display.words('The coach is thinking…')}"


def hint_note(display: Display, view: TableView, seen: SeatView, hint: Hint) -> str:
    _ = display.words
    return f"{_HINT} {hint_text(_, seen, hint, text_names(_, view))}"


def _shows_table(view: TableView, state: HandState) -> bool:
    return state.panel is None and view.game.phase is not Phase.DEALING


def _needs_table(view: TableView, hand: SeatView) -> bool:
    """Their cards are needed to think about a bid, before its turn comes."""
    return view.waiting_on == hand.seat or view.game.bids[hand.seat] is None


def _top(display: Display, view: TableView, hand: SeatView, state: HandState) -> Block | None:
    _, game = display.words, view.game
    if state.panel == "tricks" and view.setup.look_back:
        told = all_tricks(_, view, _names(_, view, hand.seat), display.text_only)
        return lines(*map(small, told)) or _("No trick has been finished yet.")
    if state.panel == "scores" or (game.phase is Phase.DEALING and game.tricks):
        return _sheet(display, view, state) or _("No round has been scored yet.")
    if not state.pictured:
        return escape(describe_standing(_, hand, plain_names(_, view)))
    alt = describe_hand(_, hand, plain_names(_, view))
    need = Need.TURN if _needs_table(view, hand) else Need.BETWEEN_TURNS
    # It may be sent to another process, and earlier rounds' tricks are not drawn.
    drawn = hand._replace(public=game._replace(earlier=(), sheet=game.sheet[-1:]))
    return Picture(draw_hand, (drawn, plates(_, view), state.marked, display.look), alt, need=need)


def _ahead_line(
    display: Display, view: TableView, hand: SeatView, chosen: Chosen | None
) -> str | None:
    _ = display.words
    if chosen is None:
        is_first_trick = not view.game.sheet and len(view.game.tricks) < 2
        offers = is_first_trick and choosable(view, hand)
        return (
            small(_("You can tap a card now, to play it when your turn comes.")) if offers else ""
        )
    if not (chosen.dropped or choosable(view, hand)):
        return None
    card = spoken(_, chosen.card) if display.text_only else chosen.card.label
    if chosen.dropped:
        dropped = _("{card} was not played.", card=card)
        return f"⚠️ {dropped} {refusal_line(display, chosen.dropped)}"
    if chosen.card not in choosable(view, hand):
        return _("⚠️ {card} does not follow suit. Choose another card.", card=card)
    return _("✅ {card} is chosen. Tap it again to take it back.", card=card)


def _sheet(display: Display, view: TableView, state: HandState) -> Block | None:
    return sheet_picture(display._replace(text_only=not state.pictured), view)


def _names(_: Translator, view: TableView, me: int | None) -> list[str]:
    return short_names(_, [plate.name for plate in plates(_, view)], me)


def _play_lines(
    display: Display, view: TableView, hand: SeatView, state: HandState
) -> list[str | None]:
    _, game, names = display.words, view.game, _names(display.words, view, hand.seat)
    quiet = str if display.text_only else small
    told = [*map(quiet, recent_tricks(_, view, names, state.tricks_seen, display.text_only))]
    shows_table = state.pictured and state.panel is None and game.phase is Phase.PLAYING
    is_in_corner = shows_table and len(told) == 1 and game.tricks
    if is_in_corner or state.panel == "tricks":
        told.clear()
    if game.phase is Phase.BIDDING:
        told.append(small(last_round_line(_, view, names)))
    if game.turn is not None and not game.tricks:
        told.append(quiet(bids_line(_, view, names) or ""))
    if game.trick.cards:
        told.append(trick_line(_, _("This trick"), game.trick, names, display.text_only))
    return told


def _prompt(_: Translator, view: TableView, hand: SeatView, state: HandState) -> str:
    if view.waiting_on != hand.seat:
        asleep = _("💤 This hand has stopped updating. Tap Refresh to wake it.")
        away = _("You missed two turns, so a computer is playing for you.")
        if view.seats[hand.seat].away:
            return lines(away, None if state.asleep else status_text(_, view))
        if view.ready and hand.seat not in view.ready and view.status is Status.PLAYING:
            return _("The next deal is waiting for you.")
        return asleep if state.asleep else status_text(_, view)
    if view.game.phase is Phase.BIDDING:
        asked = _("**Your bid:** spades are trumps. How many tricks will you take?")
        return lines(
            small(characters_text(_, view)), with_clock(_, view, asked), _no_clock_line(_, view)
        )
    return with_clock(_, view, _("**Your turn:** pick a card below"))


def _no_clock_line(_: Translator, view: TableView) -> str | None:
    """Once, at the first bid."""
    if not view.alone or view.game.sheet:
        return None
    # Someone else chose these, so they may not be the player's own.
    rules = rules_name(_, as_named(view.setup.rules))
    if view.setup.kind is Kind.DAILY:
        return small(f"{rules} · {_('No clock. Finish before the day ends.')}")
    if view.setup.kind is Kind.CHALLENGE:
        when = countdown(view.setup.closes_at or 0)
        told = _("No clock, and one try. The challenge closes {when}.", when=when)
        return small(f"{rules} · {told}")
    return small(_("No clock. This match waits a week for you."))


def _waiting_text(_: Translator, view: TableView, seat: int, user_id: int) -> str:
    if view.status is Status.LOBBY:
        return _("You are in seat {n}. Your cards will appear here.", n=seat + 1)
    counts = view.seat_dealt_to(user_id) == seat
    return lines(
        _("Your seat is kept. You join in at the next deal."),
        None if counts else _("This match will not count for you."),
    )


def _after_match(display: Display, view: TableView, seat: int | None, state: HandState) -> Screen:
    _, shown = display.words, display._replace(text_only=not state.pictured)
    if ending := _OWN_ENDINGS.get(view.setup.kind):
        return screen(state.note, *ending(shown, view).blocks)
    told = recent_tricks(_, view, _names(_, view, seat), state.tricks_seen, display.text_only)
    return screen(
        lines(state.note, status_text(_, view)),
        podium_picture(shown, view),
        lines(*map(small, told if view.game.winners else ())),
        *rows(*after_match(_, view, for_players=True), width=4),
    )


def table_label(_: Translator, view: TableView, user_id: int) -> str:
    """Tells one of someone's tables from the others."""
    kinds = {
        Kind.PRACTICE: _("Practice"),
        Kind.PLAYED_ON: _("Review"),
        Kind.DAILY: _("Daily"),
        Kind.LADDER: _("Ladder"),
        Kind.CHALLENGE: _("Challenge"),
    }
    slow = _("Slow") if view.setup.pace is Pace.SLOW else None
    waits = view.waits_for(user_id)
    parts = (
        table_title(_, view),
        kinds.get(view.setup.kind, slow),
        _("Your turn") if waits else None,
    )
    return " · ".join(filter(None, parts))


def _other_tables(_: Translator, views: tuple[TableView, ...], user_id: int) -> Menu | None:
    choices = tuple(Choice(table_label(_, view, user_id), str(view.id)) for view in views)
    return Menu(to("switch"), _("Your other tables"), choices) if choices else None


def which_to_leave_screen(display: Display, views: list[TableView], user_id: int) -> Screen:
    _ = display.words
    choices = tuple(Choice(table_label(_, view, user_id), str(view.id)) for view in views)
    return screen(Menu(to("leave_which"), _("Which table do you want to leave?"), choices))
