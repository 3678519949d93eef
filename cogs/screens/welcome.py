"""The message with which the bot arrives in a server."""

from cogs.screens.onward import home_button
from cogs.screens.parts import Button, Display, Screen, lines, rows, screen, to
from cogs.screens.text import small
from words import LANGUAGES


def welcome_screen(display: Display, has_players_role: bool) -> Screen:
    _ = display.words
    return screen(
        lines(
            f"### ♠ {_('Call Break is here!')}",
            _("Bid how many tricks you will take, then take them. Spades are trumps."),
            _("Play right now: computers fill any empty seats."),
        ),
        *rows(
            Button(_("Open a table"), to("welcome_table"), "success"),
            Button(_("Play the computers"), to("welcome_practice"), "primary"),
            Button(_("Daily contest"), to("daily_play")),
            Button(_("Rules"), to("rules", 0)),
            home_button(_),
            width=2,
        ),
        *rows(Button(_("Call me for games"), to("players_role")) if has_players_role else None),
        small(_("Your own language:")),
        *rows(*(Button(name, to("welcome_language", code)) for code, name in LANGUAGES.items())),
        small(_("Admins: choose the rules, language, time zone and channel in a minute.")),
        *rows(Button(_("Set up this server"), to("setup"))),
    )


def players_role_screen(display: Display, role_id: int, joined: bool) -> Screen:
    _, role = display.words, f"<@&{role_id}>"
    return screen(
        _("You are in {role}, and will be called for games. Tap again to leave.", role=role)
        if joined
        else _("You have left {role}, and will not be called for games.", role=role)
    )
