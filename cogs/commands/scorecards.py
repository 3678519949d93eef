"""Keeping score for a game with real cards."""

from discord import app_commands

from cogs.following.scorecards import post_card
from cogs.kit import typed
from cogs.kit.feature import Feature, slash, tap
from cogs.kit.members import mentioned
from cogs.kit.options import RULES_OPTIONS, Rounds, choices
from cogs.kit.request import Request
from cogs.screens.corrections import reopening_screen
from cogs.screens.scorecard import (
    confirmed_screen,
    correction_form,
    round_form,
    scorecard_screen,
    which_card_screen,
)
from engine.app.contests.scorecards import Edited
from engine.competition.corrections import Unconfirmed
from engine.competition.players import Player
from engine.competition.scorecard import names_pairs
from engine.refusals import Refused, Why
from engine.rules import SEATS
from words import N_
from words.options import PRESET_NAMES


class Scorecards(Feature):
    @app_commands.command(description=N_("Keep score for a game with real cards"))
    @app_commands.describe(
        players=N_(
            "Four names or mentions in seat order, or A & B, C & D. Leave out to fetch your card"
        ),
        **RULES_OPTIONS,
    )
    @app_commands.choices(preset=choices(PRESET_NAMES))
    @slash
    async def scorecard(
        self,
        request: Request,
        players: app_commands.Range[str, 1, 200] | None = None,
        partners: bool | None = None,
        rounds: Rounds | None = None,
        preset: str | None = None,
    ) -> None:
        if players is not None:
            groups = await _players(request, players)
            if partners is None and names_pairs(groups):
                partners = True
            rules = request.caller.rules(preset, partners=partners, rounds=rounds)
            await post_card(
                request, await request.app.scorecards.create(request.caller, groups, rules)
            )
        elif (partners, rounds, preset) != (None, None, None):
            raise Refused(Why.FOUR_NAMES)
        elif len(cards := await request.app.scorecards.own(request.caller)) == 1:
            await post_card(request, cards[0])
        else:
            await request.send(which_card_screen(request.display, cards))

    @tap("card_fetch")
    async def fetch(self, request: Request) -> None:
        number = request.pick(typed.whole)
        await post_card(request, await request.app.scorecards.to_edit(request.caller, number))

    @tap("card_form")
    async def show_form(self, request: Request, number: int) -> None:
        card = await request.app.scorecards.to_edit(request.caller, number)
        if until := (await request.app.scorecards.ruling(card)).waits_until:
            await _show(request, Edited(card, Refused(Why.WAITS_OUT_BAR, when=until)))
        else:
            await request.show_form(round_form(request.display, card))

    @tap("card_enter")
    async def enter(self, request: Request, number: int, version: int) -> None:
        bids = typed.whole_numbers(request.typed.get("bids", ""))
        tricks = _numbers(request, "tricks")
        await _show(
            request,
            await request.app.scorecards.enter(request.caller, number, version, bids, tricks),
        )

    @tap("card_correction")
    async def show_correction_form(self, request: Request, number: int) -> None:
        card = await request.app.scorecards.to_edit(request.caller, number)
        if card.rounds and not (await request.app.scorecards.ruling(card)).closed:
            await request.show_form(correction_form(request.display, card))
        else:
            await _show(request, Edited(card, Refused(Why.CARD_CHANGED)))

    @tap("card_correct")
    async def correct(self, request: Request, number: int, version: int) -> None:
        text = request.typed.get("round", "").strip()
        round = int(text) if text.isdecimal() and len(text) <= 2 else 0
        entry = (round, _numbers(request, "bids"), _numbers(request, "tricks"))
        await _show(
            request, await request.app.scorecards.correct(request.caller, number, version, *entry)
        )

    @tap("card_undo")
    async def undo(self, request: Request, number: int, version: int) -> None:
        await _show(request, await request.app.scorecards.undo(request.caller, number, version))

    @tap("card_reopen")
    async def reopen(self, request: Request, number: int) -> None:
        await _show(request, await request.app.scorecards.reopen(request.caller, number))

    @tap("card_confirm")
    async def confirm(self, request: Request, number: int, version: int) -> None:
        if edited := await _confirm(request, number, version, 0):
            await _show(request, edited)

    @tap("card_mend")
    async def confirm_reopening(
        self, request: Request, number: int, version: int, agreed: int
    ) -> None:
        if edited := await _confirm(request, number, version, agreed):
            if edited.refusal:
                raise edited.refusal
            await request.update(confirmed_screen(request.display))


async def _confirm(request: Request, number: int, version: int, agreed: int) -> Edited | None:
    """None if the organiser has first been asked about the tables that it would reopen."""
    try:
        return await request.app.scorecards.confirm(request.caller, number, version, agreed)
    except Unconfirmed as question:
        await request.send(
            reopening_screen(request.display, question, "card_mend", number, version)
        )
        return None


async def _players(request: Request, text: str) -> list[list[Player]]:
    groups = typed.players(text)
    # Before Discord is asked about any of them.
    if sum(map(len, groups)) != len(SEATS):
        raise Refused(Why.FOUR_NAMES)
    return [
        [await mentioned(request, it) if isinstance(it, int) else it for it in group]
        for group in groups
    ]


def _numbers(request: Request, field: str) -> list[int] | None:
    """None for a field that was left empty."""
    text = request.typed.get(field, "").strip()
    return typed.whole_numbers(text) if text else None


async def _show(request: Request, edited: Edited) -> None:
    ruling = await request.app.scorecards.ruling(edited.card)
    await request.update(scorecard_screen(request.server_display, edited.card, ruling))
    if edited.refusal:
        raise edited.refusal
