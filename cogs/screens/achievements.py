"""Achievements: the whole list, and the news of one."""

from collections.abc import Collection

from cogs.screens.parts import Button, Display, Screen, lines, rows, screen, to
from cogs.screens.text import small
from engine.competition.achievements import LEAST_ROUNDS, Feat
from words import Translator
from words.ladder import FEATS


def feat_text(_: Translator, feat: Feat) -> str:
    name, how = FEATS[feat]
    return f"**{_(name)}**: {_(how)}"


def earned_text(_: Translator, feat: Feat, name: str | None = None) -> str:
    """`name` is for a message that several people read."""
    title = _("Achievement for {name}!", name=name) if name else _("Achievement!")
    return f"🏅 {title} {feat_text(_, feat)}"


def tally_text(_: Translator, earned: Collection[Feat]) -> str:
    return _("Achievements: {n} of {most}", n=len(earned), most=len(Feat))


def achievements_screen(display: Display, earned: Collection[Feat]) -> Screen:
    _ = display.words
    terms = _(
        "Earned in any finished match that counts on a board, without partners. A feat of a whole"
        " match needs {n} rounds or more.",
        n=LEAST_ROUNDS,
    )
    return screen(
        lines(
            f"### {tally_text(_, earned)}",
            *(f"{'🏅' if feat in earned else '🔒'} {feat_text(_, feat)}" for feat in Feat),
            small(terms),
        ),
        *rows(Button(_("Ladder"), to("ladder_back"), "primary")),
    )
