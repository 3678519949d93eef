from cogs.delivery.avatars import Avatars
from cogs.delivery.load import Load
from cogs.delivery.pictures import Pictures
from cogs.screens.parts import Picture
from engine.rules import public_view
from harness.positions import NAMES, dealt
from renderers import Look, Plate, draw_table, repacked


async def test_only_a_calm_bot_spends_time_on_smaller_pictures():
    load = Load(True, lambda: 0)
    pictures = Pictures(load=load, avatars=Avatars(background=None), quick=(draw_table,))
    table = Picture(draw_table, (public_view(dealt()), tuple(map(Plate, NAMES)), Look()), "")
    quick = draw_table(*table.args)
    assert await pictures.draw(table) == (repacked(quick), "webp")
    load.lag = 0.03
    assert await pictures.draw(table) == (quick, "png")
    pictures.close()
