"""The evening's tally, in a run of rematches."""

from cogs.screens.parts import lines
from cogs.screens.seats import tally_names
from cogs.screens.text import name_text
from engine.rules import points_text
from engine.tables.views import TableView
from words import Translator


def tally_title(_: Translator, played: int) -> str:
    return _.plural("So far, after {n} match:", "So far, after {n} matches:", played)


def tally_text(_: Translator, view: TableView) -> str | None:
    if not view.tally:
        return None
    played = max(it.matches for it in view.tally)
    each = (
        f"{name_text(name)} 🏆{it.wins} ({points_text(it.points)})"
        for name, it in zip(tally_names(_, view), view.tally, strict=True)
    )
    return lines(f"**{tally_title(_, played)}**", " · ".join(each))
