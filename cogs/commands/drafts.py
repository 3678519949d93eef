"""The buttons under a refusal of something that was typed."""

from cogs.kit.feature import Feature, tap
from cogs.kit.request import Request
from engine.refusals import Refused, Why


class Retyping(Feature):
    @tap("draft")
    async def reopen(self, request: Request, key: str) -> None:
        if (form := self.answering.drafts.look(request.user_id, key).form) is None:
            raise Refused(Why.OLD_BUTTON)
        await request.show_form(form)

    @tap("draft_enter")
    async def enter(self, request: Request, key: str) -> None:
        request.rerun = self.answering.drafts.take(request.user_id, key).rerun
        await request.rerun(request)

    @tap("draft_answer")
    async def answer(self, request: Request, key: str, answer: int) -> None:
        draft = self.answering.drafts.take(request.user_id, key)
        if answer >= len(draft.answers):
            raise Refused(Why.OLD_BUTTON)
        request.typed, request.rerun = draft.answers[answer], draft.rerun
        await draft.rerun(request)
