"""The manual's Python runs as it is printed."""

import re
from pathlib import Path
from textwrap import dedent

import simcord

from cogs.kit.feature import Feature, Router
from harness.world import World, build_bot

MANUAL = Path(__file__).parents[2] / "docs" / "contributors"


def sections(page):
    """The text under each second-level heading."""
    parts = re.split(r"(?m)^## (.+)", (MANUAL / page).read_text("utf-8"))
    return dict(zip(parts[1::2], parts[2::2], strict=True))


def blocks(text, language):
    return [dedent(block) for block in re.findall(f"(?s)```{language}\n(.*?) *```", text)]


def run(text):
    names = {"__name__": __name__}
    exec("\n".join(blocks(text, "python")), names)
    return names


def test_no_recipe_has_python_that_is_not_run_here():
    with_code = [title for title, text in sections("recipes.md").items() if blocks(text, "python")]
    assert with_code == ["Add a screen", "Add a picture"]


async def test_adding_a_screen(tmp_path):
    recipe = run(sections("recipes.md")["Add a screen"])
    bot = build_bot(tmp_path / "bot.db")
    env = simcord.Env(bot, shard_count=1)
    await env.start()
    try:
        # The step that the recipe leaves to an edit of the client.
        answering = next(cog.answering for cog in bot.cogs.values() if isinstance(cog, Feature))
        feature = recipe["Where"](answering)
        bot.router.handlers |= Router([feature]).handlers
        await bot.add_cog(feature)
        await bot.tree.sync()
        await recipe["test_a_player_is_told_their_table"](World(env))
    finally:
        await bot.shut_down()
        await env.shutdown()
    env.raise_errors()


def test_adding_a_picture():
    run(sections("recipes.md")["Add a picture"])["test_a_name_in_any_script_is_drawn"]()


def test_reading_a_record(tmp_path, monkeypatch, capsys):
    text = sections("formats.md")["Match records"]
    monkeypatch.chdir(tmp_path)
    Path("match.json").write_text(*blocks(text, "json"))
    run(text)
    assert capsys.readouterr().out.startswith("(0, 0, 0, 0)")
