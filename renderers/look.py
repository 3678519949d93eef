"""What a picture needs to know besides the game."""

from typing import Literal, NamedTuple


class Look(NamedTuple):
    language: str = "en"
    four_colour: bool = False


class Plate(NamedTuple):
    """The name plate at a seat."""

    name: str
    kind: Literal["person", "computer", "away", "empty"] = "person"
    face: bytes | str = ""
    """An avatar from `faces.shrunk`, or a sign such as an animal. Without one, an initial."""
    user_id: int | None = None
    """Whose avatar may be shown here, once it has been fetched."""


Plates = tuple[Plate, ...]
"""One plate for each seat, 0 to 3."""
