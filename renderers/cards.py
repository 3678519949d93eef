"""The deck: full cards, slim and small ones that are all index, and the back."""

from copy import copy
from functools import cache, lru_cache

from PIL import Image

from engine.rules.cards import ACE, JACK, Card, Suit
from renderers import palette
from renderers.art import Drawing, Piece, Sprite, painted, panel, rounded, sprite_of, stepped
from renderers.courts import court
from renderers.icons import pip
from renderers.look import Look
from renderers.palette import Colour, ink_of
from renderers.text import label

CARD_WIDTH, CARD_HEIGHT = CARD_SIZE = 88, 116
SMALL_WIDTH, SMALL_HEIGHT = SMALL_SIZE = 42, 64
RADIUS = 9
_INDEX_WIDTH = 40
_DIMMING = [
    *(palette.dimmed((level, level, level))[band] for band in range(3) for level in range(256)),
    *range(256),
]


@cache
def _blank(edged: bool) -> Image.Image:
    """Only cards that lie on one another need an edge."""
    return rounded(CARD_SIZE, RADIUS, palette.PAPER, palette.PAPER_EDGE if edged else None, 1)


def _stamp(image: Image.Image, drawing: Drawing, size: int, x: int, y: int) -> None:
    image.alpha_composite(painted(drawing, size), (x, y))


def _rank(card: Card, size: int, widest: int) -> tuple[Image.Image, int]:
    """The rank's ink and its top. A ten is narrowed, so that it stays as tall as the rest."""
    ink = label(card.face, size, 2 * size).ink
    return stepped(ink.image.resize((min(ink.image.width, widest), ink.image.height))), ink.y


def face_image(card: Card, ink: Colour, edged: bool = True) -> Image.Image:
    image = _blank(edged).copy()
    if JACK <= card.rank < ACE:
        _stamp(image, court(card.rank, ink), 72, 23, 40)
    else:
        _stamp(image, pip(card.suit, ink), 52, 29, 52)
    rank, top = _rank(card, 48, 50)
    image.paste(ink, (max(7, 22 - rank.width // 2), 26 + top), rank)
    if JACK <= card.rank < ACE:
        _stamp(image, pip(card.suit, ink), 28, 6, 52)
    return image


@lru_cache(maxsize=156)  # both decks, bright and dimmed
def _card(card: Card, ink: Colour, dimmed: bool) -> Sprite:
    image = face_image(card, ink, edged=False)
    return sprite_of(image.point(_DIMMING) if dimmed else image)


def card_sprite(card: Card, look: Look, dimmed: bool = False) -> Sprite:
    return _card(card, ink_of(card.suit, look.four_colour), dimmed)


@lru_cache(maxsize=156)
def _slim_index(card: Card, ink: Colour, dimmed: bool) -> Piece:
    image = Image.new("RGBA", (_INDEX_WIDTH, 88), palette.PAPER)
    rank, top = _rank(card, 46, _INDEX_WIDTH)
    image.paste(ink, ((_INDEX_WIDTH - rank.width) // 2, 20 + top), rank)
    _stamp(image, pip(card.suit, ink), 36, 2, 50)
    return Piece(0, 8, (image.point(_DIMMING) if dimmed else image).convert("RGB"))


@lru_cache(maxsize=2048)
def slim_card_sprite(card: Card, look: Look, width: int, dimmed: bool = False) -> Sprite:
    """A card of full height with only its rank and suit, so that thirteen fit in a row."""
    paper = panel(
        (width, CARD_HEIGHT), 7, palette.dimmed(palette.PAPER) if dimmed else palette.PAPER
    )
    index = copy(_slim_index(card, ink_of(card.suit, look.four_colour), dimmed))
    index.x = (width - _INDEX_WIDTH) // 2
    return (*paper, index)


@lru_cache(maxsize=78)
def _small_card(card: Card, ink: Colour) -> Sprite:
    image = rounded(SMALL_SIZE, 6, palette.PAPER)
    rank, top = _rank(card, 30, 32)
    image.paste(ink, ((SMALL_WIDTH - rank.width) // 2, 16 + top), rank)
    _stamp(image, pip(card.suit, ink), 26, 8, 34)
    return sprite_of(image)


def small_card_sprite(card: Card, look: Look) -> Sprite:
    return _small_card(card, ink_of(card.suit, look.four_colour))


def back_image() -> Image.Image:
    image = _blank(True).copy()
    for inset, line in ((5, None), (10, palette.OLD_GOLD)):
        size = CARD_WIDTH - 2 * inset, CARD_HEIGHT - 2 * inset
        image.alpha_composite(rounded(size, 5, palette.CARD_BACK, line, 1), (inset, inset))
    lozenge = (
        ("M 50 0 L 85 50 50 100 15 50", palette.OLD_GOLD),
        ("M 50 5 L 81 50 50 95 19 50", None),
    )
    _stamp(image, lozenge, 84, 2, 16)
    _stamp(image, pip(Suit.SPADES, palette.GOLD), 30, 29, 41)
    return image


@lru_cache(maxsize=4)
def fan_sprite(cards: tuple[Card | None, ...], four_colour: bool = False) -> Sprite:
    """A few cards spread as if held, None lying face down. The origin is the middle."""
    side = 280
    fan = Image.new("RGBA", (side, side))
    for at, card in enumerate(cards):
        image = face_image(card, ink_of(card.suit, four_colour)) if card else back_image()
        lean = at - (len(cards) - 1) / 2
        layer = Image.new("RGBA", fan.size)
        layer.paste(image, ((side - image.width) // 2, (side - image.height) // 2))
        shift = round(lean * 40), round(lean * lean * 4)
        fan.alpha_composite(layer.rotate(-lean * 10, Image.Resampling.BICUBIC, translate=shift))
    return sprite_of(fan, side // 2)
