"""The daily contest."""

from datetime import date

from discord import app_commands

from cogs.following.feature import TableFeature
from cogs.kit.feature import slash, tap
from cogs.kit.request import Request
from cogs.kit.typed import whole
from cogs.screens.daily import bids_screen, ranking_screen, share_screen, week_table_screen
from cogs.screens.parts import Screen
from cogs.screens.reminders import reminder_off_screen, reminder_on_screen, where_screen
from engine.app.solo.daily import DailyRanking
from words import N_


class Daily(TableFeature):
    @app_commands.command(description=N_("Play today's deals, the same for everyone here, once"))
    @slash
    async def daily(self, request: Request) -> None:
        await self.play(request)

    @tap("daily_play")
    async def play(self, request: Request) -> None:
        found = await request.app.daily.play(request.caller)
        if isinstance(found, DailyRanking):
            await request.send(_screen(request, found))
        else:
            await self.open_hand(request, found)

    @tap("daily_page")
    async def turn_page(self, request: Request, day: date, number: int) -> None:
        ranking = await request.app.daily.ranking(request.caller, day, number)
        await request.update(_screen(request, ranking))

    @tap("daily_result")
    async def show_result(self, request: Request, day: date) -> None:
        await request.send(_screen(request, await request.app.daily.ranking(request.caller, day)))

    @tap("daily_share")
    async def share(self, request: Request, day: date) -> None:
        async with request.app.daily.sharing(request.caller, day) as share:
            shown = share_screen(request.server_display, request.caller.person.name, share)
            await request.send(shown, public=True)

    @tap("daily_result_in")
    async def show_result_from_ending(self, request: Request, place_id: int, day: date) -> None:
        request.app.daily.check_is_in(request.caller, place_id)
        await self.show_result(request, day)

    @tap("daily_share_in")
    async def share_from_ending(self, request: Request, place_id: int, day: date) -> None:
        request.app.daily.check_is_in(request.caller, place_id)
        await self.share(request, day)

    @tap("daily_week")
    async def show_week(self, request: Request, day: date) -> None:
        week = await request.app.daily.week(request.caller, day)
        await request.send(week_table_screen(request.display, week))

    @tap("daily_week_page")
    async def turn_week(self, request: Request, day: date, number: int) -> None:
        week = await request.app.daily.week(request.caller, day, number)
        await request.update(week_table_screen(request.display, week))

    @tap("daily_bids")
    async def show_bids(self, request: Request, table_id: int) -> None:
        bids = await request.app.daily.bids(request.caller, table_id)
        await request.send(bids_screen(request.display, bids))

    @tap("daily_bids_page")
    async def turn_bids(self, request: Request, table_id: int, number: int) -> None:
        bids = await request.app.daily.bids(request.caller, table_id, number)
        await request.update(bids_screen(request.display, bids))

    @tap("daily_remind")
    async def remind(self, request: Request) -> None:
        await request.send(await _ask_for_reminder(request, None))

    @tap("daily_remind_at")
    async def choose_hour(self, request: Request) -> None:
        await request.update(await _ask_for_reminder(request, request.pick(whole)))

    @tap("daily_remind_stop")
    async def stop_reminding(self, request: Request) -> None:
        await request.app.reminders.stop(request.caller)
        await request.update(reminder_off_screen(request.display))

    @tap("daily_where")
    async def tell_where(self, request: Request) -> None:
        reminder = await request.app.reminders.own(request.caller)
        await request.send(where_screen(request.display, reminder))


async def _ask_for_reminder(request: Request, hour: int | None) -> Screen:
    reminder = await request.app.reminders.ask(request.caller, request.display.language, hour)
    return reminder_on_screen(request.display, reminder, request.caller.settings.time_zone)


def _screen(request: Request, ranking: DailyRanking) -> Screen:
    caller = request.caller
    moderates = caller.in_server and caller.rights.moderates
    return ranking_screen(
        request.display, ranking, moderates=moderates, sets_up=not caller.in_server
    )
