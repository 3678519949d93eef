"""Setting a server up, in three short pages: the basics, the posts and the roles."""

from collections.abc import Mapping, Sequence

from cogs.screens.leaderboard import PERIODS
from cogs.screens.parts import (
    Block,
    Button,
    Choice,
    Display,
    Menu,
    Screen,
    lines,
    menu_choices,
    rows,
    screen,
    to,
)
from cogs.screens.preferences import TRUMPING, language_menu
from cogs.screens.settings import channels_text, nights_zone_text, zone_menu
from cogs.screens.text import escape, small
from engine.app.servers.game_nights import Night
from engine.competition.jobs import Routine, Stop
from engine.refusals import Why
from engine.rules import CHOICES, Rules
from engine.tables.choices import ServerSettings, Title
from words import N_, Translator
from words.options import option_text
from words.refusals import SENTENCES

STOPS = {
    Stop.GONE: N_("Stopped, because its channel is gone. Choose another."),
    Stop.REFUSED: N_("Stopped, because Discord refused me. It goes on once I have permission."),
    Stop.NOBODY_CAME: N_("Paused, because nobody came for several weeks."),
}
_TITLES = {
    Title.WEEK: N_("It goes to the week's champion"),
    Title.SEASON: N_("It goes to the season's champion"),
    Title.EVENT: N_("It goes to the latest event's champion"),
}


def basics_screen(display: Display, now: ServerSettings, nights: Sequence[Night]) -> Screen:
    _, home, keeps = display.words, now.home_channel, now.keeps_games_home
    return screen(
        lines(
            f"### {_('Set up this server')}",
            _("**Must you trump** when you cannot follow suit?"),
        ),
        Menu(to("setup_trump"), _("Must trump"), _trumping(_, now.rules)),
        f"**{_('Language')}**",
        language_menu(_, to("setup_language"), now.language),
        lines(f"**{_('Time zone')}**", nights_zone_text(_, nights)),
        zone_menu(_, to("setup_zone"), now.time_zone),
        f"**{_('Channel for my posts')}**",
        _picker(to("setup_home", "basics"), _("Channel for my posts"), home),
        channels_text(_, now, nights),
        small(_("Each choice is saved at once.")),
        *rows(
            Button(_("Another time zone"), to("setup_zone_form")),
            _switch(_, _("Games only in that channel"), "setup_only", keeps) if home else None,
            Button(_("Next"), to("setup_page", "posts"), "primary"),
            width=2,
        ),
    )


def posts_screen(display: Display, now: ServerSettings, stopped: Mapping[Routine, Stop]) -> Screen:
    _ = display.words

    def trouble(*routines: Routine) -> str | None:
        stop = next((stopped[it] for it in routines if it in stopped), None)
        return f"⚠️ {_(STOPS[stop])}" if stop else None

    def no_games(channel_id: int | None) -> str | None:
        if channel_id and now.channels and channel_id not in now.channels:
            return (
                f"⚠️ {_('Games are not allowed in that channel, so its buttons cannot start one.')}"
            )
        return None

    return screen(
        lines(
            f"### {_('Posts')}",
            _(
                "At 9 in the morning ({zone}) I can post the daily contest's results, and once a"
                " week the champion.",
                zone=escape(now.time_zone or "UTC"),
            ),
            trouble(Routine.MORNING, Routine.WEEK),
            no_games(now.home_channel) if now.morning else None,
        ),
        _picker(to("setup_home", "posts"), _("Channel for my posts"), now.home_channel),
        small(_("Games are kept to this channel, and move with it."))
        if now.keeps_games_home
        else None,
        *rows(
            _switch(_, _("Morning post"), "setup_morning", now.morning),
            _switch(_, _("Champions"), "setup_champions", now.champions),
        ),
        lines(_("A leaderboard that keeps itself up to date:"), trouble(Routine.BOARD)),
        _picker(to("setup_board"), _("Channel for the leaderboard"), now.board_channel),
        Menu(to("setup_period"), _("Period"), menu_choices(_, PERIODS, now.board_period))
        if now.board_channel
        else None,
        lines(
            _("A panel of games to start, with who is waiting:"),
            trouble(Routine.PANEL),
            no_games(now.panel_channel),
        ),
        _picker(to("setup_panel"), _("Channel for the panel"), now.panel_channel),
        small(_("For a weekly event, use /gamenight in its channel.")),
        *rows(
            Button(_("Previous"), to("setup_page", "basics")),
            Button(_("Next"), to("setup_page", "roles"), "primary"),
        ),
    )


def roles_screen(
    display: Display, now: ServerSettings, players: Sequence[Why], champion: Sequence[Why]
) -> Screen:
    """`players` and `champion` are what is wrong with each role."""
    _ = display.words

    def role(about: str, warnings: Sequence[Why], menu: Menu) -> tuple[Block, Block]:
        told = lines(about, *(f"⚠️ {_(SENTENCES[why])}" for why in warnings))
        return told, menu._replace(picks="roles")

    def chosen(role_id: int | None, warnings: Sequence[Why]) -> int | None:
        return None if Why.ROLE_GONE in warnings else role_id

    return screen(
        f"### {_('Roles')}",
        *role(
            _("**Players' role:** called for games. Members join or leave it with a button."),
            players,
            _picker(to("setup_players"), _("Choose a role"), chosen(now.players_role, players)),
        ),
        *role(
            _("**Champion's role:** it moves to each new champion."),
            champion,
            _picker(to("setup_crown"), _("Choose a role"), chosen(now.champion_role, champion)),
        ),
        Menu(to("setup_title"), _("Champion"), menu_choices(_, _TITLES, now.role_goes_with))
        if now.champion_role
        else None,
        small(_("Both are optional. I never hand out a role with a moderator's powers.")),
        *rows(
            Button(_("Previous"), to("setup_page", "posts")),
            Button(_("Server settings"), to("setup_page", "all")),
        ),
    )


def _trumping(_: Translator, rules: Rules) -> tuple[Choice, ...]:
    """A preset for each answer, unless that would throw away the server's own house rules."""
    if rules.preset in TRUMPING:
        return menu_choices(_, TRUMPING, rules.preset)
    return tuple(
        Choice(option_text(_, "must_trump", it), str(it), it == rules.must_trump)
        for it in CHOICES["must_trump"]
    )


def _picker(menu_id: str, prompt: str, chosen: int | None) -> Menu:
    """Clearing it switches the thing off."""
    return Menu(menu_id, prompt, (Choice("", str(chosen)),) if chosen else (), "channels", 0)


def _switch(_: Translator, name: str, action: str, on: bool) -> Button:
    label = f"{name}: {_('on') if on else _('off')}"
    return Button(label, to(action, int(not on)), "success" if on else "secondary")
