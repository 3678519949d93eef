"""Keeping order: what leaving costs, replacing a player, and what moderators have done."""

from cogs.screens.parts import Button, Choice, Display, Menu, Screen, lines, rows, screen, to
from cogs.screens.refusal import refusal_line
from cogs.screens.seats import plain_names
from cogs.screens.text import countdown
from engine.app.servers.moderation import LOG_PAGE
from engine.app.tables.seating import LEAVERS_WAIT_SECONDS
from engine.refusals import Refused, Why
from engine.tables.acts import Deed, ModeratorsAct
from engine.tables.state import Erased, Kind
from engine.tables.views import TableView
from words import N_, Translator

_DEEDS = {
    Deed.ENDED: N_("{moderator} ended table {n}."),
    Deed.REPLACED: N_("{moderator} handed the seat of {member} at table {n} to a computer."),
    Deed.BARRED: N_("{moderator} barred {member} from this server's games. That ends {when}."),
    Deed.UNBARRED: N_("{moderator} let {member} play here again."),
    Deed.VOIDED: N_("{moderator} voided the match at table {n}. It counts for nobody."),
}


def leaving_cost_screen(display: Display, view: TableView) -> Screen:
    _, kind = display.words, view.setup.kind
    if kind is Kind.DAILY:
        cost = _(
            "If you leave, today's try is used up. It is not ranked, and does not count for your"
            " streak."
        )
    elif kind is Kind.CHALLENGE:
        cost = _("If you leave, your one try is used up, and everyone who finishes beats you.")
    elif kind is Kind.LADDER:
        cost = _("If you leave, this counts as last place on the ladder, even before a bid.")
    else:
        cost = _(
            "If you leave, you take last place. This round and any later ones can only lose you"
            " points."
        )
    return screen(
        lines(
            cost,
            _("You also forfeit this match of the event.") if kind is Kind.FIXTURE else None,
            _("You also wait {n} minutes for your next public table.", n=LEAVERS_WAIT_SECONDS // 60)
            if kind is Kind.PUBLIC
            else None,
            _("You need not leave: the match waits for you, and /hand brings it back.")
            if view.alone
            else None,
        ),
        *rows(
            Button(_("Keep playing"), to("stay", view.id), "success"),
            Button(_("Leave anyway"), to("leave_now", view.id), "danger"),
        ),
    )


def replace_screen(display: Display, view: TableView, user_id: int) -> Screen:
    _, names, mine = display.words, plain_names(display.words, view), view.seat_of(user_id)
    others = [
        n for n, seat in enumerate(view.seats) if seat.sitter and n != mine and n in view.stalled
    ]
    wanted = {target for voter, target in view.removal_votes if voter == mine}
    choices = tuple(Choice(names[seat], str(seat), seat in wanted) for seat in others)
    if not choices:
        return screen(refusal_line(display, Refused(Why.NOT_STALLED)))
    return screen(
        _(
            "If all the others agree, a computer takes over that player's seat. They keep the"
            " place that they have now, unless the computer then loses it."
        ),
        Menu(to("replace_pick", view.id), _("Whom to replace"), choices, least=0),
    )


def act_screen(display: Display, act: ModeratorsAct) -> Screen:
    return screen(f"🛡️ {_act_text(display.words, act)}")


def log_screen(display: Display, acts: list[ModeratorsAct], page: int) -> Screen:
    _ = display.words
    told = [f"- <t:{int(act.at)}:d> {_act_text(_, act)}" for act in acts[:LOG_PAGE]]
    return screen(
        lines(f"### {_('What moderators have done')}", *told or [_("Nothing so far.")]),
        *rows(
            Button(_("Previous"), to("acts", page - 1)) if page else None,
            Button(_("Next"), to("acts", page + 1)) if len(acts) > LOG_PAGE else None,
        ),
    )


def _act_text(_: Translator, act: ModeratorsAct) -> str:
    def name(who: int | Erased | None) -> str:
        return f"<@{who}>" if isinstance(who, int) else _("Anonymous")

    facts = {"moderator": name(act.moderator), "member": name(act.member), "n": act.table_id}
    return _(_DEEDS[act.deed], when=countdown(act.until or 0), **facts)
