"""Who is shown in each seat."""

from functools import lru_cache

from cogs.screens.text import name_text
from engine.players.levels import Level
from engine.tables.state import Occupant, Seat, Status
from engine.tables.views import TableView
from renderers import Plate
from words import N_, Translator

# A name tells its level at a glance.
_COMPUTERS = {
    Level.EASY: (N_("Rabbit"), N_("Sparrow"), N_("Goat"), N_("Turtle")),
    Level.NORMAL: (N_("Heron"), N_("Peacock"), N_("Yak"), N_("Rhino")),
    Level.EXPERT: (N_("Lion"), N_("Tiger"), N_("Cobra"), N_("Eagle")),
}


def computer_name(_: Translator, seat: int, level: Level = Level.NORMAL) -> str:
    return _(_COMPUTERS[level][seat])


def shown_name(_: Translator, person: Occupant, seat: int) -> str:
    return person.name or _("Player {n}", n=seat + 1)


def plates(_: Translator, view: TableView) -> tuple[Plate, ...]:
    return _plates(_, view.seats, view.setup.levels, view.status is Status.LOBBY)


@lru_cache(maxsize=2048)
def _plates(
    _: Translator, seats: tuple[Seat, ...], levels: tuple[Level, ...], in_lobby: bool
) -> tuple[Plate, ...]:
    shown = []
    for number, seat in enumerate(seats):
        if person := seat.owner if seat.waiting else seat.sitter or seat.owner:
            name = shown_name(_, person, number)
            shown.append(Plate(name, "person" if seat.present else "away"))
        elif seat.held_for:
            shown.append(Plate(shown_name(_, seat.held_for, number), "away"))
        elif in_lobby:
            shown.append(Plate("", "empty"))
        else:
            shown.append(Plate(computer_name(_, number, levels[number]), "computer"))
    return tuple(shown)


def plain_names(_: Translator, view: TableView) -> list[str]:
    """For alt text, menus and files, where markup means nothing."""
    marks = {"computer": " 🤖", "away": " 💤"}
    return [plate.name + marks.get(plate.kind, "") for plate in plates(_, view)]


def text_names(_: Translator, view: TableView) -> list[str]:
    return [name_text(name) for name in plain_names(_, view)]
