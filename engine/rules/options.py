"""House rules: one frozen value, of which each preset is a named case."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal

from engine.refusals import Refused, Why

OptionValue = int | bool | str

CHOICES: dict[str, tuple[OptionValue, ...]] = {
    "rounds": tuple(range(1, 11)),
    "partners": (False, True),
    "direction": ("clockwise", "counterclockwise"),
    "min_bid": tuple(range(1, 14)),
    "max_bid": tuple(range(1, 14)),
    "spade_lead": ("not_first", "any"),
    "must_beat": ("always", "until_trumped", "never"),
    "must_trump": ("never", "if_winning", "always"),
    "redeal_weak_hand": (False, True),
    "min_total_bid": tuple(range(14)),
    "scoring": ("standard", "call_bridge"),
    "eight_bonus": (False, True),
}


class BadRules(Refused, ValueError):
    """An unknown option or value."""

    def __init__(self, *message: object) -> None:
        super().__init__(Why.NOT_A_CHOICE)
        self.args = message


class ClashingRules(BadRules):
    """Options under which no deal could stand; `option` asks for more than `max_bid` allows."""

    def __init__(self, option: str, message: str) -> None:
        super().__init__(message)
        self.option = option
        self.code = Why.BIDS_CROSS if option == "min_bid" else Why.TOTAL_OUT_OF_REACH


@dataclass(frozen=True, slots=True)
class Rules:
    rounds: int = 5
    partners: bool = False
    direction: Literal["clockwise", "counterclockwise"] = "clockwise"
    min_bid: int = 1
    max_bid: int = 13
    spade_lead: Literal["not_first", "any"] = "not_first"
    must_beat: Literal["always", "until_trumped", "never"] = "always"
    must_trump: Literal["never", "if_winning", "always"] = "never"
    redeal_weak_hand: bool = False
    min_total_bid: int = 0
    scoring: Literal["standard", "call_bridge"] = "standard"
    eight_bonus: bool = False

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            value = getattr(self, name)
            # True == 1 in Python, so the type is checked too.
            if type(value) is not type(choices[0]) or value not in choices:
                raise BadRules(f"{name} must be {_spell(choices)}")
        if self.min_bid > self.max_bid:
            raise ClashingRules("min_bid", "min_bid is above max_bid")
        if 4 * self.max_bid < self.min_total_bid:
            raise ClashingRules("min_total_bid", "four bids of max_bid cannot reach min_total_bid")

    def options(self) -> dict[str, OptionValue]:
        return asdict(self)

    def changed(self, options: Mapping[str, Any]) -> "Rules":
        """These rules with some options set. Raises BadRules."""
        for name in options:
            if name not in CHOICES:
                raise BadRules(f"{name[:30]!r} is not an option")
        return replace(self, **options)

    @property
    def preset(self) -> str | None:
        """The preset that these rules are, whatever the length, sides and drawing direction."""
        for name, preset in PRESETS.items():
            if set(self.differences(preset)) <= {"rounds", "partners", "direction"}:
                return name
        return None

    def differences(self, other: "Rules") -> dict[str, OptionValue]:
        return {
            name: getattr(self, name)
            for name in CHOICES
            if getattr(self, name) != getattr(other, name)
        }


def _spell(choices: tuple[OptionValue, ...]) -> str:
    if type(choices[0]) is int:
        return f"a whole number from {choices[0]} to {choices[-1]}"
    return " or ".join(str(choice).lower() for choice in choices)


STANDARD = Rules()
PRESETS: dict[str, Rules] = {
    "standard": STANDARD,
    "nepal": Rules(
        direction="counterclockwise",
        max_bid=8,
        spade_lead="any",
        must_beat="until_trumped",
        must_trump="if_winning",
        redeal_weak_hand=True,
        min_total_bid=8,
    ),
    "call_bridge": Rules(
        direction="counterclockwise",
        min_bid=2,
        max_bid=12,
        spade_lead="any",
        must_beat="never",
        must_trump="if_winning",
        scoring="call_bridge",
        eight_bonus=True,
    ),
}
