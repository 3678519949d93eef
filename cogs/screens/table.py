"""The public message: what the channel sees of a table."""

from collections.abc import Iterator, Sequence

from cogs.screens.ending import podium_picture
from cogs.screens.ladder import ladder_ending
from cogs.screens.lobby import lobby_screen, named_rules, table_title
from cogs.screens.onward import challenge_button, home_button, look_back_buttons
from cogs.screens.parts import Button, Display, Picture, Screen, lines, picture, rows, screen, to
from cogs.screens.played_on import played_on_ending
from cogs.screens.seats import plain_names, plates, text_names
from cogs.screens.text import countdown, small
from cogs.screens.verdict import amendment_text, verdict_text
from engine.rules import Phase, totals_of
from engine.tables.state import Kind, Status
from engine.tables.views import TableView
from renderers import draw_sheet, draw_table
from words import Translator
from words.cards import together
from words.commentary import commentary
from words.describe import ROUNDS_ON_A_PAGE, describe_sheet, describe_table, round_title
from words.options import rules_name
from words.reactions import REACTIONS


def table_screen(
    display: Display, view: TableView, buttons: Sequence[Button] | None = None
) -> Screen:
    """A spectator's copy brings its own `buttons`, in place of the players'."""
    if view.status is Status.LOBBY:
        return lobby_screen(display, view)
    _ = display.words
    game = view.game
    if view.closed:
        buttons = after_match(_, view, for_players=buttons is None)
    row = rows(*(_during_match(_, view) if buttons is None else buttons), width=4)
    if view.closed:
        # A practice's cards may yet be dealt to its readers, in a challenge.
        is_practice = view.setup.kind is Kind.PRACTICE
        told = view._replace(shares_deals=True, afterword=None) if is_practice else view
        title = lines(f"**{table_title(_, view)}**", _void_text(_, view), status_text(_, told))
        return screen(title, podium_picture(display, told), *row)
    title = f"**{round_title(_, game)}** · {table_title(_, view)}"
    if game.rules.preset != "standard":
        title += f" · {rules_name(_, named_rules(view))}"
    alt = describe_table(_, game, plain_names(_, view))
    felt = picture(display, alt, draw_table, game, plates(_, view))
    return screen(
        lines(title, status_text(_, view), news_text(_, view)),
        felt,
        # A round's sheet stays up through the next bidding, when the totals matter most.
        sheet_picture(display, view) if game.phase is not Phase.PLAYING else None,
        *row,
    )


def asleep_screen(display: Display, table: Screen) -> Screen:
    """The last frame that a token can draw."""
    _ = display.words
    return screen(
        *table.blocks, _("💤 This table has stopped updating. Any of its buttons wakes it.")
    )


def _void_text(_: Translator, view: TableView) -> str | None:
    """A fixture's number does not find its match once that is over."""
    needed = view.number != view.id and view.game.sheet
    return small(_("To void this match, moderators give {n}.", n=view.id)) if needed else None


def practice_screen(display: Display, view: TableView) -> Screen:
    """Its one player has the hand. It shows no scores, as its readers may be challenged."""
    if view.closed:
        return table_screen(display, view)
    _ = display.words
    title = f"**{round_title(_, view.game)}** · {table_title(_, view)}"
    name = text_names(_, view)[view.host or 0]
    return screen(
        lines(
            title,
            _("{name} is playing against computers. Follow with /watch.", name=name),
            small(_("If you watch or open the scores, you cannot be challenged to these cards.")),
        ),
        *rows(*_during_match(_, view), width=4),
    )


def _during_match(_: Translator, view: TableView) -> list[Button]:
    buttons = [Button(_("My hand"), to("hand", view.id), "primary")]
    if any(seat.away for seat in view.seats):
        buttons.append(Button(_("I'm back"), to("back", view.id), "success"))
    buttons += [
        (None if view.alone else deal_button(_, view))
        or Button(_("Scores"), to("scores", view.id)),
        Button(_("Rules"), to("rules", view.id)),
    ]
    if pause := pause_button(_, view):
        buttons.append(pause)
    if len(view.people) > 1 and view.setup.kind is not Kind.FIXTURE:
        buttons.append(Button(_("Replace"), to("replace", view.id)))
    if view.has_seat_to_take:
        buttons.append(Button(_("Take a seat"), to("take_over", view.id)))
    if view.setup.by_token:
        # Only whoever installed the app has its commands.
        buttons += [
            Button(_("Preferences"), to("preferences")),
            Button(_("Leave"), to("leave", view.id)),
        ]
    return buttons


def deal_button(_: Translator, view: TableView) -> Button | None:
    """While a round's score sheet is on show."""
    is_reading = view.status is Status.PLAYING and view.game.turn is None and view.game.tricks
    return (
        Button(_("Deal now"), to("deal", view.id, view.decision), "success") if is_reading else None
    )


def pause_button(_: Translator, view: TableView) -> Button | None:
    """None at a fixture, which only its organiser can pause, and where no clock runs."""
    if view.status is Status.PAUSED:
        return Button(_("Resume"), to("vote", view.id, 0), "success")
    if view.alone or view.setup.kind is Kind.FIXTURE:
        return None
    return Button(_("Pause"), to("vote", view.id, 1))


def after_match(_: Translator, view: TableView, *, for_players: bool) -> list[Button]:
    # Only whoever installed the app has its commands, and so /mydata.
    own_data = [Button(_("My data"), to("mydata"))] if view.setup.by_token and for_players else []
    if not (view.game.sheet and for_players):
        return [*look_back_buttons(_, view)[::2], home_button(_), *own_data]
    if view.setup.kind is Kind.FIXTURE:
        return [*look_back_buttons(_, view), home_button(_)]
    again = _("Play again") if view.setup.kind is Kind.PUBLIC else _("Rematch")
    buttons = (
        Button(again, to("rematch", view.id), "success"),
        *look_back_buttons(_, view),
        challenge_button(_, view),
        Button(_("Leaderboard"), to("board_of", view.id)),
        home_button(_),
    )
    return [*filter(None, buttons), *own_data]


def sheet_picture(display: Display, view: TableView, until: int = 0) -> Picture | str | None:
    """With `until`, as it stood after that round."""
    _, game = display.words, view.game
    if 0 < until < len(game.sheet):
        sheet = game.sheet[:until]
        game = game._replace(sheet=sheet, totals=totals_of(sheet), winners=())
    if not game.sheet:
        return None
    alt, words = (describe_sheet(_, game, plain_names(_, view), whole) for whole in (False, True))
    drawing = (draw_sheet, game.sheet, game.rules, plates(_, view), game.winners)
    return picture(display, alt, *drawing, words=words)


def news_text(_: Translator, view: TableView) -> str:
    """The commentary, reactions, and any vote that is under way."""
    names = text_names(_, view)
    news = commentary(_, view.game, names)
    return lines(
        news and f"📣 {news}",
        said_text(_, view),
        _vote_text(_, view, names) if view.votes else None,
        *_removal_texts(_, view, names),
    )


def said_text(_: Translator, view: TableView) -> str:
    names = text_names(_, view) if view.said else []
    return " · ".join(f"**{names[seat]}:** {_(REACTIONS[said])}" for seat, said in view.said)


def _removal_texts(_: Translator, view: TableView, names: list[str]) -> Iterator[str]:
    for target in sorted({target for _voter, target in view.removal_votes}):
        voters = [names[voter] for voter, whom in sorted(view.removal_votes) if whom == target]
        yield _(
            "🤖 Asking to replace {name}: {voters}. To agree, tap Replace on the table.",
            name=names[target],
            voters=together(_, voters),
        )


def _vote_text(_: Translator, view: TableView, names: list[str]) -> str:
    voters = together(_, [names[seat] for seat in sorted(view.votes)])
    count = {"n": len(view.votes), "needed": view.votes_needed}
    if view.status is Status.PAUSED:
        return f"▶️ {_('Votes to resume: {n} of {needed}.', **count)} ({voters})"
    asked = _("Pause asked for by {name}.", name=voters)
    return f"⏸️ {asked} {_('Votes to pause: {n} of {needed}.', **count)}"


def status_text(_: Translator, view: TableView) -> str:
    """What the table is waiting for, or how it ended."""
    game, names = view.game, text_names(_, view)
    if view.verdict:
        return verdict_text(_, view, view.verdict)
    if view.suspended:
        return _("⏸️ The organiser has paused the event.")
    if view.status is Status.PAUSED:
        when = countdown(view.deadline) if view.deadline else "…"
        return lines(
            _("⏸️ Paused. Play resumes by vote, or by itself {when}.", when=when),
            None
            if view.asker is None
            else small(_("Pause asked for by {name}.", name=names[view.asker])),
        )
    if view.deadline and view.waiting_on is None:
        return _("Everyone is away. The table closes {when}.", when=countdown(view.deadline))
    if game.turn is None and view.ready:
        reading = [n for n, seat in enumerate(view.seats) if seat.present and n not in view.ready]
        if reading:
            return _(
                "Next deal: waiting for {names}.", names=together(_, [names[n] for n in reading])
            )
    if game.turn is None:
        return _("Shuffling for the next round…") if game.tricks else _("Dealing…")
    name = f"**{names[game.turn]}**"
    bidding = game.phase is Phase.BIDDING
    turn = _("{name} to bid", name=name) if bidding else _("{name} to play", name=name)
    return with_clock(_, view, turn)


def with_clock(_: Translator, view: TableView, text: str) -> str:
    if view.deadline is None or view.alone:
        return text
    ends = _("The turn ends {when}.", when=countdown(view.deadline))
    return lines(
        text,
        small(f"{ends} {_('⏳ The time bank is running out.')}" if view.short_of_time else ends),
    )


def mention_screen(display: Display, view: TableView, user_id: int, rings: bool) -> Screen:
    _ = display.words
    told = _("{name}, it is your turn", name=f"<@{user_id}>")
    return screen(
        with_clock(_, view, f"{told} · {table_title(_, view)}"),
        *rows(Button(_("My hand"), to("hand", view.id), "primary")),
        mentions=[user_id] if rings else [],
    )


def scores_screen(display: Display, view: TableView, until: int = 0) -> Screen:
    _ = display.words
    sheet = sheet_picture(display, view, until) or _("No round has been scored yet.")
    pages = sheet_pages(len(view.game.sheet), until, "sheet_page", view.id)
    return screen(amendment_text(_, view), sheet, *rows(*pages))


def sheet_pages(rounds: int, until: int, action: str, *args: object) -> list[Button]:
    """A button for each page of a long sheet. Its id ends with the page's last round."""
    ends = [*range(ROUNDS_ON_A_PAGE, rounds, ROUNDS_ON_A_PAGE), rounds]
    return [
        Button(
            f"{end - ROUNDS_ON_A_PAGE + 1}–{end}",
            to(action, *args, end),
            "primary" if end == (until or rounds) else "secondary",
        )
        for end in (ends if len(ends) > 1 else ())
    ]


def voted_screen(display: Display, view: TableView, user_id: int) -> Screen:
    _ = display.words
    if view.seat_of(user_id) in view.votes:
        return screen(_("Your vote is counted. Tap again to take it back."))
    return screen(_("You have taken your vote back."))


def left_screen(display: Display, view: TableView, user_id: int) -> Screen:
    _ = display.words
    dealt_in = view.seat_dealt_to(user_id) is not None
    if view.setup.kind is Kind.LADDER:
        return ladder_ending(display, view)
    if view.setup.kind is Kind.PLAYED_ON:
        return played_on_ending(display, view)
    if user_id in view.removed and dealt_in:
        return screen(
            _("The other players or a moderator gave your seat to a computer. You are no leaver.")
        )
    if user_id in view.removed:
        return screen(_("You were removed from this table."))
    if dealt_in and view.setup.kind is Kind.FIXTURE:
        return screen(_("You have left, and forfeit this match."))
    if dealt_in and not view.closed:
        return screen(_("A computer has your seat, and you take last place."))
    was_alone = view.setup.kind in (Kind.PRACTICE, Kind.DAILY, Kind.CHALLENGE)
    return screen(_("You have left this table."), *rows(home_button(_) if was_alone else None))
