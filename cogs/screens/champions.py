"""Champions: their announcements, a player's trophies, and the hall of fame."""

from collections import Counter
from collections.abc import Sequence

from babel.dates import format_date

from cogs.screens.leaderboard import hall_button
from cogs.screens.parts import (
    Button,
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
from cogs.screens.text import escape, name_text
from engine.app.players.boards import HallOfFame, NewSeason
from engine.calendar import days_of
from engine.competition.contest import Contest
from engine.competition.trophies import Trophy
from engine.rules import points_text
from engine.tables.choices import Title
from renderers import draw_champion
from renderers.champion import MOST_NAMES
from words import N_, Translator
from words.cards import together
from words.contests import member_name

_KINDS = {
    "all": N_("All trophies"),
    Title.WEEK: N_("Weeks"),
    Title.SEASON: N_("Seasons"),
    Title.EVENT: N_("Events"),
}
_SIGNS = {Title.WEEK: "🥇", Title.SEASON: "👑", Title.EVENT: "🏆"}
_ON_SHELF, _NAMED_IN_HALL = 3, 3


def week_screen(display: Display, trophy: Trophy) -> Screen:
    _ = display.words
    title = _("Champion of the week")
    return screen(
        lines(f"### 🥇 {title}", trophy_name(_, trophy)),
        _won_text(_, trophy),
        _trophy_picture(display, title, trophy),
        *rows(Button(_("Open a table"), to("welcome_table"), "primary"), hall_button(_)),
        mentions=sorted(trophy.holders)[:MOST_NAMES],
    )


def season_news_screen(display: Display, news: NewSeason) -> Screen:
    _, trophy = display.words, news.trophy
    head = f"### 👑 {_('Season {n} has begun.', n=news.number)}"
    if trophy is None:
        return screen(head, _("The last one had no match between people, and so no champion."))
    title = _("Champion of the season")
    return screen(
        head,
        lines(f"**{trophy_name(_, trophy)}**", _won_text(_, trophy)),
        _trophy_picture(display, title, trophy) if news.pictured else None,
        *rows(hall_button(_)),
        mentions=sorted(trophy.holders)[:MOST_NAMES],
    )


def event_picture(display: Display, contest: Contest, entrants: Sequence[int]) -> Picture | str:
    _ = display.words
    names = [member_name(_, it) for n in entrants for it in contest.entrants[n].members]
    field = _.plural("{n} entrant.", "{n} entrants.", len(contest.entrants)).rstrip(".।")
    return _picture(display, contest.name, f"{_('Champion')} · {field}", names)


def shelf_text(_: Translator, trophies: Sequence[Trophy]) -> str | None:
    """How many of each kind, and the newest few."""
    if not trophies:
        return None
    counts = Counter(trophy.title for trophy in trophies)
    kinds = (f"{_SIGNS[it]} {_(_KINDS[it])}: {counts[it]}" for it in Title if counts[it])
    newest = (f"- {trophy_name(_, it)}" for it in trophies[:_ON_SHELF])
    return lines(f"**{_('Trophies')}** · {' · '.join(kinds)}", *newest)


def hall_screen(display: Display, hall: HallOfFame) -> Screen:
    _, kind = display.words, hall.title or "all"
    told = [
        f"{_SIGNS[it.title]} **{together(_, _some(_, _names(_, it), _NAMED_IN_HALL, True))}**"
        f" · {trophy_name(_, it)}"
        for it in hall.trophies
    ]
    turning = rows(
        Button(_("Previous"), to("hall_page", kind, hall.number - 1), disabled=hall.number == 1),
        Button(
            _("Next"), to("hall_page", kind, hall.number + 1), disabled=hall.number == hall.last
        ),
    )
    empty = _("No champions yet. Top the leaderboard for a week or a season, or win an event.")
    return screen(
        lines(f"### {_('Hall of fame')}", *(told or [empty])),
        *(turning if hall.last > 1 else ()),
        Menu(to("hall_kind"), _("Trophies"), menu_choices(_, _KINDS, kind)),
    )


def trophy_name(_: Translator, trophy: Trophy) -> str:
    if trophy.title is Title.SEASON:
        return _("Season {n}", n=trophy.key)
    if trophy.title is Title.EVENT:
        return f"{escape(trophy.event) or _('An event')} · <t:{round(trophy.at)}:d>"
    monday, _after = days_of(trophy.key)
    return _("Week of {day}", day=format_date(monday, "d MMMM y", locale=_.language))


def _names(_: Translator, trophy: Trophy) -> list[str]:
    return [winner.name or _("Anonymous") for winner in trophy.winners]


def _some(_: Translator, names: list[str], most: int, as_text: bool = False) -> list[str]:
    shown = names if len(names) <= most else names[: most - 1]
    more = [_("{n} more", n=len(names) - len(shown))] * (len(names) > most)
    return [*(map(name_text, shown) if as_text else shown), *more]


def _won_text(_: Translator, trophy: Trophy) -> str:
    names = together(_, _some(_, _names(_, trophy), MOST_NAMES, True))
    won = N_("Joint winners: {names}!") if len(trophy.winners) > 1 else N_("The winner: {names}!")
    called = " ".join(f"<@{it}>" for it in sorted(trophy.holders)[:MOST_NAMES])
    return f"{_(won, names=names)} {called}"


def _trophy_picture(display: Display, title: str, trophy: Trophy) -> Picture | str:
    _ = display.words
    points = f"{_('Points')}: {points_text(trophy.points or 0)}"
    return _picture(display, title, f"{trophy_name(_, trophy)} · {points}", _names(_, trophy))


def _picture(display: Display, title: str, subtitle: str, names: list[str]) -> Picture | str:
    shown = _some(display.words, names, MOST_NAMES)
    alt = f"{title}: {together(display.words, shown)}. {subtitle}"
    return picture(display, alt, draw_champion, title, subtitle, tuple(shown))
