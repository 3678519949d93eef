"""What to send next, from what is shown, what is wanted and the budget. No Discord, no clock."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from cogs.delivery.discord_insides import Attachment
from cogs.screens.parts import Picture, Screen

Render = Callable[[bool], Screen]
"""Gives the newest screen. It is told whether pictures can be had, and need not care."""


class Kept(NamedTuple):
    """A picture that a message has."""

    attachment: Attachment
    drawn: Picture | None
    """None if it was uploaded by an earlier run, or to another message."""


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
    """This is a first answer, which has three seconds."""


class Budget(NamedTuple):
    upload: Upload = Upload.NOW
    pictures: bool = True
    extras: bool = True
    """Whether to draw the pictures that are drawn afresh at every change."""
    sparing: bool = False
    keeps: bool = True
    """False once Discord has refused to keep this message's pictures."""


def next_frame(shown: Shown, wanted: Render, budget: Budget) -> Frame:
    screen = wanted(budget.pictures)
    if not budget.pictures:
        return Frame(screen.in_words())
    on_show, pictures = shown.pictures if budget.keeps else (), screen.pictures
    kept = tuple(
        next((old for old in on_show if _is_current(old.drawn, new, budget.sparing)), None)
        for new in pictures
    )
    if all(kept):
        return Frame(screen, kept)
    if not (budget.extras or all(new.freshness for new in pictures)):
        return Frame(wanted(False).in_words())
    if budget.upload is not Upload.NOW:
        if len(on_show) == len(pictures) and all(map(_can_stand_in, on_show, pictures)):
            ahead = Frame(screen, on_show, whole=False)
        else:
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


def _is_current(old: Picture | None, new: Picture, sparing: bool) -> bool:
    if old is None or old.draw is not new.draw:
        return False
    if old.freshness is None or new.freshness is None:
        return old.args == new.args
    can_wait = new.freshness.is_needless or (sparing and new.freshness.is_optional)
    # The last of a picture's arguments is its reader's language and deck.
    same_look = old.args[-1] == new.args[-1]
    return same_look and (can_wait or old.freshness.version == new.freshness.version)


def _can_stand_in(old: Kept, new: Picture) -> bool:
    if new.freshness is None or new.freshness.subject is None:
        return True
    before = old.drawn and old.drawn.freshness
    return bool(before and before.subject == new.freshness.subject)


def _without_drawings(screen: Screen) -> list[object]:
    return [(block.alt,) if isinstance(block, Picture) else block for block in screen.blocks]
