import random
from io import BytesIO

import pytest
from PIL import Image

from cogs.screens.seats import plates
from engine.players.levels import Level
from engine.rules import STANDARD, Match
from engine.tables.state import ERASED, Kind, Person, Seat, Setup, Status, Table
from engine.tables.views import table_view
from renderers import Plate
from renderers.canvas import Canvas
from renderers.faces import draw_face, shrunk
from words import translator

ASHA = Person(7, "Asha", 1, 1)


def drawn(plate):
    canvas = Canvas.plain(80)
    draw_face(canvas, plate, 40, 40, 64)
    return canvas.indices.tobytes()


def saved(mode="RGB", size=(128, 128), kind="PNG"):
    file = BytesIO()
    Image.linear_gradient("L").resize(size).convert(mode).save(file, kind)
    return file.getvalue()


def plates_of(*sitters, **setup):
    view = table_view(Table(1, Setup(1, 1), Match(STANDARD), 0))
    seats = (*(Seat(it, it) for it in sitters), *[Seat()] * 4)[:4]
    view = view._replace(seats=seats, setup=Setup(1, 1, **setup), status=Status.PLAYING)
    return plates(translator("en"), view)


def test_the_twelve_computers_have_twelve_faces():
    assert len({drawn(it) for level in Level for it in plates_of(levels=(level,) * 4)}) == 12


def test_no_avatar_is_asked_for_someone_anonymous_or_erased_or_across_servers():
    shown = plates_of(ASHA, ASHA._replace(id=8, anonymous=True), ERASED)
    assert [it.user_id for it in shown] == [7, None, None, None]
    assert [it.face for it in shown[1:3]] == ["2", "3"]
    assert plates_of(ASHA, kind=Kind.PUBLIC)[0].user_id is None


@pytest.mark.parametrize(
    "name", ["", "\u200b", "ß", "🔥", "★彡", "श्री", "محمد", "\ufdfd", "...", "ⓐ"]
)
def test_any_name_has_an_initial(name):
    assert drawn(Plate(name))


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "RGB", "RGBA", "I;16"])
def test_any_kind_of_png_is_drawn(mode):
    face = shrunk(saved(mode, (100, 30)))
    assert drawn(Plate("Asha", face=face)) != drawn(Plate("Asha"))


def test_what_is_no_small_png_is_refused():
    for download in (b"", b"<html>", saved(kind="GIF"), saved(size=(513, 8)), saved()[:100]):
        assert shrunk(download) is None


def test_a_damaged_png_raises_nothing():
    chance = random.Random(1)
    for _time in range(300):
        damaged = bytearray(saved(size=(16, 16)))
        damaged[chance.randrange(len(damaged))] = chance.randrange(256)
        shrunk(bytes(damaged))
