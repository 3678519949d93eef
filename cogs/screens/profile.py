"""A player's rating and record."""

from cogs.screens.champions import shelf_text
from cogs.screens.leaderboard import BOARDS, SCOPE_NAMES, hall_button, rating_text
from cogs.screens.parts import Choice, Display, Menu, Screen, lines, picture, rows, screen, to
from cogs.screens.text import small
from engine.app.players.boards import Record
from engine.competition.boards import Profile
from engine.competition.ratings import NEW_RATING
from engine.rules import points_text
from renderers import draw_profile
from words import Translator


def _tiles(_: Translator, profile: Profile) -> tuple[tuple[str, str], ...]:
    rounds = max(profile.rounds, 1)
    tiles = [
        (_("Matches"), str(profile.matches)),
        (_("Wins"), f"{profile.wins} · {profile.wins / max(profile.matches, 1):.0%}"),
        (_("Bids made"), f"{profile.made / rounds:.0%}"),
        (_("Average bid"), f"{profile.bids / rounds:.1f}"),
        (_("Overtricks a round"), f"{profile.overtricks / rounds:.1f}"),
        (_("Wins in a row"), str(profile.streak)),
        (_("Best streak"), str(profile.best_streak)),
    ]
    above, _level, below = profile.against_asker
    if any(profile.against_asker):
        tiles += [(_("Finished above you"), str(above)), (_("Finished below you"), str(below))]
    return tuple(tiles)


def profile_screen(display: Display, name: str, record: Record) -> Screen:
    found = record.profile
    _, skill = display.words, found.skill
    subtitle = f"{_(SCOPE_NAMES[record.scope])} · {_(BOARDS[record.board])}"
    tiles = _tiles(_, found)
    rating = rating_text(skill.rating, skill.weight) if skill.matches else ""
    history = (NEW_RATING,) * (0 < skill.matches == len(found.history)) + found.history
    alt = lines(
        f"{name}. {subtitle}.",
        rating and f"{_('Rating')}: {rating}",
        *(": ".join(it) for it in tiles),
    )
    recent = tuple(
        Choice(
            _(
                "Table {n}: place {place}, {points} points",
                n=it.table_id,
                place=it.place,
                points=points_text(it.points),
            ),
            str(it.table_id),
        )
        for it in found.recent
    )
    return screen(
        picture(display, alt, draw_profile, name, subtitle, rating, history, tiles),
        small(_("A rating with a ? is provisional.")) if "?" in rating else None,
        shelf_text(_, record.trophies),
        Menu(to("reopen"), _("Reopen a recent match"), recent) if recent else None,
        *rows(hall_button(_) if record.trophies and record.scope != "global" else None),
    )
