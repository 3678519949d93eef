"""The game's pictures. Each `draw_` function is thread-safe and returns encoded bytes."""

from renderers.board import BoardRow, draw_board
from renderers.bracket import Box, Column, Entry, draw_bracket
from renderers.champion import draw_champion
from renderers.daily import BidsRow, Duel, draw_bids, draw_duel
from renderers.encoding import EXTENSION, repacked
from renderers.hand import draw_hand, draw_verdict
from renderers.ladder import Opponent, Rung, draw_climb, draw_ladder
from renderers.lobby import draw_lobby
from renderers.look import Look, Plate, Plates
from renderers.open_hands import draw_open
from renderers.podium import Finisher, Podium, Step, draw_podium
from renderers.profile import PlayerCard, draw_profile
from renderers.puzzle import draw_puzzle
from renderers.shaping import shaping_report
from renderers.sheet import draw_sheet
from renderers.side_by_side import Contender, draw_side_by_side
from renderers.table import draw_table
from renderers.warm import warm_up

__all__ = [
    "EXTENSION",
    "BidsRow",
    "BoardRow",
    "Box",
    "Column",
    "Contender",
    "Duel",
    "Entry",
    "Finisher",
    "Look",
    "Opponent",
    "Plate",
    "Plates",
    "PlayerCard",
    "Podium",
    "Rung",
    "Step",
    "draw_bids",
    "draw_board",
    "draw_bracket",
    "draw_champion",
    "draw_climb",
    "draw_duel",
    "draw_hand",
    "draw_ladder",
    "draw_lobby",
    "draw_open",
    "draw_podium",
    "draw_profile",
    "draw_puzzle",
    "draw_sheet",
    "draw_side_by_side",
    "draw_table",
    "draw_verdict",
    "repacked",
    "shaping_report",
    "warm_up",
]
