"""Keeping score for a game with real cards."""

from discord import app_commands

from cogs.kit import typed
from cogs.kit.feature import Feature, slash, tap
from cogs.kit.options import RULES_OPTIONS, Rounds, choices
from cogs.kit.request import Request
from cogs.screens.scorecard import round_form, scorecard_screen
from engine.app.scorekeeping import Edited
from words import N_
from words.options import PRESET_NAMES


class Scorecards(Feature):
    @app_commands.command(description=N_("Keep score for a game with real cards"))
    @app_commands.describe(
        players=N_("Four names in seat order, with commas between them"), **RULES_OPTIONS
    )
    @app_commands.choices(preset=choices(PRESET_NAMES))
    @slash
    async def scorecard(
        self,
        request: Request,
        players: app_commands.Range[str, 1, 200],
        partners: bool | None = None,
        rounds: Rounds | None = None,
        preset: str | None = None,
    ) -> None:
        people = [guest for group in typed.guests(players) for guest in group]
        rules = request.caller.rules(preset, partners=partners, rounds=rounds)
        card = await request.app.scorekeeping.create(request.caller, people, rules)
        await request.send(scorecard_screen(request.server_display, card), public=True)

    @tap("card_form")
    async def show_form(self, request: Request, number: int) -> None:
        card = await request.app.scorekeeping.to_edit(request.caller, number)
        await request.show_form(round_form(request.display, card))

    @tap("card_enter")
    async def enter(self, request: Request, number: int, version: int) -> None:
        bids = typed.whole_numbers(request.typed.get("bids", ""))
        won = request.typed.get("tricks", "").strip()
        tricks = typed.whole_numbers(won) if won else None
        await _show(
            request,
            await request.app.scorekeeping.enter(request.caller, number, version, bids, tricks),
        )

    @tap("card_undo")
    async def undo(self, request: Request, number: int, version: int) -> None:
        await _show(request, await request.app.scorekeeping.undo(request.caller, number, version))

    @tap("card_confirm")
    async def confirm(self, request: Request, number: int, version: int) -> None:
        await _show(
            request, await request.app.scorekeeping.confirm(request.caller, number, version)
        )


async def _show(request: Request, edited: Edited) -> None:
    await request.update(scorecard_screen(request.server_display, edited.card))
    if edited.refusal:
        raise edited.refusal
