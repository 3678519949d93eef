"""Menus that change a set of rules and a pace: a table's, or a server's defaults."""

from collections.abc import Sequence

from cogs.screens.lobby import Terms
from cogs.screens.parts import MOST_CHOICES, Choice, Menu, menu_choices, to
from engine.rules import CHOICES
from words import Translator
from words.options import PACES, PRESET_NAMES, look_back_text, option_text


def editor_menus(_: Translator, terms: Terms, option: str | None, *address: object) -> list[Menu]:
    """`address` is the tap's action and first arguments; each menu adds the field that it sets."""

    def menu(field: str, prompt: str, choices: Sequence[Choice]) -> Menu:
        return Menu(to(str(address[0]), *address[1:], field), prompt, tuple(choices))

    rules, pace, now = terms.rules, terms.pace, terms.rules.options()
    options = [Choice(option_text(_, name, now[name]), name) for name in CHOICES]
    options.append(Choice(look_back_text(_, terms.look_back), "look_back"))
    menus = [
        menu("preset", _("Start from a preset"), menu_choices(_, PRESET_NAMES, rules.preset)),
        menu("pace", _("Pace"), menu_choices(_, PACES, pace)),
        menu("option", _("Change a rule…"), options),
    ]
    if option in CHOICES:
        values = [
            Choice(option_text(_, option, value), str(value), value == now[option])
            for value in CHOICES[option]
        ]
        parts = [values[at : at + MOST_CHOICES] for at in range(0, len(values), MOST_CHOICES)]
        for at, part in enumerate(parts):
            prompt = option_text(_, option, now[option])
            if len(parts) > 1:
                prompt = f"{part[0].label} … {part[-1].value}"
            menus.append(menu(f"{option}.{at}" if at else option, prompt, part))
    if option == "look_back":
        values = [
            Choice(look_back_text(_, on), str(on), on == terms.look_back) for on in (True, False)
        ]
        menus.append(menu(option, look_back_text(_, terms.look_back), values))
    return menus
