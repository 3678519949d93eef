"""The front door: a person's own panel of things to play, and a server's public one."""

from collections.abc import Iterator

from cogs.screens.challenge import waiting_buttons
from cogs.screens.daily import streak_text
from cogs.screens.hand import table_label
from cogs.screens.ladder import league_text
from cogs.screens.parts import Button, Display, Row, Screen, lines, rows, screen, to
from cogs.screens.preferences import TRUMPING
from cogs.screens.text import name_text, small
from engine.app.servers.outlet import Panel
from engine.app.solo.daily import Today
from engine.app.solo.home import Home
from engine.players.levels import Level
from engine.rules import Rules
from words import Translator
from words.cards import together
from words.coach import LEVELS
from words.options import PRESET_NAMES, length_text, rules_name

_NAMED_IN_QUEUE = 3


def question_screen(display: Display) -> Screen:
    _ = display.words
    answers = (
        Button(_(label), to("home_trump", int(preset != "standard")), "primary")
        for preset, label in TRUMPING.items()
    )
    return screen(
        lines(
            f"### ♠ {_('Call Break')}",
            _("**Must you trump** when you cannot follow suit?"),
            small(_("This is for your games against computers. /preferences changes it.")),
        ),
        *rows(*answers, Button(_("I am new to the game"), to("home_new")), width=1),
    )


def home_screen(display: Display, home: Home, user_id: int) -> Screen:
    _ = display.words
    under_way = (
        Button(f"▶️ {table_label(_, view, user_id)}", to("hand", view.id), "success")
        for view in home.tables
    )
    return screen(
        lines(
            f"### ♠ {_('Call Break')}",
            f"🪜 {league_text(_, home.standing)}"
            if home.standing
            else _("🪜 Climb the ladder: six leagues of computers, each stronger than the last."),
            f"📅 {_daily_text(_, home.today)}",
            streak_text(_, home.today.streak, home.today.graces) if home.today.streak else None,
            _("🧩 A mistake of yours is back as a puzzle.") if home.mistakes_due else None,
        ),
        *rows(
            *under_way,
            *waiting_buttons(_, home.challenges),
            guided_button(_) if home.is_new else None,
            width=1,
        ),
        *_game_rows(_, home.seats_friends, home.queues),
        small(_("Tables with friends are played in a server or a group DM."))
        if not home.seats_friends
        else None,
        *rows(
            None if home.is_new else Button(_("Profile"), to("own_profile")),
            Button(_("Preferences"), to("preferences")),
            Button(_("Help"), to("help_new")),
        ),
        *rows(
            Button(_("Admins: post this for everyone"), to("home_post")) if home.may_post else None
        ),
    )


def _daily_text(_: Translator, today: Today) -> str:
    if today.place and today.size != 1:
        return _("Today's daily: you are number {n} of {size}.", n=today.place, size=today.size)
    if today.is_used:
        return _("You have used today's try.")
    return _("Today's deals are ready: three rounds, one try.")


def _game_rows(_: Translator, friends: bool, queues: bool) -> list[Row]:
    return rows(
        Button(f"🪜 {_('Ladder')}", to("ladder"), "primary"),
        Button(f"📅 {_('Daily')}", to("daily_play"), "primary"),
        Button(f"🤖 {_('Practice')}", to("home_practice")),
        Button(f"🧩 {_('Puzzle')}", to("puzzle_new")),
        Button(f"👥 {_('With friends')}", to("welcome_table")) if friends else None,
        Button(f"🌍 {_('With anyone')}", to("queue_any")) if queues else None,
        Button(f"⚔️ {_('Challenge')}", to("challenges")),
        width=2,
    )


def guided_button(_: Translator) -> Button:
    return Button(f"🎓 {_('Learn in one round')}", to("guided_round"), "success")


def level_screen(display: Display, rules: Rules) -> Screen:
    _ = display.words
    rounds = length_text(_, rules)
    return screen(
        lines(
            f"### {_('Practice')}",
            _("How well should the computers play? You have hints, Undo and no clock."),
            small(f"{rules_name(_, rules)} · {rounds}"),
        ),
        *rows(*(Button(_(LEVELS[it]), to("practice_at", it), "primary") for it in Level)),
        *rows(guided_button(_), Button(_("Back"), to("home_again"))),
    )


def posted_screen(display: Display) -> Screen:
    _ = display.words
    return screen(
        _(
            "The panel goes in this channel. Pin it if you like."
            " To move or remove it, open /settings and tap Posts."
        )
    )


def panel_screen(display: Display, panel: Panel) -> Screen:
    _ = display.words
    played = _.plural(
        "{n} person has played here today.",
        "{n} people have played here today.",
        panel.played_today,
    )
    seats = (
        Button(_("Join {name}", name=it.host), to("join", it.table_id), "success")
        for it in panel.lobbies
        if it.channel_id == panel.channel_id
    )
    places = (
        Button(
            f"{_('Join')} · {_queue_name(_, it.preset, it.partners)}",
            to("queue_join", int(it.partners), it.preset),
            "success",
        )
        for it in panel.queues
    )
    return screen(
        lines(
            f"### ♠ {_('Call Break')}",
            played if panel.played_today else _("Nobody has played here yet today. Be the first!"),
            lines(*_waiting_texts(_, panel)) or small(_("Nobody is waiting for a table just now.")),
        ),
        *rows(*seats, *places, width=2),
        *_game_rows(_, True, panel.public_tables),
        *rows(Button(_("My games"), to("home")), Button(_("Help"), to("help_new"))),
    )


def _queue_name(_: Translator, preset: str, partners: bool) -> str:
    return " · ".join([_(PRESET_NAMES[preset]), *[_("Partners")] * partners])


def _waiting_texts(_: Translator, panel: Panel) -> Iterator[str]:
    for lobby in panel.lobbies:
        told = _.plural(
            "{name} has a table with {n} free seat.",
            "{name} has a table with {n} free seats.",
            lobby.free_seats,
            name=name_text(lobby.host),
        )
        yield f"🪑 {told}" + f" <#{lobby.channel_id}>" * (lobby.channel_id != panel.channel_id)
    if names := [name for queue in panel.queues for name in queue.names]:
        shown = [name_text(name) for name in names if name][:_NAMED_IN_QUEUE]
        if more := len(names) - len(shown):
            shown.append(
                _("{n} more", n=more) if shown else _.plural("{n} player", "{n} players", more)
            )
        yield f"🌍 {_('Waiting for a public table: {names}.', names=together(_, shown))}"
