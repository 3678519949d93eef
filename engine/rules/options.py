"""House rules: one frozen value, of which each preset is a named case."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, fields, replace
from typing import Any, Literal, TypeVar, get_args

from engine.refusals import Refused, Why

OptionValue = int | bool | str
Value = TypeVar("Value")

MOST_ROUNDS = 30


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


def option(default: Value, numbers: Iterable[int] = (), *, is_form: bool = False) -> Value:
    """A number's choices are listed, and any other's are those of its type.

    The form of a match, such as its length, is no part of a preset.
    """
    return field(default=default, metadata={"numbers": tuple(numbers), "is_form": is_form})


@dataclass(frozen=True, slots=True)
class Rules:
    """The one table of house rules. Older logs lack a new one, so its default changes nothing."""

    rounds: int = option(5, range(1, MOST_ROUNDS + 1), is_form=True)
    partners: bool = option(False, is_form=True)
    direction: Literal["clockwise", "counterclockwise"] = option("clockwise", is_form=True)
    min_bid: int = option(1, range(1, 14))
    max_bid: int = option(13, range(1, 14))
    spade_lead: Literal["not_first", "any"] = option("not_first")
    must_beat: Literal["always", "until_trumped", "never"] = option("always")
    must_trump: Literal["never", "if_winning", "always"] = option("never")
    redeal_weak_hand: bool = option(False)
    min_total_bid: int = option(0, range(14))
    scoring: Literal["standard", "call_bridge"] = option("standard")
    eight_bonus: bool = option(False)
    miss: Literal["bid", "shortfall"] = option("bid")
    target: int = option(0, (0, *range(5, 101)), is_form=True)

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

    def chosen(self, options: Mapping[str, Any]) -> "Rules":
        """As `changed`, for a person's choice: a target takes the limit off the rounds."""
        rules = self.changed(options)
        if "rounds" in options or bool(rules.target) == bool(self.target):
            return rules
        if rules.target:
            return replace(rules, rounds=MOST_ROUNDS)
        return replace(rules, rounds=STANDARD.rounds) if rules.rounds == MOST_ROUNDS else rules

    def typed(self, **options: OptionValue | None) -> "Rules":
        """With those of a command's options that were given. Rounds alone mean no target."""
        given = {name: value for name, value in options.items() if value is not None}
        return self.chosen({"target": 0} | given if "rounds" in given else given)

    def in_form_of(self, other: "Rules") -> "Rules":
        """These rules, with the other's length and sides."""
        return self.changed({name: getattr(other, name) for name in FORM if name != "direction"})

    @property
    def preset(self) -> str | None:
        """The preset that these rules are, whatever the length, sides and drawing direction."""
        for name, preset in PRESETS.items():
            if set(self.differences(preset)) <= set(FORM):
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
        first, second, *_rest, last = map(int, choices)
        if second > first + 1:
            return f"{first}, or a whole number from {second} to {last}"
        return f"a whole number from {first} to {last}"
    return " or ".join(str(choice).lower() for choice in choices)


CHOICES: dict[str, tuple[OptionValue, ...]] = {
    it.name: it.metadata["numbers"] or get_args(it.type) or (False, True) for it in fields(Rules)
}
FORM = tuple(it.name for it in fields(Rules) if it.metadata["is_form"])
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
