"""Saying no, and owning up to a fault."""

import re
from collections.abc import Sequence

from cogs.screens.parts import Button, Display, Field, Screen, lines, rows, screen, to
from cogs.screens.text import countdown, escape, name_text
from engine.refusals import Refused, Why
from words.cards import together
from words.length import clip
from words.refusals import PERMISSIONS, refusal_text

MOST_ANSWERS, _QUOTED = 8, 80


def refusal_line(display: Display, refusal: Refused) -> str:
    _, facts = display.words, refusal.facts
    return refusal_text(
        _,
        refusal,
        when=countdown(facts.get("when", 0)),
        channels=together(_, [f"<#{channel_id}>" for channel_id in facts.get("channels", ())]),
        permissions=together(
            _, [f"**{_(PERMISSIONS[it])}**" for it in facts.get("permissions", ())]
        ),
        numbers=together(_, [str(number) for number in facts.get("numbers", ())]),
    )


def warning_line(display: Display, refusal: Refused) -> str:
    """For inside a hand."""
    return f"⚠️ {refusal_line(display, refusal)}"


def refusal_screen(display: Display, refusal: Refused, own_table: int | None = None) -> Screen:
    _, ways_out = display.words, []
    if refusal.code is Why.SEATED_ELSEWHERE:
        ways_out = [
            Button(_("My hand"), to("hand", refusal.facts["table_id"]), "primary"),
            Button(_("Leave that table"), to("leave", refusal.facts["table_id"]), "danger"),
        ]
    elif refusal.code is Why.CAN_STILL_PLAY:
        ways_out = [
            Button(_("Play now"), to("challenge_play", refusal.facts["challenge"]), "success"),
            Button(_("Give up my try"), to("challenge_pass", refusal.facts["challenge"]), "danger"),
        ]
    elif refusal.code is Why.TRY_UNDER_WAY:
        ways_out = [Button(_("My hand"), to("hand", refusal.facts["table_id"]), "primary")]
    elif refusal.code is Why.OLD_BUTTON and own_table:
        ways_out = [Button(_("My hand"), to("hand", own_table), "primary")]
    elif refusal.code is Why.OLD_BUTTON:
        ways_out = [Button(_("How to play here"), to("help", 0), "primary")]
    return screen(refusal_line(display, refusal), *rows(*ways_out))


def typed_refusal_screen(
    display: Display,
    refusal: Refused,
    field: Field | None,
    key: str,
    answers: Sequence[str],
    reopens: bool = True,
) -> Screen:
    _, facts = display.words, refusal.facts
    where = None
    if field:
        where = f"**{escape(field.label)}**"
        if line := facts.get("line"):
            where = _("{field}, line {n}", field=where, n=line)
        if typed := " ".join(str(facts.get("typed", field.value)).split()):
            where += f": {_quoted(typed)}"
    buttons = (
        Button(label, to("draft_answer", key, at), "primary") for at, label in enumerate(answers)
    )
    return screen(
        lines(where, refusal_line(display, refusal)),
        *rows(*buttons, width=1),
        *rows(
            Button(
                _("Change what I typed"), to("draft", key), "secondary" if answers else "primary"
            )
            if reopens
            else None
        ),
    )


def unsent_screen(display: Display, apology: Screen, typed: Sequence[str], key: str) -> Screen:
    _ = display.words
    quoted = (name_text(clip(" ".join(text.split()), _QUOTED)) for text in typed if text.strip())
    return screen(
        *apology.blocks,
        _("You typed: {text}", text=" · ".join(quoted)),
        *rows(Button(_("Send it again"), to("draft_answer", key, 0), "primary")),
    )


def _quoted(typed: str) -> str:
    """A mention is shown as the name that was picked. It notifies nobody."""
    parts = re.split(r"(<@!?\d{1,19}>)", clip(typed, _QUOTED))
    return "".join(part if at % 2 else name_text(part) for at, part in enumerate(parts))


def storage_fault_screen(display: Display) -> Screen:
    return screen(display.words("The bot's storage failed, so nothing has changed. Try again."))


def fault_screen(display: Display) -> Screen:
    return screen(display.words("Something went wrong on our side. Your game is safe: try again."))
