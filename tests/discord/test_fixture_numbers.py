from harness.events import announced, enter, sit_down


async def test_a_fixture_has_its_number_in_the_draw_on_its_table_too(world):
    organiser = world.person("Organiser", manage_messages=True)
    *people, host = world.people(5)
    await host.slash("callbreak")
    await host.slash("leave")
    await enter(world, organiser, people)
    await organiser.slash("tournament start")
    await sit_down(world, people)
    assert world.view(people[0]).id == 2
    shown = "\n".join(it.text for it in people[0].sees())
    assert "Table 1" in shown and "Table 2" not in shown
    assert "Table 1" in (await host.slash("watch", table=1, private=True)).text
    await organiser.slash("end", table=1)
    assert "A moderator ended Final · Table 1" in announced(world)
