"""The daily's ending and its reminder, as a player sees them."""

import asyncio
from types import SimpleNamespace

import discord
from simcord.http import router

from engine.players import normal
from terminal.demo.visitor import Visitor


def in_dm(world, person):
    user = person.actor.user
    return Visitor(world.env, user, user.dm_channel)


async def test_the_ending_gains_the_expert_and_leads_to_bids_the_week_and_a_share(
    world, monkeypatch
):
    monkeypatch.setattr("engine.app.solo.daily.ROUNDS", 1)
    asha, bikram = world.people(2)
    await asha.slash("daily")
    await world.play(asha)
    ending = asha.newest("Ranking")
    assert "Only you have finished" in ending.alt and "still playing" in ending.alt
    assert "win" not in ending.text + ending.alt and "1 day in a row" in ending.text

    async def in_workers_stead(_seconds, _job, _level, view, _seed, _character, key):
        return await asyncio.to_thread(normal.choose, view)

    expert = world.bot.app.daily_expert
    world.bot.app.study.run, expert._plays = in_workers_stead, True
    expert.catch_up_soon()
    await world.answered([])
    ending = asha.again(ending)
    assert "Expert: " in ending.alt and "on the same cards" in ending.alt
    assert "Refresh" not in ending.buttons

    bids = await asha.tap("All bids", ending)
    assert "🦁 Expert" in bids.alt and "1. Asha" in bids.alt and "**Round 1**" in bids.text
    week = await asha.tap("The week", await asha.tap("Ranking", ending))
    assert "1. Asha" in week.alt and "Days 1" in week.alt
    assert "Asha" not in (await asha.tap("Last week", week)).alt
    post = await asha.tap("Share", ending)
    assert not post.private and "Only Asha has finished" in post.text and "⭐" not in post.text
    assert "Round 1" in (await bikram.tap("Play", post)).alt


async def test_a_try_that_is_finished_in_another_chat_is_not_ranked_or_shared_there(
    world, monkeypatch
):
    monkeypatch.setattr("engine.app.solo.daily.ROUNDS", 1)
    asha = world.person("Asha")
    await asha.slash("daily")
    dm = in_dm(world, asha)
    await dm.slash("hand")
    await world.play(dm)
    ending = dm.newest("Ranking")
    for label in ("Ranking", "Share"):
        assert "another server or chat" in (await dm.tap(label, ending)).text
    assert "1. Asha" in (await dm.tap("All bids", ending)).alt


async def test_a_reminder_is_asked_for_says_where_to_play_and_can_be_stopped(world, monkeypatch):
    asha = world.person("Asha")
    dm, dispatch = in_dm(world, asha), router.dispatch

    def closed(backend, method, path, **request):
        if path == f"/channels/{dm.channel.id}/messages":
            refusal = SimpleNamespace(status=403, reason="Forbidden")
            raise discord.Forbidden(refusal, {"code": 50007, "message": "Cannot send"})
        return dispatch(backend, method, path, **request)

    await asha.slash("daily")
    await world.leave(asha)
    ranking = await asha.slash("daily")
    with monkeypatch.context() as patch:
        patch.setattr(router, "dispatch", closed)
        assert "no reminder is set" in (await asha.tap("Remind me", ranking)).text
    assert await world.bot.app.db.rows("SELECT * FROM daily_reminders") == []
    panel = await asha.pick(await asha.tap("Remind me", ranking), "daily_remind_at", "6")
    assert f"<t:{round(world.now + 6 * 3600)}:t>" in panel.text
    await world.env.advance_time(31 * 3600)
    _greeting, nudge = dm.sees()
    assert nudge.message.content.startswith("Today's Call Break daily is waiting")
    link = f"/channels/{world.guild.id}/{world.channel.id}"
    assert link in nudge.text and link in (await dm.tap("Play", nudge)).text
    assert "Reminders are off" in (await dm.tap("Stop reminders", nudge)).text
    await world.env.advance_time(24 * 3600)
    assert len(dm.sees()) == 3

    await dm.slash("daily")
    await world.leave(dm)
    await dm.tap("Remind me", await dm.slash("daily"))
    await world.env.advance_time(31 * 3600)
    assert "Round 1" in (await dm.tap("Play")).alt
