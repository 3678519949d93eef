"""What to send next, from what is shown, what is wanted and the budget. No Discord, no clock."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from cogs.delivery.discord_insides import Attachment
from cogs.screens.parts import Need, Picture, Screen

Render = Callable[[bool], Screen]
"""Gives the newest screen. It is told whether pictures can be had, and need not care."""


class Kept(NamedTuple):
    """A picture that a message has."""

    attachment: Attachment
    drawn: Picture


class Shown(NamedTuple):
    screen: Screen | None = None
    """None if that is not known."""
    pictures: tuple[Kept, ...] = ()


class Frame(NamedTuple):
    screen: Screen
    kept: tuple[Kept | None, ...] = ()
    """For each of the screen's pictures, the one that stays in its place. The rest are uploaded."""
    whole: bool = True
    """False while a picture has still to follow."""

    @property
    def uploads(self) -> bool:
        return len(self.screen.pictures) > sum(kept is not None for kept in self.kept)


class Upload(Enum):
    NOW = auto()
    AFTER_BUTTONS = auto()
    """Uploads are slow, so the rest of the screen goes ahead in an edit of its own."""
    LATER = auto()
    """This is a first answer, and an upload might not arrive within its three seconds."""


class Budget(NamedTuple):
    upload: Upload = Upload.NOW
    pictures: bool = True
    extras: bool = True
    sparing: bool = False
    keeps: bool = True
    """False once Discord has refused to keep this message's pictures."""


def next_frame(shown: Shown, wanted: Render, budget: Budget) -> Frame:
    """An older picture never stands in for a newer one, as it would contradict the text."""
    screen = wanted(budget.pictures)
    if not budget.pictures:
        return Frame(screen.in_words())
    on_show = shown.pictures if budget.keeps else ()
    kept = tuple(
        next(
            (old for old in on_show if (old.drawn.draw, old.drawn.args) == (new.draw, new.args)),
            None,
        )
        for new in screen.pictures
    )
    if all(kept):
        return Frame(screen, kept)
    affords = {Need.EXTRA: budget.extras, Need.BETWEEN_TURNS: not budget.sparing, Need.TURN: True}
    if not all(affords[new.need] for new in screen.pictures):
        return Frame(wanted(False).in_words())
    if budget.upload is not Upload.NOW:
        ahead = Frame(wanted(False).without_uploads(), whole=False)
        if budget.upload is Upload.LATER or not is_shown(ahead, shown):
            return ahead
    return Frame(screen, kept)


def is_shown(frame: Frame, shown: Shown) -> bool:
    """Whether sending it would change nothing."""
    if shown.screen is None or frame.uploads or frame.kept != shown.pictures:
        return False
    return _without_drawings(frame.screen) == _without_drawings(shown.screen)


def after_sending(frame: Frame, attachments: tuple[Attachment, ...]) -> Shown:
    """`attachments` are the pictures in Discord's reply, in order."""
    if not frame.uploads:
        return Shown(frame.screen, tuple(filter(None, frame.kept)))
    pictures = frame.screen.pictures
    if len(attachments) != len(pictures):
        return Shown(frame.screen)
    stayed = frame.kept or (None,) * len(pictures)
    return Shown(
        frame.screen,
        tuple(
            old or Kept(attachment, new)
            for old, attachment, new in zip(stayed, attachments, pictures, strict=True)
        ),
    )


def _without_drawings(screen: Screen) -> list[object]:
    return [(block.alt,) if isinstance(block, Picture) else block for block in screen.blocks]
