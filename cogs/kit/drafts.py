"""What someone typed and was refused, kept so that one tap reopens it or answers a question.

A refusal's facts say what is at fault: the `field`, the `line`, and the `typed` value. Its
`answers` are pairs of a label and what to put in the field instead.
"""

import secrets
from collections.abc import Callable
from typing import NamedTuple

from cachetools import TTLCache

from cogs.kit.request import Request, Rerun
from cogs.screens.parts import Field, Form, Screen, to
from cogs.screens.refusal import MOST_ANSWERS, typed_refusal_screen, unsent_screen
from engine.refusals import Refused, Why

KEPT_SECONDS, _MOST_KEPT = 3600, 2000
# Refusals that can only be about one option, in whichever command has it.
_OPTION_AT_FAULT: dict[str, str] = {
    code: option
    for option, codes in {
        "event": (Why.NO_CONTEST,),
        "table": (Why.WHICH_TABLE, Why.CANNOT_VOID, Why.CANNOT_WATCH, Why.NOT_DEALT_IN),
        "code": (Why.NO_CHALLENGE,),
        "points": (Why.FOUR_NUMBERS, Why.DOUBTFUL_POINTS),
        "guest": (Why.NAME_TAKEN, Why.NO_SUBSTITUTE),
        "invite": (
            Why.NOT_MENTIONS,
            Why.TOO_MANY_MENTIONS,
            Why.NOBODY_TO_CHALLENGE,
            Why.CHALLENGE_FULL,
        ),
    }.items()
    for code in codes
}


class Draft(NamedTuple):
    form: Form | None
    """None if the request failed before it was known which form had been sent."""
    rerun: Rerun
    answers: tuple[dict[str, str], ...]
    """For each of its buttons, what counts as typed."""


class Drafts:
    def __init__(self, monotonic: Callable[[], float]) -> None:
        self._drafts: TTLCache[tuple[int, str], Draft] = TTLCache(
            _MOST_KEPT, KEPT_SECONDS, monotonic
        )

    def offer(self, request: Request, refusal: Refused) -> Screen | None:
        """None if it is not about anything that was typed."""
        key = secrets.token_hex(6)
        field = refusal.facts.get("field") or _OPTION_AT_FAULT.get(refusal.code, "")
        form, options = request.form, request.typed_options
        if form is None and field in options:
            form = Form(to("draft_enter", key), options[field].label, (options[field],))
        answers = refusal.facts.get("answers", ())[:MOST_ANSWERS]
        if form is None and answers:
            # A question about an option that is picked has no box to reopen.
            form = Form("", "", ())
        if form is None or request.rerun is None:
            return None
        typed = {it.id: it.value for it in form.fields}
        entries = tuple(typed | {field: text} for _label, text in answers)
        self._drafts[request.user_id, key] = Draft(form, request.rerun, entries)
        at_fault: Field | None = next((it for it in form.fields if it.id == field), None)
        labels = [label for label, _text in answers]
        return typed_refusal_screen(
            request.display, refusal, at_fault, key, labels, bool(form.fields)
        )

    def offer_again(self, request: Request, apology: Screen) -> Screen:
        """For a failure that is nothing to do with what was typed: one tap sends it again."""
        if not (written := request.written) or request.rerun is None:
            return apology
        key = secrets.token_hex(6)
        self._drafts[request.user_id, key] = Draft(request.form, request.rerun, (written,))
        return unsent_screen(request.display, apology, list(written.values()), key)

    def look(self, user_id: int, key: str) -> Draft:
        if (draft := self._drafts.get((user_id, key))) is None:
            raise Refused(Why.OLD_BUTTON)
        return draft

    def take(self, user_id: int, key: str) -> Draft:
        """Once, so that a double tap does not do it twice."""
        draft = self.look(user_id, key)
        del self._drafts[user_id, key]
        return draft

    def forget(self, user_id: int) -> None:
        for key in [it for it in self._drafts if it[0] == user_id]:
            del self._drafts[key]
