"""A direct message, to those who ask for it, on a day when they have not played the daily."""

import asyncio
import logging
from datetime import date, time
from typing import NamedTuple, Protocol
from weakref import WeakValueDictionary

from engine.app.caller import Caller
from engine.app.limits import Limits
from engine.app.servers.outlet import TryLater, Unreachable
from engine.app.solo.daily import Daily
from engine.background import Background
from engine.calendar import DAY
from engine.competition.daily import Streak
from engine.competition.reminders import HOURS, MOST_IGNORED, Reminder
from engine.refusals import Refused, Why
from engine.store.daily import DailyBook
from engine.store.moderation import Bars
from engine.store.reminders import StoredReminders
from engine.store.settings import Choices
from engine.tables.choices import Preferences, ServerSettings
from engine.transaction import StoreError

log = logging.getLogger(__name__)

_EVENING = 18
# In a place with no zone: evening in South Asia, and night in few other places.
_EVENING_IN_UTC = 13
_LATEST_SECONDS = 3 * 3600
# A move to a place in another zone must not bring a second one.
_LEAST_GAP_SECONDS = DAY // 2
# One that is due further off was planned while the host's clock was ahead.
_FURTHEST_SECONDS = 2 * DAY
# The host's clock may be set while a timer runs.
_LOOK_SECONDS = 3600
_RETRY_SECONDS = 60
_AT_ONCE = 8


class Nudge(NamedTuple):
    reminder: Reminder
    day: date
    streak: Streak
    is_last: bool


class DirectMessages(Protocol):
    """Its requests raise Unreachable or TryLater."""

    async def greet(self, user_id: int, language: str) -> int:
        """Proves that a message gets through. Gives the channel for later ones."""

    async def remind(self, nudge: Nudge) -> None: ...


class Reminders:
    def __init__(
        self,
        *,
        stored: StoredReminders,
        daily: Daily,
        book: DailyBook,
        bars: Bars,
        settings: Choices[ServerSettings],
        preferences: Choices[Preferences],
        messages: DirectMessages,
        limits: Limits,
        background: Background,
    ) -> None:
        self._stored = stored
        self._daily = daily
        self._book = book
        self._bars = bars
        self._settings = settings
        self._preferences = preferences
        self._messages = messages
        self._limits = limits
        self._background = background
        self._now = background.now
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._sending = asyncio.Lock()
        self._alarm: asyncio.Handle | None = None
        self._held = True

    async def own(self, caller: Caller) -> Reminder | None:
        return await self._stored.of(caller.id)

    async def ask(self, caller: Caller, language: str, hour: int | None = None) -> Reminder:
        """A person has one, which moves to the place where they last asked."""
        caller.check_may_play()
        if hour is not None and hour not in HOURS:
            raise Refused(Why.OLD_BUTTON)
        async with self._lock(caller.id):
            old = await self._stored.of(caller.id)
            if hour is None and old and old.place_id == caller.place_id:
                hour = old.hour
            hour = hour or (_EVENING if caller.settings.time_zone else _EVENING_IN_UTC)
            reminder = Reminder(
                *(caller.id, caller.place_id, caller.channel_id, caller.in_server),
                old.dm_id if old else await self._greet(caller, language),
                *(language, hour, caller.settings.calendar.next_at(self._now(), time(hour))),
                sent_at=old.sent_at if old else 0,
            )
            await self._stored.add(reminder)
        self._look_in(0)
        return reminder

    async def stop(self, caller: Caller) -> None:
        async with self._lock(caller.id):
            await self._stored.remove(caller.id)

    def hold(self) -> None:
        self._held = True

    def release(self) -> None:
        self._held = False
        self._look_in(0)

    def _lock(self, user_id: int) -> asyncio.Lock:
        return self._locks.setdefault(user_id, asyncio.Lock())

    async def _greet(self, caller: Caller, language: str) -> int:
        self._limits.heavy_work.count(caller.id)
        try:
            return await self._messages.greet(caller.id, language)
        except Unreachable:
            raise Refused(Why.CANNOT_DM) from None
        except TryLater:
            raise Refused(Why.BUSY) from None

    def _look_in(self, seconds: float) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm = self._background.later(min(seconds, _LOOK_SECONDS), self._send_due)

    async def _send_due(self) -> None:
        async with self._sending:
            if self._held:
                return
            try:
                now = self._now()
                some = await self._stored.due_outside(now, now + _FURTHEST_SECONDS, _AT_ONCE)
                for fault in await asyncio.gather(*map(self._tend, some), return_exceptions=True):
                    if fault:
                        raise fault
                if (due := await self._stored.next_due()) is not None:
                    self._look_in(0 if some else due - self._now())
            except Exception as error:
                log.warning("Reminders will be sent later (%s)", type(error).__name__)
                self._look_in(_RETRY_SECONDS)
                if not isinstance(error, StoreError):
                    raise

    async def _tend(self, user_id: int) -> None:
        async with self._lock(user_id):
            reminder = await self._stored.of(user_id)
            nudge = await self._advance(reminder) if reminder else None
        try:
            if nudge:
                await self._messages.remind(nudge)
        except Unreachable:
            await self._stored.remove(user_id)
        except TryLater:
            log.warning("A reminder may have been lost")

    async def _advance(self, reminder: Reminder) -> Nudge | None:
        """Stores its next state before anything is sent, so that a crash repeats nothing."""
        user_id, place_id, now = reminder.user_id, reminder.place_id, self._now()
        calendar, hour = (await self._settings.of(place_id)).calendar, time(reminder.hour)
        today, last_sent = calendar.day(now), calendar.day(reminder.sent_at)
        finished = max(await self._book.days_finished(user_id, today, 1), default=date.min)
        ignored = 0 if finished >= last_sent else reminder.ignored
        if ignored >= MOST_IGNORED or self._bars.until(user_id, place_id, now):
            await self._stored.remove(user_id)
            return None
        # Worked out again, as the place may have changed its zone, or the bot have been away.
        latest = calendar.next_at(now - _LATEST_SECONDS, hour)
        is_time = max(latest, reminder.due) <= now and calendar.day(latest) == today
        is_fresh = last_sent != today and abs(now - reminder.sent_at) > _LEAST_GAP_SECONDS
        has_played = finished == today or await self._daily.is_used(place_id, today, user_id)
        reminder = reminder._replace(due=calendar.next_at(now, hour), ignored=ignored)
        if has_played or not (is_time and is_fresh):
            await self._stored.update(reminder)
            return None
        language = (await self._preferences.of(user_id)).language or reminder.language
        streak = await self._book.streak(today, user_id)
        await self._stored.update(reminder._replace(sent_at=now, ignored=ignored + 1))
        is_last = ignored + 1 == MOST_IGNORED
        return Nudge(reminder._replace(language=language), today, streak, is_last)
