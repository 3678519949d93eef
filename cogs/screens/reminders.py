"""The daily's reminder: asking for it, the message itself, and stopping it."""

from cogs.screens.daily import streak_text
from cogs.screens.parts import Button, Choice, Display, Menu, Screen, lines, rows, screen, to
from cogs.screens.text import small
from engine.app.solo.reminders import Nudge
from engine.competition.reminders import HOURS, MOST_IGNORED, Reminder
from words import Translator


def reminder_on_screen(display: Display, reminder: Reminder, zone: str | None) -> Screen:
    _ = display.words
    hours = (Choice(f"{it:02}:00 ({zone or 'UTC'})", str(it), it == reminder.hour) for it in HOURS)
    return screen(
        lines(
            _(
                "🔔 On days when you have not played by {time}, I will send you a direct message.",
                time=f"<t:{round(reminder.due)}:t>",
            ),
            small(_("It stops by itself if you ignore {n} in a row.", n=MOST_IGNORED)),
        ),
        Menu(to("daily_remind_at"), _("Another hour"), tuple(hours)),
        *rows(_stop_button(_)),
    )


def reminder_off_screen(display: Display) -> Screen:
    _ = display.words
    return screen(_("🔕 Reminders are off. To have them again, tap **Remind me** after a daily."))


def greeting_screen(display: Display, user_id: int) -> Screen:
    _ = display.words
    return screen(
        _("🔔 Your reminders of the Call Break daily will come here."),
        *rows(_stop_button(_)),
        mentions=[user_id],
    )


def nudge_screen(display: Display, nudge: Nudge) -> Screen:
    """Allowing a mention makes it a classic message, whose notification shows its words."""
    _, (reminder, day, streak, is_last) = display.words, nudge
    play = to("daily_play" if reminder.is_for_own_dm else "daily_where")
    return screen(
        lines(
            _("Today's Call Break daily is waiting for you: three rounds, one try."),
            streak_text(_, streak.days, streak.graces) if streak.days else None,
            None if reminder.is_for_own_dm else _where_text(_, reminder),
            small(_("This is the last reminder, unless you play.")) if is_last else None,
        ),
        *rows(Button(_("Play"), play, "success"), _stop_button(_)),
        mentions=[reminder.user_id],
    )._replace(key=f"daily reminder {day}")


def where_screen(display: Display, reminder: Reminder | None) -> Screen:
    """The bot cannot tell from a direct message who still belongs to a server or a group."""
    _ = display.words
    return screen(
        lines(
            _where_text(_, reminder) if reminder and not reminder.is_for_own_dm else None,
            _("This chat has deals of its own, which count for your streak too."),
        ),
        *rows(Button(_("Play here"), to("daily_play"), "success")),
    )


def _where_text(_: Translator, reminder: Reminder) -> str:
    place = reminder.place_id if reminder.in_server else "@me"
    link = f"https://discord.com/channels/{place}/{reminder.channel_id}"
    return _("To be ranked with the others, run /daily in {link}", link=link)


def _stop_button(_: Translator) -> Button:
    return Button(_("Stop reminders"), to("daily_remind_stop"))
