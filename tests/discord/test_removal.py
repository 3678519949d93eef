from engine.app.servers import departures
from harness.events import enter, sit_down


async def test_a_server_that_removes_the_bot_mid_event_is_forgotten(world, caplog, monkeypatch):
    monkeypatch.setattr(departures, "KEPT_DAYS", 0)
    admin, people = world.person("Admin", manage_guild=True), world.people(4)
    await enter(world, admin, people, "league create", weeks=8)
    await admin.slash("league start")
    await enter(world, admin, people)
    await admin.slash("tournament start")
    await sit_down(world, people)
    await admin.slash("tournament pause")
    app = world.bot.app
    world.env.backend.remove_guild(world.guild.id)
    await world.env.advance_time(3600)
    assert len(app.contests.live) == 2
    for _ in range(13):
        await world.env.advance_time(2 * 3600)
    for table in ("documents", "tables", "log", "copies", "hands", "named_in"):
        assert await app.db.rows(f"SELECT * FROM {table}") == []
    assert not (app.contests.live or app.tables.views()) and "ERROR" not in caplog.text
