"""A player's rating and record."""

from cogs.screens.challenge_result import head_to_head_text
from cogs.screens.champions import shelf_text
from cogs.screens.daily import streak_text
from cogs.screens.ladder import achievements_text, league_text
from cogs.screens.leaderboard import BOARDS, hall_button, scope_name
from cogs.screens.parts import Choice, Display, Menu, Screen, lines, picture, rows, screen, to
from cogs.screens.review import form_text
from cogs.screens.text import name_text, small
from engine.app.players.boards import Record
from engine.app.solo.home import Progress
from engine.competition.boards import Profile
from engine.competition.ratings import NEW_RATING, PROVISIONAL_MATCHES, is_provisional
from engine.rules import points_text
from renderers import Plate, PlayerCard, draw_profile
from words import Translator


def _tiles(_: Translator, profile: Profile) -> tuple[tuple[str, str], ...]:
    rounds = max(profile.rounds, 1)
    return (
        (_("Matches"), str(profile.matches)),
        (f"{_('Wins')} ({profile.wins / max(profile.matches, 1):.0%})", str(profile.wins)),
        (_("Win run (best {n})", n=profile.best_streak), str(profile.streak)),
        (_("Bids made"), f"{profile.made / rounds:.0%}"),
        (_("Average bid"), f"{profile.bids / rounds:.1f}"),
        (_("Overtricks a round"), f"{profile.overtricks / rounds:.1f}"),
    )


def profile_screen(
    display: Display,
    name: str,
    record: Record,
    place: str = "",
    user_id: int | None = None,
    progress: Progress = Progress(),  # noqa: B008
) -> Screen:
    found = record.profile
    _, skill = display.words, found.skill
    above, _level, below = found.against_asker
    against = ((_("Finished above you"), above), (_("Finished below you"), below))
    where = (scope_name(_, record.scope, place), _(BOARDS[record.board]))
    # An avatar never crosses servers.
    plate = Plate(name, user_id=None if record.scope == "global" else user_id)
    card = PlayerCard(
        lines(*where),
        _tiles(_, found),
        (NEW_RATING,) * (0 < skill.matches == len(found.history)) + found.history,
        bool(skill.matches) and is_provisional(skill.weight),
        tuple(it.place for it in reversed(found.recent)),
        against if any(found.against_asker) else (),
    )
    rating = _("Provisional rating") if card.is_provisional else _("Rating")
    alt = lines(
        f"{name}. {' · '.join(where)}.",
        f"{rating}: {skill.rating}" if skill.matches else None,
        f"{_('Latest places')}: {', '.join(map(str, card.form))}" if card.form else None,
        *(f"{caption}: {figure}" for caption, figure in (*card.tiles, *card.against)),
    )
    settles = _("A rating settles after about {n} rated matches.", n=PROVISIONAL_MATCHES)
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
    standing, feats, form, challenges, streak = progress
    has_card = found.matches or record.trophies
    return screen(
        picture(display, alt, draw_profile, plate, card) if has_card else f"### {name_text(name)}",
        small(settles) if card.is_provisional else None,
        lines(
            f"🪜 {league_text(_, standing)}" if standing else None,
            f"📅 {_('Daily')} · {streak_text(_, streak)}" if streak else None,
            achievements_text(_, feats),
            form_text(_, form) if form else None,
            head_to_head_text(_, name, challenges),
        ),
        shelf_text(_, record.trophies),
        Menu(to("reopen"), _("Reopen a recent match"), recent) if recent else None,
        *rows(hall_button(_) if record.trophies and record.scope != "global" else None),
    )
