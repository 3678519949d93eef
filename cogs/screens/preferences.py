"""How one person likes to play."""

from cogs.screens.parts import Button, Choice, Display, Menu, Screen, menu_choices, rows, screen, to
from cogs.screens.text import small
from engine.tables.choices import Preferences, Speed
from words import LANGUAGES, N_, Translator

SWITCHES = {
    "four_colour": N_("Four-colour deck"),
    "text_only": N_("Text only, no pictures"),
    "plays_forced_alone": N_("Alone, play my only legal card"),
    "plays_forced": N_("Play my only legal card among people"),
    "mentions": N_("Mention me when it is my turn"),
    "invitations": N_("Notify me of invitations"),
    "anonymous": N_("Hide my name at public tables"),
}
TRUMPING = {
    "standard": N_("No, you may play any card (Standard rules)"),
    "nepal": N_("Yes, as in most apps (Nepal rules)"),
}
_OWN_TRUMPING = {
    None: N_("Alone: the rules of the place that I am in"),
    False: N_("Alone: I need not trump (Standard rules)"),
    True: N_("Alone: I must trump (Nepal rules)"),
}
_SPEEDS = {
    Speed.FAST: N_("Computers play at once"),
    Speed.NORMAL: N_("Watch the cards fall"),
    Speed.SLOW: N_("Watch the cards fall slowly"),
}


def other_speed(_: Translator, speed: Speed) -> Choice:
    other = Speed.NORMAL if speed is Speed.FAST else Speed.FAST
    return Choice(f"⏱️ {_(_SPEEDS[other])}", other)


def speed_note(display: Display, speed: Speed) -> str:
    return f"⏱️ {display.words(_SPEEDS[speed])}"


def language_menu(_: Translator, menu_id: str, chosen: str | None) -> Menu:
    automatic = Choice(_("Language: automatic"), "auto", chosen is None)
    named = (Choice(name, code, code == chosen) for code, name in LANGUAGES.items())
    return Menu(menu_id, _("Language"), (automatic, *named))


def preferences_screen(display: Display, preferences: Preferences) -> Screen:
    _ = display.words
    switches = []
    for field, name in SWITCHES.items():
        on = getattr(preferences, field)
        label = f"{_(name)}: {_('on') if on else _('off')}"
        switches.append(
            Button(label, to("prefer", field, int(not on)), "success" if on else "secondary")
        )
    return screen(
        f"### {_('Your preferences')}",
        language_menu(_, to("prefer_language"), preferences.language),
        Menu(
            to("prefer_speed"),
            _(_SPEEDS[preferences.speed]),
            menu_choices(_, _SPEEDS, preferences.speed),
        ),
        Menu(
            to("prefer_trump"),
            _("Must trump"),
            menu_choices(_, _OWN_TRUMPING, preferences.must_trump),
        ),
        *rows(*switches, width=1),
        small(_("A name is hidden from your next public table on.")),
        *rows(Button(_("My data"), to("mydata"))),
    )
