"""Teaching a newcomer the bot and the game."""

from cogs.screens.parts import Button, Display, Screen, lines, rows, screen, to
from engine.rules import Rules
from words import N_
from words.options import rules_name
from words.rulebook import explain_rules

_ON_FIRST_PAGE = 6
_COMMANDS = {
    "practice": N_("play now against three computers"),
    "callbreak": N_("open a table for your friends"),
    "quickplay": N_("find people to play, from any server"),
    "watch": N_("follow a live table"),
    "hand": N_("show your cards again"),
    "leave": N_("give your seat to a computer"),
    "daily": N_("today's deals, the same for everyone"),
    "tournament": N_("run a knockout or a Swiss"),
    "league": N_("run a season"),
    "scorecard": N_("keep score with real cards"),
    "profile": N_("your rating and record"),
    "review": N_("learn from your last match"),
    "puzzle": N_("solve an ending"),
    "leaderboard": N_("see who is ahead"),
    "rules": N_("learn the game in a minute"),
    "preferences": N_("language, four-colour deck, text only and more"),
    "mydata": N_("download or delete what is stored about you"),
    "moderate": N_("for moderators: replace, bar, void, and the log"),
    "settings": N_("for admins: default rules, language and channels"),
}


def help_screen(display: Display, more: bool = False) -> Screen:
    """Two pages, because a phone shows only the end of a message that is taller than it."""
    _ = display.words
    commands = [f"- `/{name}` {_(purpose)}" for name, purpose in _COMMANDS.items()]
    introduction = (
        _("Bid how many tricks you will take, then take them. Spades are trumps."),
        _("Only you see your hand. Tap a button under it to bid or to play a card."),
        _("By each name, 1/3 means one trick won of three bid, and ★ is the total."),
    )
    told = commands[_ON_FIRST_PAGE:] if more else [*introduction, *commands[:_ON_FIRST_PAGE]]
    return screen(
        lines(f"### {_('Call Break')}", *told),
        *rows(
            Button(_("Rules"), to("rules", 0), "primary"),
            Button(_("Previous") if more else _("More commands"), to("help", int(not more))),
        ),
    )


def rules_screen(display: Display, rules: Rules) -> Screen:
    _ = display.words
    return screen(lines(f"### {rules_name(_, rules)}", explain_rules(_, rules)))
