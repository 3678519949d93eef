"""Keeping score for a game with real cards."""

from collections.abc import Awaitable, Callable
from functools import partial

from discord import app_commands

from cogs.following.scorecards import Copies, card_screen, is_on_card, post_card
from cogs.kit import card_entries, typed
from cogs.kit.answering import Answering
from cogs.kit.feature import Feature, slash, tap
from cogs.kit.members import mentioned
from cogs.kit.options import RULES_OPTIONS, TARGET, Rounds, Target, choices
from cogs.kit.request import Request
from cogs.screens.corrections import reopening_screen
from cogs.screens.parts import Form, Screen
from cogs.screens.scorecard import (
    confirmed_screen,
    correction_form,
    entered_once_screen,
    round_form,
    saved_screen,
    seats_screen,
    sheet_screen,
    which_card_screen,
)
from cogs.screens.text import name_text
from engine.app.contests.scorecards import Edited
from engine.competition.corrections import Unconfirmed
from engine.competition.players import Guest, Player
from engine.competition.scorecard import Numbers, Scorecard, names_pairs
from engine.refusals import Refused, Why, about
from engine.rules import SEATS
from words import N_
from words.options import OPTION_NAMES, PRESET_NAMES
from words.scorecards import figures_text, seat_names

_MISSES = {"bid": N_("the whole bid"), "shortfall": N_("only the missing tricks")}


class Scorecards(Feature):
    def __init__(self, answering: Answering, copies: Copies) -> None:
        super().__init__(answering)
        self._copies = copies

    @app_commands.command(description=N_("Keep score for a game with real cards"))
    @app_commands.describe(
        players=N_(
            "3 to 5 names or mentions in seat order, or A & B, C & D. Leave out to fetch your card"
        ),
        target=TARGET,
        miss=OPTION_NAMES["miss"],
        **RULES_OPTIONS,
    )
    @app_commands.choices(preset=choices(PRESET_NAMES), miss=choices(_MISSES))
    @slash
    async def scorecard(
        self,
        request: Request,
        players: app_commands.Range[str, 1, 200] | None = None,
        partners: bool | None = None,
        rounds: Rounds | None = None,
        preset: str | None = None,
        target: Target | None = None,
        miss: str | None = None,
    ) -> None:
        caller, keeping = request.caller, request.app.scorecards
        if players is not None:
            with about(field="players", typed=card_entries.without_ids(players)):
                groups = [
                    [await _player(request, it) for it in group]
                    for group in card_entries.players(players)
                ]
                if partners is None and names_pairs(groups):
                    partners = True
                elif partners is None and sum(map(len, groups)) != len(SEATS):
                    partners = False
                rules = caller.rules(
                    preset, partners=partners, rounds=rounds, target=target, miss=miss
                )
                card = await keeping.create(caller, groups, rules)
            await post_card(request, card)
        elif any(it is not None for it in (partners, rounds, preset, target, miss)):
            raise Refused(Why.CARD_PLAYERS, n=0)
        elif len(cards := await keeping.own(caller)) == 1:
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
        ruling = await request.app.scorecards.ruling(card)
        if ruling.waits_until:
            refusal = Refused(Why.WAITS_OUT_BAR, when=ruling.waits_until)
            await self._show(request, Edited(card, refusal))
        elif card.complete or ruling.closed:
            await self._show(request, Edited(card, Refused(Why.CARD_CHANGED)))
        else:
            self._copies.note(request, number)
            form = round_form(request.display, card, len(card.rounds) + 1, card.version)
            await request.show_form(form)

    @tap("card_round")
    async def show_earlier_form(self, request: Request, number: int) -> None:
        card = await request.app.scorecards.to_edit(request.caller, number)
        if not 1 <= (round := request.pick(typed.whole)) <= len(card.rounds):
            raise Refused(Why.CARD_CHANGED)
        await request.show_form(round_form(request.display, card, round, card.version))

    @tap("card_correction")
    async def show_correction_form(self, request: Request, number: int) -> None:
        card = await request.app.scorecards.to_edit(request.caller, number)
        if card.rounds and not (await request.app.scorecards.ruling(card)).closed:
            self._copies.note(request, number)
            await request.show_form(correction_form(request.display, card, card.version))
        else:
            await self._show(request, Edited(card, Refused(Why.CARD_CHANGED)))

    @tap("card_enter")
    async def enter(self, request: Request, number: int, version: int, round: int) -> None:
        def read(version: int) -> None:
            again = partial(self.enter, number=number, version=version, round=round)
            _keep(request, round_form(request.display, card, round, version), again)

        await self._copies.hold(request, number)
        card = await request.app.scorecards.to_edit(request.caller, number)
        read(version)
        bids, tricks = _numbers(request, card, "bids") or [], _numbers(request, card, "tricks")
        entry = (version, bids, tricks, round)
        edited = await request.app.scorecards.enter(request.caller, number, *entry)
        await self._answer_form(request, edited, version, (round, bids, tricks), read)

    @tap("card_correct")
    async def correct(self, request: Request, number: int, version: int) -> None:
        def read(version: int) -> None:
            again = partial(self.correct, number=number, version=version)
            _keep(request, correction_form(request.display, card, version), again)

        await self._copies.hold(request, number)
        card = await request.app.scorecards.to_edit(request.caller, number)
        read(version)
        round = card_entries.round_number(request.typed.get("round", ""))
        entry = (round, _numbers(request, card, "bids"), _numbers(request, card, "tricks"))
        edited = await request.app.scorecards.correct(request.caller, number, version, *entry)
        await self._answer_form(request, edited, version, entry, read)

    @tap("card_undo")
    async def undo(self, request: Request, number: int, version: int) -> None:
        keeping = request.app.scorecards
        await self._show(request, await keeping.undo(request.caller, number, version))

    @tap("card_finish")
    async def finish(self, request: Request, number: int, version: int) -> None:
        keeping = request.app.scorecards
        await self._show(request, await keeping.finish(request.caller, number, version))

    @tap("card_go_on")
    async def go_on(self, request: Request, number: int, version: int) -> None:
        keeping = request.app.scorecards
        await self._show(request, await keeping.go_on(request.caller, number, version))

    @tap("card_sheet")
    async def show_sheet(self, request: Request, number: int) -> None:
        await self._copies.hold(request, number)
        await request.send(await _page(request, number, 0))

    @tap("card_page")
    async def turn_page(self, request: Request, number: int, until: int) -> None:
        await request.update(await _page(request, number, until))

    @tap("card_seats")
    async def show_seats(self, request: Request, number: int) -> None:
        await self._copies.hold(request, number)
        card = await request.app.scorecards.look(request.caller, number)
        await request.send(seats_screen(request.display, card, request.user_id))

    @tap("card_claim")
    async def claim(self, request: Request, number: int, seat: int) -> None:
        edited = await request.app.scorecards.claim(request.caller, number, seat)
        await self._show_seats(request, edited)

    @tap("card_free")
    async def free(self, request: Request, number: int, seat: int, holder: int) -> None:
        edited = await request.app.scorecards.free_seat(request.caller, number, seat, holder)
        await self._show_seats(request, edited)

    @tap("card_answer")
    async def answer_claim(
        self, request: Request, number: int, seat: int, asker: int, allowed: int
    ) -> None:
        answer = (number, seat, asker, bool(allowed))
        await self._show(
            request, await request.app.scorecards.answer_claim(request.caller, *answer)
        )

    @tap("card_reopen")
    async def reopen(self, request: Request, number: int) -> None:
        await self._show(request, await request.app.scorecards.reopen(request.caller, number))

    @tap("card_confirm")
    async def confirm(self, request: Request, number: int, version: int) -> None:
        if edited := await _confirm(request, number, version, 0):
            await self._show(request, edited)

    @tap("card_mend")
    async def confirm_reopening(
        self, request: Request, number: int, version: int, agreed: int
    ) -> None:
        if edited := await _confirm(request, number, version, agreed):
            if edited.refusal:
                raise edited.refusal
            await request.update(confirmed_screen(request.display))

    async def _answer_form(
        self,
        request: Request,
        edited: Edited,
        version: int,
        entry: tuple[int, Numbers, Numbers],
        read: Callable[[int], None],
    ) -> None:
        """`read` keeps what was typed, for another try on that version of the card."""
        _, card, refusal = request.display.words, edited.card, edited.refusal
        round, bids, tricks = entry
        if refusal and refusal.code is Why.ROUND_DIFFERS:
            refusal.facts |= {
                "theirs": figures_text(_, *card.figures(round)),
                "yours": figures_text(_, bids, tricks),
                "answers": ((_("Use mine for round {n}", n=round), ""),),
            }
        elif refusal and "seat" in refusal.facts:
            refusal.facts["name"] = name_text(seat_names(_, card)[refusal.facts["seat"]])
        if refusal and (edited.changed or refusal.code is Why.ROUND_DIFFERS):
            # They now know what the round has, so another try may replace it.
            read(card.version)
        await self._show(request, edited)
        if not edited.changed and version != card.version and is_on_card(request):
            await request.send(entered_once_screen(request.display, round))

    async def _show_seats(self, request: Request, edited: Edited) -> None:
        await self._show(
            request, edited, seats_screen(request.display, edited.card, request.user_id)
        )

    async def _show(self, request: Request, edited: Edited, own: Screen | None = None) -> None:
        """`own` is for the tapped message, if that is a private one and not the card."""
        card, refusal, changed = edited
        ruling = await request.app.scorecards.ruling(card)
        if is_on_card(request):
            await request.update(card_screen(request, card, ruling))
        else:
            if own or not refusal:
                await request.update(own or saved_screen(request.display, card, ruling))
            if changed or not refusal:
                await request.acknowledge()
                await self._copies.redraw(request, card, ruling)
        if refusal:
            raise refusal


async def _confirm(request: Request, number: int, version: int, agreed: int) -> Edited | None:
    """None if the organiser has first been asked about the tables that it would reopen."""
    try:
        return await request.app.scorecards.confirm(request.caller, number, version, agreed)
    except Unconfirmed as question:
        await request.send(
            reopening_screen(request.display, question, "card_mend", number, version)
        )
        return None


async def _player(request: Request, given: Guest | int) -> Player:
    if isinstance(given, Guest):
        return given
    with about(typed=f"<@{given}>"):
        return await mentioned(request, given)


def _keep(request: Request, form: Form, again: Callable[[Request], Awaitable[None]]) -> None:
    request.read(form)
    request.rerun = again


def _numbers(request: Request, card: Scorecard, field: str) -> Numbers:
    """None for a field that was left empty."""
    if not (text := request.typed.get(field, "").strip()):
        return None
    order = ", ".join(map(name_text, seat_names(request.display.words, card)))
    with about(field=field, order=order):
        return card_entries.numbers(text, len(card.players), card.hand_size)


async def _page(request: Request, number: int, until: int) -> Screen:
    card = await request.app.scorecards.look(request.caller, number)
    return sheet_screen(request.display, card, await request.app.scorecards.ruling(card), until)
