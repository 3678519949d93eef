"""The daily contest: its ending, its rankings, everyone's bids, and a result to share."""

from datetime import timedelta
from itertools import dropwhile

from cogs.screens.achievements import earned_text
from cogs.screens.leaderboard import board_picture, board_rows, ranked_names
from cogs.screens.onward import home_button, look_back_buttons
from cogs.screens.parts import (
    Button,
    Choice,
    Display,
    Menu,
    Picture,
    Screen,
    lines,
    picture,
    rows,
    screen,
    to,
)
from cogs.screens.seats import computer_plate, plates
from cogs.screens.text import countdown, name_text, small
from cogs.screens.verdict import amendment_text
from engine.app.servers.outlet import Morning
from engine.app.solo.daily import DailyBids, DailyRanking, DailyWeek, Mark, Share
from engine.competition.boards import Page
from engine.competition.daily import (
    DAYS_FOR_A_GRACE,
    MOST_GRACES,
    DailyOutcome,
    Rounds,
    Streak,
    points_of,
    rounds_in,
)
from engine.players.levels import Level
from engine.rules import Hand, Suit, points_text
from engine.tables.state import Ending
from engine.tables.views import TableView
from renderers import BidsRow, Duel, draw_bids, draw_duel
from words import N_, Translator
from words.cards import together
from words.length import Shorten, with_names_to_fit
from words.options import as_named, rules_name

_UNFINISHED_NAMED = 20
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_SQUARES = {
    Mark.MISSED: "⬛",
    Mark.FINISHED: "🟨",
    Mark.MATCHED_EXPERT: "🟩",
    Mark.BEAT_EXPERT: "🟩",
}
_FEATS = {
    Mark.MATCHED_EXPERT: N_("🦁 Matched the expert on the same cards!"),
    Mark.BEAT_EXPERT: N_("🦁 Beat the expert on the same cards!"),
}


def daily_ending(display: Display, view: TableView) -> Screen:
    _, outcome, day = display.words, view.afterword, view.setup.day
    if not isinstance(outcome, DailyOutcome):
        return _unranked_ending(_, view)
    share = Button(_("Share"), to("daily_share_in", outcome.place_id, day), "success")
    return screen(
        _duel_picture(display, view, outcome),
        lines(*(earned_text(_, it) for it in outcome.feats), _streak_lines(_, outcome.streak)),
        *rows(
            None if outcome.is_shared else share,
            Button(_("Ranking"), to("daily_result_in", outcome.place_id, day), "primary"),
            Button(_("All bids"), to("daily_bids", view.id)),
        ),
        *rows(*look_back_buttons(_, view)),
        *rows(
            None if outcome.expert else Button(_("Refresh"), to("refresh", view.id)),
            None if outcome.has_reminder else Button(_("Remind me"), to("daily_remind")),
            home_button(_),
        ),
    )


def _unranked_ending(_: Translator, view: TableView) -> Screen:
    if view.ending is None and not view.voided:
        # Its place could not be read, or is no longer kept.
        return screen(
            _("You finished on {points}.", points=points_text(view.game.totals[0])),
            *rows(Button(_("Refresh"), to("refresh", view.id)), *look_back_buttons(_, view)),
            *rows(home_button(_)),
        )
    why = {
        Ending.PUT_DOWN: _("The day ended before you finished."),
        Ending.MODERATOR: _("A moderator ended this table."),
    }
    return screen(
        lines(
            why.get(view.ending) if view.ending else None,
            amendment_text(_, view) or _("A try that is not finished is not ranked."),
        ),
        *rows(*look_back_buttons(_, view)),
        *rows(Button(_("Daily contest"), to("daily_play"), "primary"), home_button(_)),
    )


def _duel_picture(display: Display, view: TableView, outcome: DailyOutcome) -> Picture | str:
    _, own, (place, size, is_tied) = display.words, rounds_in(view.game.sheet), outcome.placing
    if view.setup.guild_id is None:
        title = _("Daily contest finished")
    elif size == 1:
        title = _("Only you have finished so far")
    elif is_tied:
        title = _("You share place {n} of {size}", n=place, size=size)
    else:
        title = _("You are number {n} of {size}", n=place, size=size)
    rules = rules_name(_, as_named(view.game.rules))
    subtitle = f"{_('Daily contest {day}', day=view.setup.day)} · {rules}"
    verdict = _versus_text(_, points_of(own), outcome.expert)
    duel = Duel(title, subtitle, own, outcome.expert, verdict, place == 1 and size > 1)
    player = plates(_, view)[0]
    expert = computer_plate(_, 0, Level.EXPERT)._replace(name=_("Expert"))
    alt = lines(
        f"{title}. {subtitle}.",
        _rounds_text(_, player.name, own),
        _rounds_text(_, expert.name, outcome.expert) if outcome.expert else None,
        verdict,
    )
    return picture(display, alt, draw_duel, duel, (player, expert))


def _versus_text(_: Translator, points: int, expert: Rounds | None) -> str:
    if expert is None:
        return _("The expert is still playing your cards.")
    lead = points - points_of(expert)
    if lead > 0:
        return _("You beat the expert by {points} on the same cards!", points=points_text(lead))
    if lead < 0:
        return _("The expert scored {points} more on the same cards.", points=points_text(-lead))
    return _("You matched the expert on the same cards!")


def _rounds_text(_: Translator, name: str, rounds: Rounds) -> str:
    each = (_("bid {bid}, won {won}", bid=it.bid, won=it.won) for it in rounds)
    return f"{name}: {points_text(points_of(rounds))} ({'; '.join(each)})"


def streak_text(_: Translator, streak: int, graces: int = 0) -> str:
    days = _.plural("🔥 {n} day in a row", "🔥 {n} days in a row", streak)
    held = _.plural("🛡️ {n} day of grace", "🛡️ {n} days of grace", graces)
    return f"{days} · {held}" if graces else days


def _streak_lines(_: Translator, streak: Streak) -> str | None:
    if not streak.days:
        return None
    if streak.was_saved:
        note = _("A day of grace saved your streak.")
    elif streak.graces < MOST_GRACES:
        note = _.plural(
            "{n} more day earns a day of grace, which covers a missed day.",
            "{n} more days earn a day of grace, which covers a missed day.",
            DAYS_FOR_A_GRACE - streak.days % DAYS_FOR_A_GRACE,
        )
    else:
        note = None
    return lines(streak_text(_, streak.days, streak.graces), small(note))


def ranking_screen(
    display: Display, ranking: DailyRanking, *, moderates: bool, sets_up: bool
) -> Screen:
    """`sets_up` is for a DM or a group DM, where anyone may choose the rules and the time zone."""
    _, day, page = display.words, ranking.day, ranking.page
    standings = board_rows(_, page, lambda line: (points_text(line.score),))
    title, rules = _("Daily contest {day}", day=day), rules_name(_, as_named(ranking.rules))
    tables = {it.user_id: str(it.table_id) for it in ranking.tries if it.finished}
    own = tables.get(page.mine.user_id) if page.mine else None
    ranked = tuple(
        Choice(f"{it.place}. {it.name}", tables[it.user_id])
        for it in page.standings
        if it.user_id in tables
    )
    is_unranked = ranking.used_today and not page.mine
    return screen(
        board_picture(display, title, rules, (_("Points"),), standings),
        _unfinished_text(_, ranking),
        lines(
            f"🦁 {_versus_text(_, page.mine.score, ranking.expert)}" if page.mine else None,
            _("You have used today's try.") if ranking.used_today else None,
            _("A try that is not finished is not ranked.") if is_unranked else None,
            _("New deals {when}.", when=countdown(ranking.next_deals_at)),
            _streak_lines(_, ranking.run),
        ),
        *rows(
            Button(_("Share"), to("daily_share", day), "success")
            if page.mine and not ranking.shared
            else None,
            Button(_("All bids"), to("daily_bids", own)) if own else None,
            Button(_("The week"), to("daily_week", day)),
        ),
        *rows(*_page_buttons(_, page, "daily_page", day)),
        *rows(
            Button(_("Remind me"), to("daily_remind")),
            Button(_("Rules and time zone"), to("settings")) if sets_up else None,
            home_button(_),
        ),
        Menu(to("void_pick"), _("Moderators: void a try"), ranked)
        if moderates and ranked
        else None,
    )


def _page_buttons(_: Translator, page: Page, action: str, of: object) -> list[Button | None]:
    return [
        Button(_("Previous"), to(action, of, page.number - 1)) if page.number > 1 else None,
        Button(_("Next"), to(action, of, page.number + 1)) if page.number < page.last else None,
    ]


def _unfinished_text(_: Translator, ranking: DailyRanking) -> str | None:
    """An account that only looks at the cards for another is there for all to see."""
    names = [name_text(it.name) for it in ranking.tries if not (it.finished or it.voided)]
    shown = names[:_UNFINISHED_NAMED]
    if more := len(names) - len(shown):
        shown.append(_("{n} more", n=more))
    return _("Started, and not finished: {names}.", names=together(_, shown)) if shown else None


def week_table_screen(display: Display, week: DailyWeek) -> Screen:
    _, monday = display.words, week.monday
    standings = board_rows(_, week.page, lambda it: (points_text(it.score), str(it.details[0])))
    days = f"{monday} – {monday + timedelta(6)}"
    other = monday + timedelta(-7 if week.is_current else 7)
    return screen(
        board_picture(display, _("The week's dailies"), days, (_("Points"), _("Days")), standings),
        small(_("Today's points are added once you have played."))
        if week.leaves_out_today
        else None,
        *rows(
            Button(_("Play"), to("daily_play"), "success") if week.leaves_out_today else None,
            *_page_buttons(_, week.page, "daily_week_page", monday),
            Button(
                _("Last week") if week.is_current else _("The week after"),
                to("daily_week_page", other, 1),
            ),
        ),
    )


def bids_screen(display: Display, bids: DailyBids) -> Screen:
    _, page = display.words, bids.page
    names = ranked_names(_, [it for it, _rounds in bids.tries])
    shown = tuple(
        BidsRow(it.place, name, rounds, it == page.mine)
        for (it, rounds), name in zip(bids.tries, names, strict=True)
    )
    if bids.expert:
        shown = (BidsRow(None, _("Expert"), bids.expert), *shown)
    title = f"{_('All bids')} · {bids.day}"

    def tell(shorten: Shorten) -> str:
        told = (
            f"{f'{it.place}.' if it.place else '🦁'} {shorten(it.name)}: "
            + ", ".join(f"{played.won}/{played.bid}" for played in it.rounds)
            + f" · {points_text(points_of(it.rounds))}"
            for it in shown
        )
        return lines(f"{title} ({_('won/bid · points')})", *told)

    alt = with_names_to_fit(tell, display.description_limit)
    key = _("Each bid, and the tricks over or under it")
    hands = (f"**{_('Round {n}', n=n)}** {_hand_text(it)}" for n, it in enumerate(bids.hands, 1))
    return screen(
        picture(display, alt, draw_bids, title, key, shown) if shown else None,
        lines(*hands),
        *rows(*_page_buttons(_, page, "daily_bids_page", bids.table_id)),
    )


def _hand_text(hand: Hand) -> str:
    suits = ([card for card in hand if card.suit is suit] for suit in Suit)
    return "  ".join(
        " ".join([cards[0].suit.symbol, *(it.face for it in cards)]) for cards in suits if cards
    )


def share_screen(display: Display, name: str, share: Share) -> Screen:
    _, (place, size, is_tied), name = display.words, share.placing, name_text(name)
    if not share.has_company:
        told = _("{name} finished the daily contest.", name=name)
    elif size == 1:
        told = _("Only {name} has finished so far. Who is next?", name=name)
    elif is_tied:
        told = _("{name} shares place {n} of {size} so far.", name=name, n=place, size=size)
    else:
        told = _("{name} is number {n} of {size} so far.", name=name, n=place, size=size)
        if place < size and place in _MEDALS:
            told = f"{_MEDALS[place]} {told}"
    feat = _FEATS.get(share.marks[-1])
    key = _("Day by day here: 🟩 as good as the expert · 🟨 finished")
    # A newcomer has missed nothing.
    marks = dropwhile(lambda it: it is Mark.MISSED, share.marks)
    return screen(
        lines(
            f"**{_('Daily contest {day}', day=share.day)}** · /daily",
            told,
            _(feat) if feat else None,
            "".join(_SQUARES[it] for it in marks),
            streak_text(_, share.streak.days),
            small(key),
        ),
        *rows(Button(_("Play"), to("daily_play"), "success")),
    )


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
