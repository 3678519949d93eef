"""House rules and paces by name."""

from engine.rules import PRESETS, Rules
from engine.rules.options import FORM, MOST_ROUNDS, ClashingRules, OptionValue
from engine.tables.state import Pace
from words.translator import N_, Translator

PRESET_NAMES = {"standard": N_("Standard"), "nepal": N_("Nepal"), "call_bridge": N_("Call Bridge")}
PACES = {
    Pace.FAST: N_("Fast: 10 seconds a turn"),
    Pace.NORMAL: N_("Normal: 40 seconds a turn"),
    Pace.RELAXED: N_("Relaxed: 2 minutes a turn"),
    Pace.SLOW: N_("Slow: a day a turn"),
}
OPTION_NAMES = {
    "rounds": N_("Rounds"),
    "partners": N_("Partners"),
    "direction": N_("Direction of play"),
    "min_bid": N_("Lowest bid"),
    "max_bid": N_("Highest bid"),
    "spade_lead": N_("Leading spades"),
    "must_beat": N_("Must beat"),
    "must_trump": N_("Must trump"),
    "redeal_weak_hand": N_("Redeal a weak hand"),
    "min_total_bid": N_("Redeal if the bids total less than"),
    "scoring": N_("Scoring"),
    "eight_bonus": N_("A made bid of 8 or more scores 13"),
    "miss": N_("A missed bid loses"),
    "target": N_("Play until someone reaches"),
}
_VALUES = {
    "clockwise": N_("clockwise"),
    "counterclockwise": N_("counterclockwise"),
    "not_first": N_("not to the first trick"),
    "any": N_("at any time"),
    "always": N_("always"),
    "until_trumped": N_("until the trick is trumped"),
    "never": N_("never"),
    "if_winning": N_("with a winning spade"),
    "standard": N_("the bid, plus 0.1 for each extra trick"),
    "call_bridge": N_("the bid, made exactly or with one extra"),
    "bid": N_("the whole bid"),
    "shortfall": N_("only the missing tricks"),
}


def option_text(_: Translator, name: str, value: OptionValue) -> str:
    if isinstance(value, bool):
        shown = _("yes") if value else _("no")
    elif name == "target" and not value:
        shown = _("no target")
    else:
        shown = _(_VALUES[value]) if isinstance(value, str) else str(value)
    return f"{_(OPTION_NAMES[name])}: {shown}"


def rules_name(_: Translator, rules: Rules) -> str:
    preset, changed = _nearest_preset(rules)
    name = _(PRESET_NAMES[preset])
    if not changed:
        return _("{preset} rules", preset=name)
    return _.plural(
        "{preset} rules, with {n} change",
        "{preset} rules, with {n} changes",
        len(changed),
        preset=name,
    )


def as_named(rules: Rules) -> Rules:
    """For naming the rules of shared deals. They never have a redeal, so that is no change."""
    preset, _changed = _nearest_preset(rules)
    try:
        return rules.changed({"min_total_bid": PRESETS[preset].min_total_bid})
    except ClashingRules:
        return rules


def length_text(_: Translator, rules: Rules) -> str:
    rounds = _.plural("{n} round", "{n} rounds", rules.rounds)
    if not rules.target:
        return rounds
    target = _("to {n} points", n=rules.target)
    return (
        target
        if rules.rounds == MOST_ROUNDS
        else _("{target}, or {rounds}", target=target, rounds=rounds)
    )


def round_name(_: Translator, number: int, rules: Rules) -> str:
    if rules.target:
        return _("Round {n} · to {target}", n=number, target=rules.target)
    return _("Round {n} of {rounds}", n=number, rounds=rules.rounds)


def look_back_text(_: Translator, allowed: bool) -> str:
    return f"{_('Looking back at earlier tricks')}: {_('yes') if allowed else _('no')}"


def differences(_: Translator, rules: Rules) -> list[str]:
    """How the play differs from the preset in its name. Length and sides are told elsewhere."""
    preset, changed = _nearest_preset(rules)
    if rules.direction != PRESETS[preset].direction:
        changed = {"direction": rules.direction, **changed}
    return [option_text(_, *each) for each in changed.items()]


def _nearest_preset(rules: Rules) -> tuple[str, dict[str, OptionValue]]:
    def changes(preset: Rules) -> dict[str, OptionValue]:
        kept = {name: getattr(rules, name) for name in FORM}
        return rules.differences(preset.changed(kept))

    return min(((name, changes(it)) for name, it in PRESETS.items()), key=lambda pair: len(pair[1]))
