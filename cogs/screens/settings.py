"""A server's settings."""

from collections.abc import Sequence

from cogs.screens.lobby import terms_text
from cogs.screens.parts import (
    Block,
    Button,
    Choice,
    Display,
    Field,
    Form,
    Menu,
    Screen,
    lines,
    rows,
    screen,
    to,
)
from cogs.screens.preferences import language_menu
from cogs.screens.rules_editor import editor_menus
from cogs.screens.text import countdown, escape
from engine.app.servers.game_nights import Night
from engine.app.servers.places import COMMON_ZONES
from engine.tables.choices import ServerSettings
from words import Translator
from words.cards import together

_MOST_CHANNELS = 25
NO_ZONE = "none"


def settings_screen(
    display: Display, now: ServerSettings, option: str | None = None, nights: Sequence[Night] = ()
) -> Screen:
    _ = display.words
    chosen = tuple(Choice("", str(channel_id)) for channel_id in now.channels)
    if now.public_tables:
        public = _("This server takes part in public tables.")
        switch = Button(_("Leave public tables"), to("server_public", 0))
    else:
        public = _("This server does not take part in public tables.")
        switch = Button(_("Join public tables"), to("server_public", 1), "success")
    return screen(
        lines(f"### {_('Server settings')}", terms_text(_, now)),
        *editor_menus(_, now, option, "server_rules"),
        language_menu(_, to("server_language"), now.language),
        *_zone_blocks(_, now, nights),
        channels_text(_, now, nights),
        Menu(to("server_channels"), _("Allowed channels"), chosen, "channels", 0, _MOST_CHANNELS),
        public,
        *rows(switch),
        *rows(
            Button(_("Posts"), to("setup_page", "posts"), "primary"),
            Button(_("Roles"), to("setup_page", "roles"), "primary"),
        ),
    )


def place_settings_screen(
    display: Display, now: ServerSettings, option: str | None = None
) -> Screen:
    """For a DM, a group DM, or a server that lacks the bot."""
    _ = display.words
    return screen(
        lines(f"### {_('Rules and time zone')}", terms_text(_, now)),
        *editor_menus(_, now, option, "server_rules"),
        *_zone_blocks(_, now),
    )


def channels_text(_: Translator, now: ServerSettings, nights: Sequence[Night]) -> str:
    def listed(channel_ids: Sequence[int]) -> str:
        return together(_, [f"<#{it}>" for it in dict.fromkeys(channel_ids)])

    apart = [it.channel_id for it in nights if it.starts_at and it.channel_id not in now.channels]
    return lines(
        _("Tables open in: {channels}.", channels=listed(now.channels) or _("any channel")),
        _("Game night stays in {channels}. Move it with /gamenight.", channels=listed(apart))
        if apart and now.channels
        else None,
    )


def next_text(_: Translator, at: float) -> str:
    return _("Next: {time}.", time=f"<t:{round(at)}:F>, {countdown(at)}")


def nights_zone_text(_: Translator, nights: Sequence[Night]) -> str | None:
    if starts := [it.starts_at for it in nights if it.starts_at]:
        return f"{_('Game night keeps to this time zone.')} {next_text(_, min(starts))}"
    return None


def _zone_blocks(_: Translator, now: ServerSettings, nights: Sequence[Night] = ()) -> list[Block]:
    told = (
        _("Days and weeks turn, and events are timed, in {zone}.", zone=escape(now.time_zone))
        if now.time_zone
        else _("No time zone is set, so days and weeks turn at midnight UTC.")
    )
    return [
        lines(told, nights_zone_text(_, nights)),
        zone_menu(_, to("server_zone"), now.time_zone),
        *rows(Button(_("Another time zone"), to("server_zone_form"))),
    ]


def zone_form(display: Display, now: ServerSettings, action: str = "server_zone_enter") -> Form:
    _ = display.words
    hint = _("A city or a country, such as Kathmandu, or an offset such as +05:45")
    field = Field("zone", _("Time zone"), hint, now.time_zone or "")
    return Form(to(action), _("Time zone"), (field,))


def zone_menu(_: Translator, menu_id: str, chosen: str | None) -> Menu:
    names = dict.fromkeys(filter(None, (*COMMON_ZONES, "UTC", chosen)))
    choices = (Choice(name, name, name == chosen) for name in names)
    none = Choice(_("No time zone"), NO_ZONE)
    return Menu(menu_id, _("Time zone"), (*choices, none))
