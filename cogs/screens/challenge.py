"""Making a challenge, its post, and someone's list of them. None of these shows any points."""

from collections.abc import Sequence

from cogs.screens.calls import notified_text
from cogs.screens.challenge_result import head_to_head_text, result_screen
from cogs.screens.lobby import mentions_text
from cogs.screens.onward import home_button, look_back_buttons
from cogs.screens.parts import Button, Choice, Display, Menu, Screen, lines, rows, screen, to
from cogs.screens.text import countdown, name_text, small
from cogs.screens.verdict import verdict_text
from engine.app.solo.challenges import Issued, Listed, Offer, Stage, Unfit, waiting_among
from engine.app.tables.invitations import MOST_AT_ONCE
from engine.competition.challenge import MOST_PLAYERS, OPEN_DAYS, SEAT, Comparison
from engine.tables.state import Setup
from engine.tables.views import TableView
from words import N_, Translator
from words.cards import together
from words.coach import LEVELS
from words.length import clip
from words.options import as_named, differences, rules_name

__all__ = [
    "challenge_ending",
    "head_to_head_text",
    "issued_screen",
    "offer_screen",
    "post_screen",
    "waiting_buttons",
]

_NAME_ON_BUTTON = 16
_UNFIT = {
    Unfit.SHOWN: N_("That match was shown in a channel, so its cards are no secret."),
    Unfit.ONE_ROUND: N_("That match had one round, so its public score gives the cards away."),
    Unfit.LONG: N_("That match is too long for a challenge."),
    Unfit.OLD: N_("It is too late to challenge anyone to that match's cards."),
}
_STAGES = {
    Stage.DUE: N_("To play"),
    Stage.UNDER_WAY: N_("Under way"),
    Stage.NEWS: N_("New result"),
    Stage.DONE: N_("Result"),
}


def challenge_ending(display: Display, view: TableView) -> Screen:
    _ = display.words
    if isinstance(view.afterword, Comparison):
        return result_screen(display, view.afterword)
    return screen(
        verdict_text(_, view, view.verdict or ()),
        *rows(*look_back_buttons(_, view), home_button(_), width=4),
    )


def offer_screen(
    display: Display, offer: Offer, listed: Sequence[Listed] = (), *, has_company: bool
) -> Screen:
    """Whom to challenge, under the caller's other challenges. Their own DM has no company."""
    _, deals = display.words, offer.deals
    if deals.source_id:
        pitch = _("Friends play the cards that you just had, against the same computers.")
    else:
        pitch = _("You and your friends play the same new deals, against the same computers.")
    limits = _(
        "One try each, within {days} days, for up to {n} players.", days=OPEN_DAYS, n=MOST_PLAYERS
    )
    choices = tuple(Choice(_listed_text(_, it), it.code) for it in listed)
    anyone = _("Challenge anyone here") if has_company else _("Get a code to send")
    return screen(
        f"### ⚔️ {_('Your challenges')}" if listed else None,
        *rows(*waiting_buttons(_, waiting_among(listed)), width=1),
        Menu(to("challenge_pick"), _("Open a recent challenge"), choices) if choices else None,
        lines(
            f"### ⚔️ {_('New challenge')}",
            _(_UNFIT[offer.unfit]) if offer.unfit else None,
            f"{pitch} {limits}",
            _terms_text(_, offer.setup),
            small(_("💡 They will be told that you had hints.")) if offer.hinted else None,
        ),
        Menu(to("challenge_friends", *deals), _("Choose friends"), (), "users", 1, MOST_AT_ONCE)
        if has_company
        else None,
        *rows(Button(anyone, to("challenge_anyone", *deals), "primary")),
    )


def waiting_buttons(_: Translator, waiting: Sequence[Listed]) -> list[Button]:
    """One tap starts the match, or shows the result."""

    def button(it: Listed) -> Button:
        name = clip(it.name or _("Anonymous"), _NAME_ON_BUTTON)
        if it.stage is Stage.NEWS:
            played = _("⚔️ {name} has played: see the result", name=name)
            return Button(played, to("challenge_result", it.code), "primary")
        theirs = _("⚔️ Play {name}'s challenge", name=name)
        label = _("⚔️ Play your challenge") if it.is_own else theirs
        return Button(label, to("challenge_play", it.code), "success")

    return list(map(button, waiting))


def post_screen(display: Display, issued: Issued) -> Screen:
    """For the channel. A locked phone shows only its start, so that says what is wanted."""
    _, terms, ids = display.words, issued.terms, issued.sent.notified
    name = name_text(terms.challenger)
    if ids:
        asked = _("⚔️ {name} challenges you to Call Break, with the same cards.", name=name)
    else:
        asked = _("⚔️ {name} challenges anyone here to Call Break, with the same cards.", name=name)
    closes = _("It closes {when}.", when=countdown(terms.setup.closes_at or 0))
    return screen(
        lines(
            asked,
            f"{_('Play once, in your own time. The higher score wins.')} {closes}",
            _terms_text(_, terms.setup),
            small(_("💡 {name} had hints.", name=name)) if issued.hinted else None,
        ),
        mentions_text(_, ids),
        *rows(
            Button(_("Play now"), to("challenge_play", terms.code), "success"),
            Button(_("Result"), to("challenge_result", terms.code)),
            Button(_("Never invite me"), to("no_invitations")) if ids else None,
        ),
        mentions=ids,
    )


def issued_screen(display: Display, issued: Issued, *, has_company: bool) -> Screen:
    """For the challenger."""
    _, terms, sent = display.words, issued.terms, issued.sent
    closes = _("It closes {when}.", when=countdown(terms.setup.closes_at or 0))
    seen = _(
        "{names} cannot play it, having looked at that match.",
        names=mentions_text(_, issued.have_seen),
    )
    shows_code = not has_company or terms.for_anyone or sent.missed_anyone
    if terms.for_anyone:
        how = _("Anyone can take it with this command, wherever they have the bot:")
    else:
        how = _("Those whom you named find it in /challenge, or with this command:")
    return screen(
        lines(
            f"**{_('Your challenge is open.')}** {closes}",
            notified_text(_, sent),
            seen if issued.have_seen else None,
            f"{how}\n`/challenge code:{terms.code}`" if shows_code else None,
            small(_("When someone has played, you will find the result in /challenge.")),
        ),
        *rows(
            Button(_("Play now"), to("challenge_play", terms.code), "success")
            if issued.is_due
            else home_button(_)
        ),
    )


def _terms_text(_: Translator, setup: Setup) -> str:
    rules = as_named(setup.rules)
    levels = together(_, [_(LEVELS[it]) for it in dict.fromkeys(setup.levels[SEAT + 1 :])])
    terms = [rules_name(_, rules), _.plural("{n} round", "{n} rounds", rules.rounds)]
    terms += [_("Partners")] * rules.partners
    return lines(small(" · ".join([*terms, f"🤖 {levels}"])), *map(small, differences(_, rules)))


def _listed_text(_: Translator, it: Listed) -> str:
    whose = _("Yours") if it.is_own and it.stage is not Stage.NEWS else it.name or _("Anonymous")
    played = _.plural("{n} has played", "{n} have played", it.played)
    return f"{_(_STAGES[it.stage])} · {whose} · {played}"
