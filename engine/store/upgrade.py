"""The part of the upgrade to schema 9 that SQL cannot do. It is run once, as one transaction.

An event that is over keeps the figures that its release gave it, so that release's arithmetic
is here, and nowhere else.
"""

import json
from statistics import fmean

import msgspec

from engine.calendar import Calendar, zone_of
from engine.competition.contest import Contest, Leg, Outcome, Stage, all_legs, unplayed
from engine.competition.formats import format_of
from engine.competition.scorecard import Scorecard
from engine.competition.standings import figures, is_scored
from engine.competition.waiting import witnesses_of
from engine.rules import SEATS
from engine.store.database import Database
from engine.store.deal_sets import DealSets
from engine.store.document_format import UNREADABLE, from_json
from engine.store.documents import Documents
from engine.store.settings import held_day_of
from engine.transaction import Statement

_DUE = "upgrade 9"


async def finish_upgrade(db: Database, now: float) -> None:
    if await db.recall(_DUE):
        done: Statement = ("DELETE FROM meta WHERE key = ?", (_DUE,))
        await db.write([*await _contests(db, now), *await _calendars(db, now), done])


async def _calendars(db: Database, now: float) -> list[Statement]:
    """Every server's days were Greenwich's, so for one that has a zone this is a change of zone."""
    statements: list[Statement] = []
    for guild_id, zone in await db.rows(
        "SELECT id, json_extract(data, '$.time_zone') AS zone FROM server_settings"
        " WHERE json_valid(data) AND zone IS NOT NULL"
    ):
        in_use = await DealSets(db).find(guild_id, str(Calendar().day(now))) is not None
        held = held_day_of(Calendar().moved_to(zone_of(zone), now, today_is_in_use=in_use))
        sql = "UPDATE server_settings SET data = json_patch(data, ?) WHERE id = ?"
        statements.append((sql, (json.dumps(held), guild_id)))
    return statements


async def _contests(db: Database, now: float) -> list[Statement]:
    statements: list[Statement] = []
    for (data,) in await db.rows("SELECT data FROM documents WHERE kind = 'contest'"):
        try:
            stored = msgspec.json.decode(data)
            contest = from_json(
                msgspec.json.encode(stored | {"up_at": stored.get("up_at") or 0}), Contest
            )
        except UNREADABLE:
            continue
        for _slot, leg in all_legs(contest):
            if leg.outcome and (leg.outcome.played or any(leg.outcome.points)):
                leg.outcome.took_part = [
                    it for it in leg.entrants if it not in leg.outcome.forfeits
                ]
            if leg.scorecard_id and (card := await Documents(db, Scorecard).get(leg.scorecard_id)):
                leg.begun, leg.witnesses = bool(card.rounds), witnesses_of(card, leg)
        if contest.started and not contest.up_at:
            # A deadline that has passed unmet shows that the bot has been down since before it.
            due = (contest.stages[slot.stage].deadline for slot, _leg in unplayed(contest))
            contest.up_at = min([now, *(deadline - 1 for deadline in due if deadline)])
        _keep_figures(contest, is_first=stored.get("counting", 1) == 1)
        statements += Documents(db, Contest).saving(contest)
    return statements


def _keep_figures(contest: Contest, is_first: bool) -> None:
    format = format_of(contest)
    # In a knockout under way, those who have gone on stay gone on.
    settled = contest.stages if contest.over else contest.stages[:-1] * format.traits.eliminates
    for stage in settled if contest.duplicate else ():
        stage.kept_points = _duplicate_points(stage)
    if not (contest.over and contest.started):
        return
    if is_first and format.traits.seasonal:
        for stage in contest.stages:
            stage.kept_figures = figures(contest, stage, _first_league_points)
    if is_first and format.traits.eliminates:
        sums = {it.entrant: it[2:6] for it in format.standings(contest)}
        contest.kept_places = {
            entrant: 1 + sum(other > own for other in sums.values())
            for entrant, own in sums.items()
        }
    contest.kept_winners = format.winners(contest)


def _duplicate_points(stage: Stage) -> dict[int, int]:
    """Nobody was compared with a seat that had been forfeited."""
    legs = [fixture.legs[0] for fixture in stage.fixtures] if is_scored(stage) else []
    done = [(leg, leg.outcome) for leg in legs if leg.outcome]
    points = {}
    for leg, outcome in done:
        for entrant in leg.entrants:
            seat = leg.seats.index(entrant)
            others = [
                it.points[seat]
                for there, it in done
                if it.played and it is not outcome and there.seats[seat] not in it.forfeits
            ]
            points[entrant] = outcome.points[seat] - round(fmean(others or [0]))
    return points


def _first_league_points(entrant: int, leg: Leg, outcome: Outcome, _card_points: int) -> int:
    """A walkover was worth 2, and an empty seat was a rival."""
    if not outcome.played and not any(outcome.points):
        return 20
    mine = outcome.points[leg.seats.index(entrant)]
    beaten = [
        1
        if leg.seats[seat] in outcome.forfeits
        else (1 + (mine > outcome.points[seat]) - (mine < outcome.points[seat])) / 2
        for seat in SEATS
        if leg.seats[seat] != entrant
    ]
    return round(30 * fmean(beaten))
