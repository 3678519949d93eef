"""The buttons with which an ending leads on."""

from cogs.screens.parts import Button, to
from engine.competition.challenge import can_be_source
from engine.tables.views import TableView
from words import Translator


def home_button(_: Translator) -> Button:
    return Button(_("More to play"), to("home"))


def look_back_buttons(_: Translator, view: TableView) -> list[Button]:
    if not view.game.sheet:
        return []
    return [
        Button(_("Scores"), to("sheet", view.id)),
        Button(_("Review"), to("review", view.id)),
        Button(_("Replay"), to("replay", view.id)),
    ]


def challenge_button(_: Translator, view: TableView) -> Button | None:
    """After a match alone whose cards friends could be given."""
    return Button(_("Challenge"), to("challenge_after", view.id)) if can_be_source(view) else None
