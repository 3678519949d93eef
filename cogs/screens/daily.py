"""The daily contest's ranking, and a result to share."""

from cogs.screens.ending import podium_picture
from cogs.screens.leaderboard import board_picture, board_rows
from cogs.screens.onward import home_button, look_back_buttons
from cogs.screens.parts import Button, Choice, Display, Menu, Screen, lines, rows, screen, to
from cogs.screens.text import countdown, name_text, small
from cogs.screens.verdict import verdict_text
from engine.app.servers.outlet import Morning
from engine.app.solo.daily import DailyRanking
from engine.rules import points_text
from engine.tables.views import TableView
from words import Translator
from words.cards import together
from words.options import rules_name

_UNFINISHED_NAMED = 20


def daily_ending(display: Display, view: TableView) -> Screen:
    _ = display.words
    return screen(
        verdict_text(_, view, view.verdict or ()),
        podium_picture(display, view),
        *rows(
            Button(_("Ranking"), to("daily_result", view.setup.day), "primary"),
            *look_back_buttons(_, view),
            home_button(_),
            width=4,
        ),
    )


def ranking_screen(
    display: Display, ranking: DailyRanking, *, moderates: bool, sets_up: bool
) -> Screen:
    """`sets_up` is for a DM or a group DM, where anyone may choose the rules and the time zone."""
    _, day, page, streak = display.words, ranking.day, ranking.page, ranking.streak
    standings = board_rows(_, page, lambda line: (points_text(line.score),))
    title = _("Daily contest {day}", day=day)
    back, on = (to("daily_page", day, page.number + step) for step in (-1, 1))
    tables = {it.user_id: str(it.table_id) for it in ranking.tries if it.finished}
    ranked = tuple(
        Choice(f"{it.place}. {it.name}", tables[it.user_id])
        for it in page.standings
        if it.user_id in tables
    )
    return screen(
        board_picture(display, title, rules_name(_, ranking.rules), (_("Points"),), standings),
        _unfinished_text(_, ranking),
        lines(
            _("You have used today's try.") if ranking.used_today else None,
            _streak_text(_, streak) if streak else _("A try that is not finished is not ranked."),
            _("New deals {when}.", when=countdown(ranking.next_deals_at)),
        ),
        *rows(
            Button(_("Share"), to("daily_share", day), "success")
            if page.mine and not ranking.shared
            else None,
            Button(_("Previous"), back) if page.number > 1 else None,
            Button(_("Next"), on) if page.number < page.last else None,
            Button(_("Rules and time zone"), to("settings")) if sets_up else None,
        ),
        Menu(to("void_pick"), _("Moderators: void a try"), ranked)
        if moderates and ranked
        else None,
    )


def _unfinished_text(_: Translator, ranking: DailyRanking) -> str | None:
    """An account that only looks at the cards for another is there for all to see."""
    names = [name_text(it.name) for it in ranking.tries if not (it.finished or it.voided)]
    shown = names[:_UNFINISHED_NAMED]
    if more := len(names) - len(shown):
        shown.append(_("{n} more", n=more))
    return _("Started, and not finished: {names}.", names=together(_, shown)) if shown else None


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
