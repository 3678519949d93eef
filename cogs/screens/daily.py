"""The daily contest's ranking, and a result to share."""

from cogs.screens.leaderboard import SCOPE_NAMES, board_picture, board_rows
from cogs.screens.parts import Button, Display, Screen, lines, rows, screen, to
from cogs.screens.text import countdown, name_text, small
from engine.app.daily import DailyRanking
from engine.app.routines.outlet import Morning
from engine.rules import points_text
from words import Translator


def ranking_screen(
    display: Display, ranking: DailyRanking, in_server: bool, is_group: bool = False
) -> Screen:
    _ = display.words
    day, is_global, page, streak, next_deals_at, used_today, shared = ranking
    scope, other = ("global", "server") if is_global else ("server", "global")
    names = {"server": _(SCOPE_NAMES["group" if is_group else "server"]), "global": _("Everyone")}
    standings = board_rows(_, page, lambda line: (points_text(line.score),))
    title = _("Daily contest {day}", day=day)
    back, on = (to("daily_page", day, scope, page.number + step) for step in (-1, 1))
    return screen(
        board_picture(display, title, names[scope], (_("Points"),), standings),
        lines(
            _("You have used today's try.") if used_today else None,
            _streak_text(_, streak) if streak else _("A try that is not finished is not ranked."),
            _("New deals {when}.", when=countdown(next_deals_at)),
        ),
        *rows(
            Button(_("Share"), to("daily_share", day), "success")
            if streak and not shared
            else None,
            Button(names[other], to("daily_page", day, other, 1)) if in_server else None,
            Button(_("Previous"), back) if page.number > 1 else None,
            Button(_("Next"), on) if page.number < page.last else None,
        ),
    )


def share_screen(display: Display, name: str, ranking: DailyRanking) -> Screen:
    """A place and a streak only: points, or even which bids were made, would hint at the cards."""
    _, page = display.words, ranking.page
    place = page.mine.place if page.mine else page.size
    stars = 5 - 5 * (place - 1) // page.size
    told = _(
        "{name} is number {n} of {size} so far.", name=name_text(name), n=place, size=page.size
    )
    title = f"**{_('Daily contest {day}', day=ranking.day)}** · /daily"
    return screen(lines(title, f"{told} {'⭐' * stars}", _streak_text(_, ranking.streak)))


def morning_screen(display: Display, morning: Morning) -> Screen:
    _, (day, page, streak) = display.words, morning
    title = _("Daily contest {day}", day=day)
    standings = board_rows(_, page, lambda line: (points_text(line.score),))
    players = _.plural("{n} player", "{n} players", page.size)
    run = _.plural(
        "🔥 This server has played {n} day in a row.",
        "🔥 This server has played {n} days in a row.",
        streak,
    )
    return screen(
        lines(f"### ☀️ {_('Good morning!')}", small(title)),
        board_picture(display, title, players, (_("Points"),), standings) if standings else None,
        lines(
            run if streak else _("Nobody here finished that one. Start a streak today!"),
            _("Today's deals are ready: three rounds, one try."),
        ),
        *rows(
            Button(_("Play now"), to("daily_play"), "success"),
            Button(_("All results"), to("daily_result", day)) if page.last > 1 else None,
        ),
    )


def _streak_text(_: Translator, streak: int) -> str:
    return _.plural("🔥 {n} day in a row", "🔥 {n} days in a row", streak)
