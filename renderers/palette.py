"""Every colour in the pictures."""

from engine.rules.cards import Suit

Colour = tuple[int, int, int]

NIGHT: Colour = (15, 25, 32)
PANEL: Colour = (21, 35, 44)
STRIPE: Colour = (27, 44, 55)
SLATE: Colour = (36, 54, 68)
LINE: Colour = (62, 86, 98)
FELT: Colour = (19, 108, 76)
FELT_EDGE: Colour = (9, 72, 54)
FELT_SHADE: Colour = (8, 62, 47)
FELT_LINE: Colour = (62, 152, 114)
FELT_TEXT: Colour = (206, 236, 218)
WOOD: Colour = (104, 62, 36)
WOOD_LIGHT: Colour = (158, 104, 60)

WHITE: Colour = (255, 254, 250)
MUTED: Colour = (164, 184, 194)
GOLD: Colour = (255, 203, 72)
OLD_GOLD: Colour = (222, 160, 36)
GOLD_SHADE: Colour = (72, 62, 32)
SILVER: Colour = (204, 213, 222)
BRONZE: Colour = (218, 146, 92)
MADE: Colour = (112, 228, 160)
LOST: Colour = (255, 132, 122)
SIDES: tuple[Colour, Colour] = ((112, 192, 255), (255, 166, 104))
CHOSEN = SIDES[0]
BACKDROPS: tuple[Colour, ...] = (
    (84, 98, 214),
    (190, 70, 130),
    (28, 126, 176),
    (136, 84, 196),
    (200, 96, 40),
    (112, 128, 40),
)
"""Behind an initial."""
SKY: Colour = (190, 226, 240)

PAPER = WHITE
PAPER_EDGE: Colour = (150, 156, 154)
CARD_BACK: Colour = (156, 32, 48)
SKIN: Colour = (240, 196, 150)
HAIR: Colour = (62, 40, 34)
BLACK: Colour = (22, 24, 32)
RED: Colour = (208, 28, 42)
# Bluish and light, so that it parts from red and black without red-green vision.
TEAL: Colour = (0, 152, 134)
BLUE: Colour = (28, 66, 220)


def dimmed(colour: Colour) -> Colour:
    """The colour as it is on a card that cannot be played."""
    red, green, blue = colour
    return round(red * 0.58), round(green * 0.62), round(blue * 0.66)


def ink_of(suit: Suit, four_colour: bool) -> Colour:
    return ((BLACK, RED, TEAL, BLUE) if four_colour else (BLACK, RED, BLACK, RED))[suit]
