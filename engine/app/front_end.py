"""What the App needs of whatever people play through."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from engine.app.limits import Capacity
from engine.app.servers.outlet import Outlet
from engine.app.solo.reminders import DirectMessages
from engine.competition.contest import Contest, Slot
from engine.competition.fixture_tables import Room


class FrontEnd(NamedTuple):
    """It also watches the tables, and tells their `turns` what each player has been shown."""

    capacity: Capacity
    outlet: Outlet
    find_room: Callable[[Contest, Slot, str | None], Awaitable[Room]]
    """For a fixture's table. It is given the server's language too."""
    direct: DirectMessages
