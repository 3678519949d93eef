"""A contest's own message: sign-up, standings, the bracket, and the tables of a round."""

from collections import Counter
from collections.abc import Sequence

from cogs.screens.leaderboard import board_picture
from cogs.screens.lobby import terms_text
from cogs.screens.parts import Block, Button, Display, Screen, lines, picture, rows, screen, to
from cogs.screens.text import countdown, escape, name_text
from cogs.screens.waiting import check_in_button, waiting_buttons, waiting_text
from engine.competition.contest import Contest, State, unplayed
from engine.competition.draws import per_table
from engine.competition.formats import format_of
from engine.competition.formats.knockout import tie_breaks
from engine.competition.pairing import table_sizes
from engine.competition.standings import has_deals_to_play, stage_points
from engine.competition.waiting import Wait, waits_of
from engine.rules import points_text
from renderers import BoardRow, Box, Column, Entry, draw_bracket
from renderers.bracket import MOST_BOXES, MOST_COLUMNS
from renderers.clipping import in_a_bracket, on_a_board
from words import Translator
from words.contests import (
    FORMAT_WORDS,
    TIE_BREAKS,
    entrant_names,
    fixture_name,
    stage_name,
    stage_number,
    state_text,
)
from words.length import Shorten, length, with_names_to_fit
from words.namesakes import Shown
from words.options import length_text

_NAMES_SHOWN, _ROWS, _TABLES = 24, 12, 8
_TEXT_LIMIT = 4000
LAST_PAGE = 9999


def contest_title(contest: Contest) -> str:
    return f"**{escape(contest.name)}** (#{contest.id})"


def contest_screen(
    display: Display,
    contest: Contest,
    page: int | None = None,
    asker: int | None = None,
    waits: Sequence[Wait] | None = None,
) -> Screen:
    _, waits = display.words, waits_of(contest) if waits is None else waits
    awaited, next_steps = waiting_text(_, contest, waits, asker), waiting_buttons(_, contest, waits)
    kind = [
        *[_("Every week")] * contest.is_game_night,
        _(FORMAT_WORDS[contest.format].name),
        *[_("Season {n}", n=contest.season)] * (contest.season > 1),
    ]
    kind += [_("Duplicate scoring")] * contest.duplicate + [_("Real cards")] * contest.real_cards
    if contest.started:
        kind.append(_("Each match: {length}", length=length_text(_, contest.rules)))
    head = lines(
        f"### {escape(contest.name)} (#{contest.id})", " · ".join(kind), state_text(_, contest)
    )
    if not contest.started:
        return screen(head, *([] if contest.over else _sign_up(_, contest, awaited, next_steps)))
    # Escaping may double a description.
    limit = min(display.description_limit, (_TEXT_LIMIT - length(head + awaited)) // 2)
    shown, page, last = (_bracket if format_of(contest).traits.eliminates else _table)(
        display, contest, page, asker, limit
    )
    turning = rows(
        Button(
            _("Previous"),
            to("event_page", contest.id, max(page - 1, 0), "back"),
            disabled=page == 0,
        ),
        Button(_("Next"), to("event_page", contest.id, page + 1, "on"), disabled=page == last),
    )
    late_entry = format_of(contest).traits.late_entries and not contest.over
    return screen(
        head,
        shown,
        *(turning if last else ()),
        awaited,
        *rows(*next_steps, width=3),
        *rows(
            Button(
                _("Season {n}", n=contest.season + 1),
                to("event_page", contest.next_season, 0, "open"),
                "primary",
            )
            if contest.next_season
            else None,
            None
            if contest.over
            else Button(_("My table"), to("event_table", contest.id), "primary"),
            Button(_("Tables"), to("event_draw", contest.id, LAST_PAGE, "open")),
            Button(_("Join"), to("event_join", contest.id)) if late_entry else None,
            None if contest.over else Button(_("Withdraw"), to("event_withdraw", contest.id, 0)),
        ),
    )


def _sign_up(
    _: Translator, contest: Contest, awaited: str, next_steps: list[Button]
) -> list[Block]:
    checking = contest.state is State.CHECK_IN
    names = [
        name_text(name)
        + (" …" if not contest.is_whole(it) else " ✅" * (checking and it.checked_in))
        for name, it in zip(entrant_names(_, contest), contest.entrants, strict=True)
    ]
    listed = ", ".join(names[-_NAMES_SHOWN // (1 + contest.pairs) :])
    return [
        terms_text(_, contest, contest.duplicate),
        lines(
            _("Two are enough: computers fill the empty seats.") if contest.is_game_night else None,
            _.plural("{n} entrant.", "{n} entrants.", len(names)),
            listed,
        ),
        awaited,
        *rows(
            Button(_("Join"), to("event_join", contest.id), "primary"),
            Button(_("Withdraw"), to("event_withdraw", contest.id, 0)),
        ),
        *rows(*dict.fromkeys([*[check_in_button(_, contest)] * checking, *next_steps])),
    ]


def _table(
    display: Display, contest: Contest, page: int | None, asker: int | None, limit: int
) -> tuple[Block, int, int]:
    _, own_score = display.words, FORMAT_WORDS[contest.format].score
    sizes = Counter(it.division for it in contest.entrants)
    pages = [(n, at) for n in sorted(sizes) for at in range(0, sizes[n], _ROWS)]
    page = min(page or 0, len(pages) - 1)
    division, first = pages[page]
    mine = contest.entrant_of(asker) if asker else None
    # Only this page's division: a league may have 64.
    table = format_of(contest).standings(contest, division)
    shown = table[first : first + _ROWS]
    shown += [line for line in table if line.entrant == mine and line not in shown]
    names = entrant_names(_, contest, *([] if display.text_only else [on_a_board]))
    ranking = tuple(
        BoardRow(
            line.place,
            "✖ " * contest.entrants[line.entrant].withdrawn + names[line.entrant],
            (
                *[points_text(line.score)] * bool(own_score),
                points_text(line.points),
                str(line.played),
            ),
            line.entrant == mine,
        )
        for line in shown
    )
    headings = (*([_(own_score)] if own_score else []), _("Points"), _("Matches"))
    subtitle = stage_name(_, contest, current_stage(contest))
    if contest.divisions > 1:
        subtitle = f"{_('Division {n}', n=division + 1)} · {subtitle}"
    drawn = board_picture(display, contest.name, subtitle, headings, ranking, limit)
    return drawn, page, len(pages) - 1


def current_stage(contest: Contest) -> int:
    return next((slot.stage for slot, _leg in unplayed(contest)), len(contest.stages) - 1)


def _boxes(_: Translator, contest: Contest, number: int, *places: Shown) -> list[Box]:
    stage = contest.stages[number]
    points, boxes = stage_points(contest, stage), []
    decided = not (contest.duplicate and has_deals_to_play(stage))
    on = set(format_of(contest).going_on(contest, stage) if decided else ())
    has_ties = decided and format_of(contest).traits.eliminates
    ties = dict(enumerate(tie_breaks(contest, stage))) if has_ties else {}
    names = entrant_names(_, contest, *places)
    for at, fixture in enumerate(stage.fixtures):
        leg = fixture.legs[0]
        out = leg.outcome.forfeits if leg.outcome else []
        bye = leg.outcome is not None and not leg.outcome.played and not any(leg.outcome.points)
        scores = {
            it: points_text(points[it]) for it in leg.entrants if it in points and not bye
        } | dict.fromkeys(out, "✖")
        if leg.outcome and leg.outcome.voided:
            scores = dict.fromkeys(leg.entrants, "—")
        seated = [Entry(names[it], scores.get(it, ""), it in on, it) for it in leg.entrants]
        note = _(TIE_BREAKS[tie]) if (tie := ties.get(at)) else ""
        boxes.append(Box((*seated, *[Entry(_("To be decided"))] * len(leg.awaited)), note))
    return boxes


def _told(box: Box, shorten: Shorten = str) -> str:
    told = (f"{shorten(it.name)} {it.points}".strip() + " ✅" * it.goes_on for it in box.entries)
    return ", ".join(told) + f" ({box.note})" * bool(box.note)


def _to_come(_: Translator, contest: Contest) -> tuple[Column, ...]:
    """The rounds that have yet to be drawn, as they will be if nobody withdraws."""
    columns: list[Column] = []
    tables, seats = len(contest.stages[-1].fixtures), per_table(contest)
    while tables > 1 and not contest.over:
        sizes = table_sizes(tables * seats // 2, seats)
        number, tables = len(contest.stages) + len(columns), len(sizes)
        boxes = tuple(Box((Entry("…"),) * size) for size in sizes)
        columns.append(Column(stage_name(_, contest, number, tables), boxes, number, tables))
    return tuple(columns)


def _bracket(
    display: Display, contest: Contest, page: int | None, _asker: int | None, limit: int
) -> tuple[Block, int, int]:
    _, columns = display.words, []
    for number in range(len(contest.stages)):
        boxes = _boxes(_, contest, number, *([] if display.text_only else [in_a_bracket]))
        for at in range(0, len(boxes), MOST_BOXES):
            part = tuple(boxes[at : at + MOST_BOXES])
            which = f" · {at + 1}" + f"–{at + len(part)}" * (len(part) > 1)
            heading = stage_name(_, contest, number) + which * (len(boxes) > MOST_BOXES)
            columns.append(Column(heading, part, number, len(boxes)))
    # Counted from the end, so that the newest rounds share a page.
    across = MOST_COLUMNS - contest.pairs
    pages = [tuple(columns[max(0, end - across) : end]) for end in range(len(columns), 0, -across)][
        ::-1
    ]
    page = len(pages) - 1 if page is None else min(page, len(pages) - 1)
    shown = pages[page]
    newest_first, to_come = shown[::-1], _to_come(_, contest)
    if len(columns) + len(to_come) <= across:
        shown += to_come
    champions = format_of(contest).winners(contest) if contest.state is State.FINISHED else []

    def tell(shorten: Shorten) -> str:
        return lines(
            *(
                f"{it.heading}: " + lines(*(f"{_told(box, shorten)}." for box in it.boxes))
                for it in newest_first
            )
        )

    alt = with_names_to_fit(tell, limit)
    drawn = picture(display, alt, draw_bracket, contest.name, shown, tuple(champions))
    return drawn, page, len(pages) - 1


def draw_screen(display: Display, contest: Contest, page: int) -> Screen:
    """Every table in seat order, a few to a page. `LAST_PAGE` opens at the round being played."""
    _ = display.words
    pages = [
        (n, at)
        for n, stage in enumerate(contest.stages)
        for at in range(0, len(stage.fixtures), _TABLES)
    ]
    page = pages.index((current_stage(contest), 0)) if page >= len(pages) else page
    number, first = pages[page]
    stage, boxes = contest.stages[number], _boxes(_, contest, number)
    told = (
        f"**{fixture_name(_, contest, number, at)}**" + f"\n{escape(_told(boxes[at]))}"
        for at in range(first, min(first + _TABLES, len(boxes)))
    )
    due = _("Due {when}.", when=countdown(stage.deadline)) if stage.deadline else None
    # An organiser's commands ask for the number.
    numbered = stage_number(_, contest, number)
    title = contest_title(contest) + f" · {numbered}" * (numbered != stage_name(_, contest, number))
    return screen(
        lines(title, due, *told),
        *rows(
            Button(
                _("Previous"),
                to("event_draw", contest.id, max(page - 1, 0), "back"),
                disabled=page == 0,
            ),
            Button(
                _("Next"),
                to("event_draw", contest.id, page + 1, "on"),
                disabled=page == len(pages) - 1,
            ),
        ),
    )
