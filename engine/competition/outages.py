"""Time in which the bot was down or cut off counts against nobody: starts and deadlines move."""

from engine.competition.contest import Contest, News, State, unplayed
from engine.competition.formats import format_of
from engine.competition.progress import CHECK_IN_SECONDS, next_alarm

# The gateway blinks several times a day. That moves only what is about to fall due.
_BLINK_SECONDS, _AFTER_BLINK_SECONDS = 60, 120
# People need a moment to notice that the bot is back, however little time they had left.
_LEAST_CHECK_IN_SECONDS, _LEAST_WEEK_SECONDS = 300, 3600
# By then those who came for a tournament have gone, and would forfeit if it started by itself.
_TOO_LATE_SECONDS = 3600
# A bot that is killed gives back the time since its last note too, so this bounds the excess.
_SHORTEST_NOTE_GAP, _LONGEST_NOTE_GAP = 120, 3600


def next_wake(contest: Contest, now: float) -> float | None:
    """The next alarm; or sooner, to note that the bot is up, while people's time is running."""
    alarm = next_alarm(contest, now)
    if alarm is None or not (contest.started or alarm == contest.starts_at):
        return alarm
    return min(alarm, now + min(max((alarm - now) / 4, _SHORTEST_NOTE_GAP), _LONGEST_NOTE_GAP))


def excuse(contest: Contest, since: float, now: float) -> None:
    """Give back the time from `since`."""
    if contest.starts_at and contest.state in (State.SIGN_UP, State.CHECK_IN):
        _move_start(contest, contest.starts_at, since, now)
    elif contest.state is State.RUNNING:
        _move_deadlines(contest, since, now)


def _move_start(contest: Contest, starts_at: float, since: float, now: float) -> None:
    opens_at = starts_at - CHECK_IN_SECONDS
    if now <= opens_at:
        return
    if now > starts_at + _TOO_LATE_SECONDS and contest.is_game_night:
        contest.state = State.CANCELLED
        contest.announce(News.NIGHT_MISSED)
        return
    if now > starts_at + _TOO_LATE_SECONDS and not format_of(contest).traits.seasonal:
        contest.state, contest.starts_at = State.SIGN_UP, None
        contest.announce(News.START_MISSED)
        return
    lost = now - max(opens_at, since)
    contest.starts_at = starts_at + _delay(starts_at - now, lost, _LEAST_CHECK_IN_SECONDS)
    if lost >= _BLINK_SECONDS:
        if not format_of(contest).traits.seasonal:
            # Opened here, so that people are called once and not twice.
            contest.state = State.CHECK_IN
        contest.announce(News.START_MOVED)


def _move_deadlines(contest: Contest, since: float, now: float) -> None:
    waiting = (contest.stages[slot.stage].deadline for slot, _leg in unplayed(contest))
    due = min((it for it in waiting if it and it > since), default=None)
    if due is None:
        return
    lost = now - since
    # The host's clock was ahead and has been put right. A week keeps the time that it had left.
    set_back = lost < -_BLINK_SECONDS
    delay = lost if set_back else _delay(due - now, lost, _LEAST_WEEK_SECONDS)
    for stage in contest.stages:
        if stage.deadline and stage.deadline >= due:
            stage.deadline += delay
    if abs(lost) >= _BLINK_SECONDS:
        number = next(n for n, it in enumerate(contest.stages) if it.deadline == due + delay)
        contest.announce(News.DEADLINES_MOVED, number)


def _delay(left: float, lost: float, least: float) -> float:
    """How far to put off a moment that is `left` seconds away, or past if that is negative."""
    if lost < _BLINK_SECONDS:
        return max(0, _AFTER_BLINK_SECONDS - left)
    return max(lost, least - left)
