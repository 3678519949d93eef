"""The ladder's leagues, its opponents' characters, and achievements."""

from engine.competition.achievements import Feat
from engine.players.characters import Character
from words.translator import N_

LEAGUE_NAMES = (N_("Wood"), N_("Bronze"), N_("Silver"), N_("Gold"), N_("Ruby"), N_("Master"))
PLACES = (N_("1st"), N_("2nd"), N_("3rd"), N_("4th"))
TRAITS = {
    Character.BOLD: N_("bids high"),
    Character.CAREFUL: N_("bids low"),
    Character.TRUMPER: N_("leads trumps"),
    Character.PATIENT: N_("saves big cards"),
}
FEATS = {
    Feat.BID_OF_EIGHT: (N_("Big call"), N_("make a bid of 8 or more")),
    Feat.TEN_TRICKS: (N_("Landslide"), N_("take 10 tricks in a round, and make your bid")),
    Feat.NO_ACES: (N_("No aces"), N_("make a bid of 5 or more with no ace")),
    Feat.NO_TRUMPS: (N_("Bare hands"), N_("make a bid of 3 or more with no trick won by a spade")),
    Feat.LAST_GASP: (N_("Last gasp"), N_("need all of the last 4 tricks, and take them")),
    Feat.SOLE_SURVIVOR: (N_("Sole survivor"), N_("make your bid when all three others miss")),
    Feat.EXACT: (N_("Bullseye"), N_("take exactly your bid in every round")),
    Feat.COMEBACK: (N_("Comeback"), N_("start the last round in last place, and win")),
    Feat.RUNAWAY: (N_("Runaway"), N_("win by 7 points or more")),
    Feat.PHOTO_FINISH: (N_("By a whisker"), N_("win by 0.1")),
    Feat.BEAT_PEOPLE: (N_("Head of the table"), N_("beat three people")),
    Feat.BEAT_EXPERTS: (N_("Giant killer"), N_("beat three experts")),
    Feat.GOLD_LEAGUE: (N_("Golden"), N_("reach Gold on the ladder")),
    Feat.TOP_LEAGUE: (N_("Summit"), N_("reach Master on the ladder")),
}
"""Each one's name, and how it is earned."""
