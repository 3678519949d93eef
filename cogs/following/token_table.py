"""A table's public message where the bot is no member, and a token is all that can edit it.

Players tap their hands, not the table, so its token runs out long before a match does. It is then
posted again with a player's, between two rounds if it can be, and the hands follow it down.
"""

from discord import ActionRow

from cogs.delivery.transports import LentTokenTransport
from cogs.kit.request import Request
from cogs.screens.table import table_screen
from engine.tables.views import TableView

LAST_FRAME_SECONDS = 30
# Its players cannot sit elsewhere meanwhile.
LONGEST_SLEEP_SECONDS = 6 * 3600
# Four people take about eight minutes over a round.
_A_ROUND_SECONDS = 10 * 60
_WORTH_MOVING_SECONDS = 120


def moves_to_newer_token(view: TableView, transport: LentTokenTransport) -> bool:
    left = transport.seconds_left
    if view.closed:
        return not left and transport.can_post
    between_rounds = bool(view.game.sheet) and view.game.turn is None
    is_due = left <= (_A_ROUND_SECONDS if between_rounds else LAST_FRAME_SECONDS)
    return is_due and transport.can_post_for(left + _WORTH_MOVING_SECONDS)


async def show_ending(request: Request) -> bool:
    """If the tap is on a table that closed when no token could say so, it says so now."""
    table_id = _table_with_rules_button(request)
    if table_id is None or request.app.tables.view(table_id):
        return False
    view = await request.app.viewing.look(request.caller, table_id)
    await request.update(table_screen(request.server_display, view))
    return True


def _table_with_rules_button(request: Request) -> int | None:
    """Only a live table's public message has one that names a table."""
    message = request.interaction.message
    parts = message.components if message and not request.on_private_message else ()
    ids = (str(it.custom_id) for row in parts if isinstance(row, ActionRow) for it in row.children)
    numbers = (it.removeprefix("cb:rules:") for it in ids if it.startswith("cb:rules:"))
    return next((int(it) for it in numbers if it != "0"), None)
