"""Teaching a newcomer the bot and the game."""

from cogs.screens.home import guided_button
from cogs.screens.onward import home_button
from cogs.screens.parts import Button, Display, Screen, lines, rows, screen, to
from engine.rules import Rules
from words import LANGUAGES, N_
from words.options import rules_name
from words.rulebook import explain_rules

ANYWHERE = (
    *("callbreak", "practice", "daily", "puzzle", "scorecard", "hand", "leave", "help", "rules"),
    *("leaderboard", "profile", "review", "preferences", "mydata", "settings", "play"),
    *("challenge", "ladder"),
)
"""The commands that work from a person's account, in a place that lacks the bot."""
_ON_FIRST_PAGE = 6
_COMMANDS = {
    "play": N_("start here: every game, in one place"),
    "ladder": N_("climb the leagues against computers"),
    "daily": N_("today's deals, the same for everyone here"),
    "callbreak": N_("open a table for your friends"),
    "quickplay": N_("find people to play, from any server"),
    "hand": N_("show your cards again"),
    "practice": N_("play now against three computers"),
    "challenge": N_("dare friends to beat you on the same cards"),
    "watch": N_("follow a live table"),
    "leave": N_("give your seat to a computer"),
    "gamenight": N_("a weekly event that runs itself"),
    "tournament": N_("run a knockout or a Swiss"),
    "league": N_("run a season"),
    "scorecard": N_("keep score with real cards"),
    "profile": N_("your rating and record"),
    "review": N_("learn from your last match"),
    "puzzle": N_("solve an ending, or bid a hand"),
    "leaderboard": N_("see who is ahead"),
    "rules": N_("learn the game in a minute"),
    "preferences": N_("language, four-colour deck, text only and more"),
    "mydata": N_("download or delete what is stored about you"),
    "moderate": N_("for moderators: replace, bar, void, and the log"),
    "settings": N_("rules, time zone, and for admins much more"),
}


def help_screen(display: Display, more: bool = False, has_bot: bool = True) -> Screen:
    """Two pages, because a phone shows only the end of a message that is taller than it."""
    _ = display.words
    commands = [
        f"- `/{name}` {_(purpose)}"
        for name, purpose in _COMMANDS.items()
        if has_bot or name in ANYWHERE
    ]
    if not has_bot:
        commands.append(
            _(
                "Public tables, watching, events and posts need a server that has added the"
                " bot, because here it can post only in answer to a tap."
            )
        )
    languages = (
        Button(name, to("help_in", code))
        for code, name in LANGUAGES.items()
        if code != display.language
    )
    introduction = (
        _("Bid how many tricks you will take, then take them. Spades are trumps."),
        _("Only you see your hand. Tap a button under it to bid or to play a card."),
        _("By each name, 1/3 means one trick won of three bid, and ★ is the total."),
    )
    told = commands[_ON_FIRST_PAGE:] if more else [*introduction, *commands[:_ON_FIRST_PAGE]]
    return screen(
        lines(f"### {_('Call Break')}", *told),
        *rows(guided_button(_), home_button(_)),
        *rows(
            Button(_("Rules"), to("rules", 0)),
            Button(_("Previous") if more else _("More commands"), to("help", int(not more))),
        ),
        *rows(*languages),
    )


def rules_screen(display: Display, rules: Rules) -> Screen:
    _ = display.words
    return screen(lines(f"### {rules_name(_, rules)}", explain_rules(_, rules)))
