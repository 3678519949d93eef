"""A page of a leaderboard."""

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate

from cogs.screens.parts import (
    Button,
    Choice,
    Display,
    Menu,
    Picture,
    Screen,
    lines,
    menu_choices,
    picture,
    rows,
    screen,
    to,
)
from cogs.screens.text import escape, small, tidy
from engine.app.players.boards import Leaderboard
from engine.competition.boards import Page, Standing
from engine.competition.ratings import is_provisional
from engine.rules import STANDARD, points_text
from engine.tables.results import Board
from renderers import BoardRow, draw_board
from renderers.clipping import on_a_board
from words import N_, Translator
from words.length import Shorten, with_names_to_fit
from words.namesakes import told_apart

BOARDS = {
    Board.PEOPLE: N_("Against people"),
    Board.PARTNERS: N_("Partners"),
    Board.COMPUTERS: N_("Against computers"),
}
SCOPES = {"server": N_("This server"), "global": N_("Public tables everywhere")}
SCOPE_NAMES = SCOPES | {"group": N_("This group")}
PERIODS = {
    "all": N_("All time"),
    "month": N_("This month"),
    "week": N_("This week"),
    "season": N_("This season"),
    "rating": N_("Ratings"),
}
_SEASONS_LISTED, _PLACE_LIMIT = 19, 50


def rating_text(rating: int, weight: float) -> str:
    return f"{rating}*" if is_provisional(weight) else str(rating)


def board_rows(
    _: Translator,
    page: Page,
    cells: Callable[[Standing], tuple[str, ...]],
    gained: Iterable[tuple[int, int | None]] = (),
) -> tuple[BoardRow, ...]:
    standings, moves = page.standings, dict(gained)
    if page.mine and page.mine not in standings:
        standings += (page.mine,)
    return tuple(
        BoardRow(it.place, name, cells(it), it == page.mine, moves.get(it.user_id, 0))
        for it, name in zip(standings, ranked_names(_, standings), strict=True)
    )


def ranked_names(_: Translator, standings: Sequence[Standing]) -> list[str]:
    """Namesakes have the numbers of their places, counted on through a tie."""
    numbers = list(accumulate((it.place for it in standings), lambda last, it: max(last + 1, it)))
    names, nobody = [it.name or "" for it in standings], _("Anonymous")
    return [it or nobody for it in told_apart(names, on_a_board, numbers=numbers, taken=[nobody])]


def _move_text(gained: int | None) -> str:
    if gained is None:
        return " ✦"
    return f" {'▲' if gained > 0 else '▼'}{abs(gained)}" if gained else ""


def board_picture(
    display: Display,
    title: str,
    subtitle: str,
    headings: tuple[str, ...],
    ranking: tuple[BoardRow, ...],
    limit: int | None = None,
) -> Picture | str:
    def tell(shorten: Shorten) -> str:
        told = (
            f"{row.place}. {shorten(row.name)}{_move_text(row.gained)}: "
            + ", ".join(map(" ".join, zip(headings, row.cells, strict=True)))
            for row in ranking
        )
        return lines(f"{title}. {subtitle}.", *told)

    alt = with_names_to_fit(tell, limit or display.description_limit)
    return picture(display, alt, draw_board, title, subtitle, headings, ranking)


def scope_name(_: Translator, scope: str, place: str) -> str:
    """`place` is the name of the server or group, where that is known."""
    return tidy(place, _PLACE_LIMIT) if place and scope != "global" else _(SCOPE_NAMES[scope])


def _key_text(_: Translator, leaderboard: Leaderboard) -> str | None:
    page = leaderboard.page
    if leaderboard.period == "rating":
        shown = filter(None, (*page.standings, page.mine))
        if any(is_provisional(it.details[0]) for it in shown):
            return small(_("A rating with a * is provisional."))
    if any(gained != 0 for _user_id, gained in leaderboard.gained):
        return small(_("▲▼ Places gained or lost since Monday · ✦ New"))
    return None


def _unrated(_: Translator, board: Board) -> str:
    sides = {
        Board.PEOPLE: _("It needs at least two people."),
        Board.PARTNERS: _("All four players must be people."),
    }
    return lines(
        _("Nobody has a current rating here.")
        if board in sides
        else _("Matches against computers alone are never rated."),
        _(
            "A match is rated if it is played out online over {n} rounds, under a preset with no"
            " house rules and no target.",
            n=STANDARD.rounds,
        ),
        sides.get(board, sides[Board.PEOPLE]),
    )


def _ranking(display: Display, leaderboard: Leaderboard, place: str) -> Picture | str:
    scope, board, period, page, _season, averages, gained = leaderboard
    _, a_round = display.words, {user_id: points_text(it) for user_id, it in averages}

    def cells(row: Standing) -> tuple[str, ...]:
        if period == "rating":
            return rating_text(row.score, row.details[0]), str(row.details[1])
        return points_text(row.score), *map(str, row.details), a_round.get(row.user_id, "—")

    headings = (
        (_("Rating"), _("Matches"))
        if period == "rating"
        else (_("Points"), _("Wins"), _("Matches"), _("Per round"))
    )
    period_name = _(PERIODS[period]) if period in PERIODS else _("Season {n}", n=period[1:])
    subtitle = f"{_(BOARDS[board])} · {period_name}"
    title = scope_name(_, scope, place)
    if not page.standings:
        why = _unrated(_, board) if period == "rating" else _("No match has counted here yet.")
        return lines(f"**{escape(title)}** · {subtitle}", why)
    return board_picture(display, title, subtitle, headings, board_rows(_, page, cells, gained))


def hall_button(_: Translator) -> Button:
    return Button(_("Hall of fame"), to("hall"))


def live_board_screen(display: Display, leaderboard: Leaderboard, place: str = "") -> Screen:
    _, (scope, board, period, *_rest) = display.words, leaderboard
    return screen(
        lines(f"### {_('Leaderboard')}", small(_("This message keeps itself up to date."))),
        _ranking(display, leaderboard, place),
        _key_text(_, leaderboard),
        *rows(Button(_("My place"), to("board", scope, board, period, 1)), hall_button(_)),
    )


def leaderboard_screen(display: Display, leaderboard: Leaderboard, place: str = "") -> Screen:
    scope, board, period, page, season, *_rest = leaderboard
    _ = display.words
    own = _("You are number {n}.", n=page.mine.place) if page.mine else _("You are not on it yet.")
    footer = lines(
        f"{own} {_('Page {n} of {last}.', n=page.number, last=page.last)}",
        _key_text(_, leaderboard),
    )
    address = ("board", scope, board, period)
    turning = (
        Button(_("Previous"), to(*address, page.number - 1), disabled=page.number == 1),
        Button(_("Next"), to(*address, page.number + 1), disabled=page.number == page.last),
    )
    past = range(season - 1, 0, -1)[:_SEASONS_LISTED]
    seasons = tuple(Choice(_("Season {n}", n=n), f"s{n}", f"s{n}" == period) for n in past)
    return screen(
        _ranking(display, leaderboard, place),
        footer if page.standings else None,
        *rows(*(turning if page.last > 1 else ()), hall_button(_) if scope != "global" else None),
        Menu(to("board_kind", scope, period), _("Matches"), menu_choices(_, BOARDS, board)),
        Menu(
            to("board_period", scope, board),
            _("Period"),
            menu_choices(_, PERIODS, period) + seasons,
        ),
    )


def end_season_screen(display: Display, season: int) -> Screen:
    _ = display.words
    return screen(
        _("End season {n}? Its leaderboard stays readable, and ratings carry on.", n=season),
        *rows(Button(_("Start a new season"), to("new_season", season), "danger")),
    )


def new_season_screen(display: Display, season: int) -> Screen:
    return screen(display.words("Season {n} has begun.", n=season))
