"""What each reaction says. Everyone reads it in their own language."""

from engine.tables.reactions import Reaction
from words.translator import N_

REACTIONS = {
    Reaction.HELLO: N_("🙏 Hello!"),
    Reaction.WELL_PLAYED: N_("👏 Well played"),
    Reaction.WOW: N_("😮 Wow"),
    Reaction.OOPS: N_("😅 Oops"),
    Reaction.THANKS: N_("😊 Thanks"),
    Reaction.GOOD_GAME: N_("🤝 Good game"),
}
