"""The process behind reviews and puzzles is killed while it has a job."""

import asyncio
import time

BUSY = "The coach is busy"


async def ask_and_kill(world, person, command):
    """The worker is kept on another job, so the request is certain to be waiting for it."""
    study = world.bot.app.study
    ahead = asyncio.create_task(study.run(60, time.sleep, 60))
    result = world.fire_command(person, command)
    async with asyncio.timeout(10):
        while study.backlog < 2:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    assert result.acknowledged
    for process in study.processes:
        process.kill()
    await asyncio.gather(ahead, return_exceptions=True)
    await world.env.settle()
    return person.answer(result)


async def test_a_review_and_a_puzzle_are_refused_plainly_and_the_next_is_served(world):
    asha = world.person("Asha")
    await world.bot.app.preferences.change(asha.id, text_only=True)
    await asha.slash("practice", rounds=1)
    await world.play(asha)
    world.env.settle_timeout = 55
    assert BUSY in (await ask_and_kill(world, asha, "review")).text
    assert BUSY in (await ask_and_kill(world, asha, "puzzle")).text
    assert "Which?" in (await asha.slash("puzzle")).text
