"""Who is shown in each seat."""

from functools import lru_cache, partial

from cogs.screens.text import name_text
from cogs.screens.tricks import NAME_WIDTH
from engine.names import name_key
from engine.players.characters import Character
from engine.players.levels import Level
from engine.tables.state import Kind, Occupant, Person, Seat, Status
from engine.tables.views import TableView
from renderers import Plate
from renderers.clipping import at_a_seat
from renderers.faces import HERON, stand_in
from words import N_, Translator
from words.ladder import TRAITS
from words.length import clip
from words.namesakes import told_apart

# A name tells its level at a glance.
_COMPUTERS = {
    Level.EASY: (N_("Rabbit"), N_("Sparrow"), N_("Goat"), N_("Turtle")),
    Level.NORMAL: (N_("Heron"), N_("Peacock"), N_("Yak"), N_("Rhino")),
    Level.EXPERT: (N_("Lion"), N_("Tiger"), N_("Cobra"), N_("Eagle")),
}
_ANIMALS = {Level.EASY: "🐰🐦🐐🐢", Level.NORMAL: f"{HERON}🦚🦬🦏", Level.EXPERT: "🦁🐯🐍🦅"}
# Each of these is always of one level and one character, so that players come to know it.
_CHARACTERS = {
    (Level.EASY, Character.BOLD): (N_("Rooster"), "🐓"),
    (Level.EASY, Character.CAREFUL): (N_("Mouse"), "🐭"),
    (Level.EASY, Character.TRUMPER): (N_("Monkey"), "🐵"),
    (Level.EASY, Character.PATIENT): (N_("Snail"), "🐌"),
    (Level.NORMAL, Character.BOLD): (N_("Horse"), "🐴"),
    (Level.NORMAL, Character.CAREFUL): (N_("Deer"), "🦌"),
    (Level.NORMAL, Character.TRUMPER): (N_("Bear"), "🐻"),
    (Level.NORMAL, Character.PATIENT): (N_("Camel"), "🐫"),
    (Level.EXPERT, Character.BOLD): (N_("Leopard"), "🐆"),
    (Level.EXPERT, Character.CAREFUL): (N_("Elephant"), "🐘"),
    (Level.EXPERT, Character.TRUMPER): (N_("Wolf"), "🐺"),
    (Level.EXPERT, Character.PATIENT): (N_("Crocodile"), "🐊"),
}


def computer_name(_: Translator, seat: int, level: Level = Level.NORMAL) -> str:
    return _(_COMPUTERS[level][seat])


def computer_plate(
    _: Translator, seat: int, level: Level = Level.NORMAL, character: Character | None = None
) -> Plate:
    if character:
        name, face = _CHARACTERS[level, character]
        return Plate(_(name), "computer", face)
    return Plate(computer_name(_, seat, level), "computer", _ANIMALS[level][seat])


def shown_name(_: Translator, person: Occupant, seat: int) -> str:
    return person.name if name_key(person.name) else _("Player {n}", n=seat + 1)


@lru_cache(maxsize=2048)
def _told_apart(_: Translator, names: tuple[str, ...], numbers: tuple[int, ...] = ()) -> list[str]:
    def drawn(name: str) -> str:
        # A picture gives the seat's number for a name of which it can draw nothing.
        seat = names.index(name) if name in names else 0
        return at_a_seat(name) or _("Seat {n}", n=seat + 1)

    taken = _("You"), _("Free seat")
    return told_apart(names, drawn, partial(clip, limit=NAME_WIDTH), numbers=numbers, taken=taken)


def tally_names(_: Translator, view: TableView) -> list[str]:
    """For a run of rematches. Namesakes have the numbers of their seats, if they still have one."""
    people = [it.person for it in view.tally]
    seats = [view.seat_of(it.id) if isinstance(it, Person) else None for it in people]
    numbers = [1 + (len(view.seats) + at if it is None else it) for at, it in enumerate(seats)]
    return _told_apart(
        _, tuple(shown_name(_, it, at) for at, it in enumerate(people)), tuple(numbers)
    )


def plates(_: Translator, view: TableView) -> tuple[Plate, ...]:
    setup = view.setup
    in_lobby, is_public = view.status is Status.LOBBY, setup.kind is Kind.PUBLIC
    return _plates(_, view.seats, setup.levels, setup.characters, in_lobby, is_public)


@lru_cache(maxsize=2048)
def _plates(
    _: Translator,
    seats: tuple[Seat, ...],
    levels: tuple[Level, ...],
    characters: tuple[Character | None, ...],
    in_lobby: bool,
    is_public: bool,
) -> tuple[Plate, ...]:
    def plate_of(person: Occupant, number: int, present: bool) -> Plate:
        plate = Plate(shown_name(_, person, number), "person" if present else "away")
        if not isinstance(person, Person) or person.anonymous:
            return plate._replace(face=str(number + 1))
        # An avatar never crosses servers.
        return plate if is_public else plate._replace(user_id=person.id)

    shown = []
    for number, seat in enumerate(seats):
        if person := seat.owner if seat.waiting else seat.sitter or seat.owner:
            shown.append(plate_of(person, number, seat.present))
        elif seat.held_for:
            shown.append(plate_of(seat.held_for, number, False))
        elif in_lobby:
            shown.append(Plate("", "empty"))
        else:
            shown.append(computer_plate(_, number, levels[number], characters[number]))
    names = _told_apart(_, tuple(plate.name for plate in shown))
    discs = [None if it.face else stand_in(name) for it, name in zip(shown, names, strict=True)]
    for number, (name, disc) in enumerate(zip(names, discs, strict=True)):
        # The last trick shows faces without names.
        face = str(number + 1) if name and disc and discs.count(disc) > 1 else shown[number].face
        shown[number] = shown[number]._replace(name=name, face=face)
    return tuple(shown)


def characters_text(_: Translator, view: TableView) -> str:
    """Introduces the computers that have characters, in the first round."""
    seated = zip(plates(_, view), view.setup.characters, strict=True)
    told = (f"{plate.name}: {_(TRAITS[it])}" for plate, it in seated if it)
    return "" if view.game.sheet else " · ".join(told)


def plain_names(_: Translator, view: TableView) -> list[str]:
    """For alt text, menus and files, where markup means nothing."""
    marks = {"computer": " 🤖", "away": " 💤"}
    return [plate.name + marks.get(plate.kind, "") for plate in plates(_, view)]


def text_names(_: Translator, view: TableView) -> list[str]:
    return [name_text(name) for name in plain_names(_, view)]
