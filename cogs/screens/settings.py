"""A server's settings."""

from cogs.screens.lobby import terms_text
from cogs.screens.parts import Button, Choice, Display, Menu, Screen, lines, rows, screen, to
from cogs.screens.preferences import language_menu
from cogs.screens.rules_editor import editor_menus
from engine.tables.choices import ServerSettings
from words.cards import together

_MOST_CHANNELS = 25


def settings_screen(display: Display, now: ServerSettings, option: str | None = None) -> Screen:
    _ = display.words
    channels = together(_, [f"<#{it}>" for it in now.channels]) or _("any channel")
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
        _("Tables open in: {channels}.", channels=channels),
        Menu(to("server_channels"), _("Allowed channels"), chosen, "channels", 0, _MOST_CHANNELS),
        public,
        *rows(switch),
    )
