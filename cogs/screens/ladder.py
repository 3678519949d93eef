"""The ladder, and what a match on it came to."""

from collections.abc import Collection

from cogs.screens.achievements import earned_text, tally_text
from cogs.screens.ending import podium_picture
from cogs.screens.leaderboard import board_picture, board_rows
from cogs.screens.onward import challenge_button, home_button, look_back_buttons
from cogs.screens.parts import (
    Button,
    Choice,
    Display,
    Menu,
    Screen,
    lines,
    picture,
    rows,
    screen,
    to,
)
from cogs.screens.seats import computer_plate
from cogs.screens.text import small, tidy
from cogs.screens.verdict import amendment_text, verdict_text
from engine.app.solo.ladder import Members, OwnLadder
from engine.competition import boards
from engine.competition.achievements import Feat
from engine.competition.ladder import LEAGUES, RULES, TOP, Outcome, Standing
from engine.tables.state import Ending
from engine.tables.views import TableView
from renderers import Opponent, Rung, draw_climb, draw_ladder
from words import Translator
from words.coach import LEVELS
from words.ladder import FEATS, LEAGUE_NAMES, PLACES, TRAITS


def league_text(_: Translator, standing: Standing) -> str:
    return f"{_league_name(_, standing.league)} · {_step_text(_, standing)}"


def achievements_text(_: Translator, earned: Collection[Feat]) -> str | None:
    names = ", ".join(_(FEATS[feat][0]) for feat in earned)
    return f"🏅 {tally_text(_, earned)} · {names}" if earned else None


def _league_name(_: Translator, league: int) -> str:
    """Never the bare word, which is also a kind of event."""
    return _("{name} league", name=_(LEAGUE_NAMES[league]))


def _step_text(_: Translator, standing: Standing) -> str:
    return _("Step {n} of {most}", n=standing.step, most=LEAGUES[standing.league].steps)


def _goal_text(_: Translator, standing: Standing) -> str:
    if steps := standing.to_next_league:
        name = _(LEAGUE_NAMES[standing.league + 1])
        return _.plural("{n} step to {name}.", "{n} steps to {name}.", steps, name=name)
    if steps := TOP - standing.height:
        return _.plural("{n} step to the top.", "{n} steps to the top.", steps)
    return _("You are at the top. Can you stay there?")


def _stakes_text(_: Translator, standing: Standing) -> str:
    gains = zip(PLACES, standing.at_stake, strict=True)
    told = " · ".join(f"{_(place)} {gain:+}" if gain else f"{_(place)} 0" for place, gain in gains)
    return _("Steps at stake: {steps}", steps=told.replace("-", "\N{MINUS SIGN}"))


def _danger_text(_: Translator, standing: Standing) -> str | None:
    if standing.step > 1 or min(standing.at_stake) == 0:
        return None
    below = _(LEAGUE_NAMES[standing.league - 1])
    return _("From this step, a bad match drops you to {name}.", name=below)


def _opponents(_: Translator, standing: Standing) -> tuple[Opponent, ...]:
    return tuple(
        Opponent(computer_plate(_, seat, level, character), _(LEVELS[level]), _(TRAITS[character]))
        for seat, (level, character) in enumerate(standing.opponents, 1)
    )


def _rung(_: Translator, standing: Standing) -> Rung:
    return Rung(
        standing.league, standing.step, _league_name(_, standing.league), _step_text(_, standing)
    )


def ladder_screen(display: Display, ladder: OwnLadder, *, has_members: bool) -> Screen:
    _, standing = display.words, ladder.standing
    opponents = _opponents(_, standing)
    leagues = tuple((_(name), it.steps) for name, it in zip(LEAGUE_NAMES, LEAGUES, strict=True))
    alt = lines(
        league_text(_, standing),
        " → ".join(name for name, _steps in leagues),
        f"{_('Your opponents')}:",
        *(f"{it.plate.name} ({it.level}): {it.trait}" for it in opponents),
    )
    terms = _(
        "{n} rounds against computers, with no hints or undo. Leaving is last place.",
        n=RULES.rounds,
    )
    gave_up = _("Your last match was not finished, so it counted as last place.")
    play = _("Back to your match") if ladder.under_way else _("Play a match")
    return screen(
        picture(display, alt, draw_ladder, _rung(_, standing), leagues, opponents),
        lines(
            gave_up if ladder.gave_up_last and not ladder.under_way else None,
            f"**{_goal_text(_, standing)}**",
            _stakes_text(_, standing),
            _danger_text(_, standing),
            small(terms),
        ),
        *rows(
            Button(play, to("ladder_play"), "success"),
            Button(_("Achievements"), to("ladder_feats")),
            Button(_("Players here"), to("ladder_members", 1)) if has_members else None,
            home_button(_),
            width=2,
        ),
    )


def members_screen(display: Display, members: Members) -> Screen:
    _, page = display.words, members.page

    def cells(row: boards.Standing) -> tuple[str, ...]:
        standing = Standing(row.score)
        return _(LEAGUE_NAMES[standing.league]), f"{standing.step}/{LEAGUES[standing.league].steps}"

    names = {it.user_id: tidy(it.name) for it in page.standings}
    voidable = tuple(
        Choice(
            f"{names[it.user_id]} · {_('Table {n}', n=it.table_id)} · {_(PLACES[it.place - 1])}",
            str(it.table_id),
        )
        for it in members.voidable
    )
    turning = (
        Button(_("Previous"), to("ladder_members", page.number - 1), disabled=page.number == 1),
        Button(_("Next"), to("ladder_members", page.number + 1), disabled=page.number == page.last),
    )
    headings, ranking = (_("Ladder league"), _("Step")), board_rows(_, page, cells)
    return screen(
        board_picture(display, _("Ladder"), _("Players here"), headings, ranking)
        if ranking
        else _("Nobody who plays here is on the ladder yet. Be the first."),
        *rows(
            Button(_("Ladder"), to("ladder_back"), "primary"), *(turning if page.last > 1 else ())
        ),
        Menu(to("void_pick"), _("Moderators: void a match"), voidable) if voidable else None,
    )


def ladder_ending(display: Display, view: TableView) -> Screen:
    _, outcome = display.words, view.afterword
    buttons = (
        *rows(
            Button(_("Next match"), to("ladder_play"), "success"), Button(_("Ladder"), to("ladder"))
        ),
        *rows(*look_back_buttons(_, view)),
        *rows(challenge_button(_, view), home_button(_)),
    )
    if not isinstance(outcome, Outcome):
        told = amendment_text(_, view) or verdict_text(_, view, view.verdict or ())
        return screen(told, podium_picture(display, view), *buttons)
    before, after, feats = outcome
    steps, change = LEAGUES[after.league].steps, after.height - before.height
    progress = (draw_climb, _rung(_, after), steps, change, after.to_next_league is not None)
    strip = picture(display, league_text(_, after), *progress)
    return screen(
        podium_picture(display, view),
        lines(*_gain_texts(_, view, outcome), *(earned_text(_, feat) for feat in feats)),
        strip,
        lines(
            f"{_goal_text(_, after)} {_danger_text(_, after) or ''}".strip(),
            small(_("Next match: {names}", names=_line_up(_, after))),
        ),
        *buttons,
    )


def _line_up(_: Translator, standing: Standing) -> str:
    return ", ".join(f"{it.plate.name} ({it.level})" for it in _opponents(_, standing))


def _gain_texts(_: Translator, view: TableView, outcome: Outcome) -> list[str | None]:
    before, after, _feats = outcome
    change, league = after.height - before.height, _league_name(_, after.league)
    if change > 0:
        moved = _.plural("up {n} step", "up {n} steps", change)
    elif change < 0:
        moved = _.plural("down {n} step", "down {n} steps", -change)
    else:
        moved = _("you keep your step")
    place = _(PLACES[view.verdict[0].place - 1]) if view.verdict else ""
    told: list[str | None] = [f"### {_('{place} place: {moved}', place=place, moved=moved)}"]
    if view.ending is Ending.PUT_DOWN:
        told.append(_("This match was put down, and not picked up in time."))
    elif view.ending:
        told.append(_("You left, which counts as last place."))
    if after.league > before.league:
        told.append(f"🎉 **{_('Promoted: {league}!', league=league)}**")
    elif after.league < before.league:
        told.append(_("You drop back: {league}.", league=league))
    return told
