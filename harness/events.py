"""Helpers for playing tournaments and leagues."""

import simcord

from engine.tables.state import Status


async def enter(world, organiser, people, command="tournament create", **options):
    """Create an event that everyone joins, reading text only so that tests draw few pictures."""
    await organiser.slash(command, name="Dashain Cup", **{"rounds": 1} | options)
    notice = organiser.newest("Join")
    for person in people:
        await world.bot.app.preferences.change(person.id, text_only=True)
        await person.tap("Join", notice)
    return notice


def go_to_table(world, person):
    """Follow the newest call that mentions this person, if its table is waiting for them."""
    for view in world.bot.app.tables.views():
        kept = [seat for seat in view.seats if seat.held_for and seat.held_for.id == person.id]
        if view.status is Status.LOBBY and kept and not kept[0].sitter:
            channel = world.env.backend.get_channel(view.setup.channel_id)
            person.channel = simcord.ChannelHandle(world.env, world.guild, channel)
            assert any(
                f"<@{person.id}>" in it.text and "Take my seat" in it.buttons
                for it in world.public(person.channel)
            )
            return True
    return False


async def sit_down(world, people):
    for person in people:
        if go_to_table(world, person):
            await person.tap("Take my seat")


async def play_tables(world, people):
    """Everyone who is due taps at once, as the tables of a round really do."""
    while taps := [(it, hand) for it in people if (hand := it.due())]:
        picks = [
            (it, hand, hand.moves.get("3") or next(iter(hand.moves.values()))) for it, hand in taps
        ]
        await world.together(*picks)


def announced(world):
    return "\n".join(seen.text for seen in world.public())
