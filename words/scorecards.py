"""A scorecard in words."""

from collections.abc import Sequence

from engine.competition.scorecard import Act, Numbers, Scorecard, Step
from engine.names import name_key
from engine.rules import points_text, totals_of
from words.contests import member_name
from words.describe import folded
from words.length import clip, length
from words.translator import N_, Translator

_STEPS = {
    Act.BIDS: N_("the bids of round {n}"),
    Act.TRICKS: N_("the tricks of round {n}"),
    Act.CORRECTION: N_("the correction of round {n}"),
    Act.FINISH: N_("the finish after round {n}"),
    Act.EXTRA_ROUND: N_("the adding of round {n}"),
}


def seat_names(_: Translator, card: Scorecard) -> list[str]:
    """No two alike, though two members may have one name, or two players have been erased."""
    return _numbered([member_name(_, player) for player in card.players])


def seat_order(_: Translator, card: Scorecard, room: int) -> str:
    """Every name within the room. Those that begin alike lose their middles, not their ends."""
    names = seat_names(_, card)
    for width in range(max(map(length, names)), 0, -1):
        short = [clip(name, width) for name in names]
        for seat in _alike(short):
            short[seat] = clip(names[seat], width // 2) + names[seat][-(width // 2) :].lstrip()
        if length(order := ", ".join(_numbered(short))) <= room:
            break
    return order


def _alike(names: Sequence[str]) -> list[int]:
    keys = [name_key(name) for name in names]
    return [seat for seat, key in enumerate(keys) if keys.count(key) > 1]


def _numbered(names: list[str]) -> list[str]:
    """In front, where no shortening can cut it off."""
    for seats in (_alike(names), range(len(names))):
        shown = [f"({at + 1}) {name}" if at in seats else name for at, name in enumerate(names)]
        if not _alike(shown):
            break
    return shown


def numbers_text(numbers: Numbers) -> str:
    return " ".join(map(str, numbers or ()))


def figures_text(_: Translator, bids: Numbers, tricks: Numbers) -> str:
    told = (
        bids and _("bids {numbers}", numbers=numbers_text(bids)),
        tricks and _("tricks {numbers}", numbers=numbers_text(tricks)),
    )
    return " · ".join(it for it in told if it)


def step_text(_: Translator, step: Step, bids: Numbers = None, tricks: Numbers = None) -> str:
    what = _(_STEPS[step.act], n=step.round)
    figures = figures_text(_, bids, tricks) if bids and tricks else numbers_text(bids or tricks)
    return f"{what} ({figures})" if figures else what


def sheet_text(_: Translator, card: Scorecard, until: int) -> str:
    """A page, round by round, with its numbers as they are typed."""

    def by_name(totals: Sequence[int]) -> str:
        named = zip(seat_names(_, card), totals, strict=True)
        return ", ".join(f"{name} {points_text(total)}" for name, total in named)

    sheet = card.sheet[:until]
    earlier, latest = folded(sheet)
    lines = []
    for number, line in enumerate(latest, len(earlier) + 1):
        facts = {
            "figures": figures_text(_, *card.figures(number)),
            "points": ", ".join(map(points_text, line.points)),
        }
        lines.append(_("Round {n}: {figures} · points {points}", n=number, **facts))
    lines.append(_("After round {n}: {totals}", n=len(sheet), totals=by_name(totals_of(sheet))))
    return "\n".join(lines)
