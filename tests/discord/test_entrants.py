"""What entrants are told about themselves, and how an organiser names them."""

import pytest

from harness.events import announced, enter, sit_down

COLUMN = ["Ram Bahadur Thapa", "Sita Kumari Rai", "Gurung, Hari", "सीता देवी", "Om Joshi", "*Uma*"]


@pytest.fixture
def organiser(world):
    return world.person("Organiser", manage_events=True)


def names(world):
    return [one.name for it in world.bot.app.contests.live[1].entrants for one in it.members]


async def my_table(person):
    return (await person.tap("My table")).text


async def offered(organiser, text, command="tournament withdraw"):
    choices = await organiser.actor.autocomplete(organiser.channel, command, "who", text)
    return {it["name"]: it["value"] for it in choices}


async def test_my_table_says_where_each_person_stands(world, organiser):
    *people, late = world.people(9)
    notice = await enter(world, organiser, [*people, late], start="20m")
    await world.env.advance_time(5 * 60)
    for person in people:
        await person.tap("Check in", notice)
    await world.env.advance_time(15 * 60)
    assert "You did not check in, so you were not drawn." in await my_table(late)
    assert "You are not in this event." in await my_table(organiser)

    stage = world.bot.app.contests.live[1].stages[0]
    first, second = ([people[n] for n in it.legs[0].entrants] for it in stage.fixtures)
    guild, thread, message = (await my_table(second[0])).split("/")[-3:]
    assert (int(guild), int(thread)) == (world.guild.id, stage.fixtures[1].channel_id)
    assert "Take my seat" in str(
        world.env.backend.get_message(int(thread), int(message)).components
    )

    await organiser.slash("tournament result", round=1, table=1, points="4 3 2 1")
    assert "You are through to the next round." in await my_table(first[1])
    assert "You are out of this event." in await my_table(first[2])
    await organiser.slash("tournament result", round=1, table=2, points="4 3 2 1")
    assert "Final · Table 1" in await my_table(first[1])

    await late.tap(
        "Yes, delete everything", await late.tap("Delete my data", await late.slash("mydata"))
    )
    assert str(late.id) not in str(await world.bot.app.db.rows("SELECT data FROM documents"))


async def test_someone_whose_attendance_is_recorded_is_told_and_not_warned(world, organiser):
    asha, *others = people = world.people(8)
    await enter(world, organiser, people, "league create", weeks=2, days=1, division_size=4)
    await organiser.slash("league start")
    await asha.slash("league play")
    await sit_down(world, [asha])
    assert "Attendance is recorded for Asha" in world.public(asha.channel)[-1].text
    asha.channel = world.channel
    assert "Your attendance is recorded" in await my_table(asha)
    assert "attendance" not in await my_table(others[0])

    await world.env.advance_time(24 * 3600 + 60)
    (reminder,) = (it.text for it in world.public() if "fixture is due" in it.text)
    assert [f"<@{it.id}>" in reminder for it in people] == [False] + [True] * 7
    (forfeits,) = (it.text for it in world.public() if "Forfeits" in it.text)
    assert [name in forfeits for name in names(world)] == [False] + [True] * 7


async def test_a_sign_up_button_asks_first_once_the_event_runs(world, organiser):
    people = world.people(6)
    notice = await enter(world, organiser, people, format="swiss", real_cards=True)
    assert "You have withdrawn." in (await people[5].tap("Withdraw", notice)).text
    await organiser.slash("tournament start")
    asked = await people[0].tap("Withdraw")
    assert "cannot be undone" in asked.text and "Withdrawn" not in announced(world)
    await people[0].tap("Withdraw", asked)
    assert "Withdrawn: Asha." in announced(world)
    assert "You have withdrawn." in await my_table(people[0])


async def test_a_partners_late_accept_does_not_undo_a_withdrawal(world, organiser):
    asha, bikram = world.people(2)
    await enter(world, organiser, [], format="swiss", pairs=True, real_cards=True)
    await organiser.slash("tournament add", names="A & B, C & D, E & F, G & H")
    await organiser.slash("tournament start")
    await asha.pick(await asha.tap("Join"), "event_partner", bikram.actor)
    await asha.tap("Withdraw", await asha.tap("Withdraw"))
    assert "not in this event" in (await bikram.tap("Accept")).text
    assert "You have withdrawn." in await my_table(asha)
    assert world.bot.app.contests.live[1].entrants[4].withdrawn


async def test_namesakes_are_refused_by_name_and_picked_from_a_list(world, organiser):
    await enter(world, organiser, [], real_cards=True)
    await organiser.slash("tournament add", names="Kiran")
    kirans = [world.person("Kiran"), world.person("kiran")]
    for person in (*kirans, world.person("Asha")):
        await person.tap("Join")
    assert "More than one" in (await organiser.slash("tournament withdraw", who="Kiran")).text
    choices = await offered(organiser, "kir")
    assert list(choices) == ["Kiran · entrant 1", "Kiran · entrant 2", "kiran · entrant 3"]
    assert await offered(organiser, "kir", "tournament substitute") == choices
    assert await offered(organiser, "kir", "league withdraw") == {}
    for label in ("kiran · entrant 3", "Kiran · entrant 1"):
        await organiser.slash("tournament withdraw", who=choices[label])
    assert world.bot.app.contests.live[1].entrant_of(kirans[0].id) == 0
    assert names(world) == ["Kiran", "Asha"]

    stranger = world.person("Stranger", world.guild.create_text_channel("other"))
    world.hide(world.channel, stranger)
    await world.env.settle()
    assert await offered(stranger, "") == {}


async def test_an_entrant_is_found_and_listed_by_a_new_nickname(world, organiser):
    asha, bikram, chandra = people = world.people(3)
    notice = await enter(world, organiser, people)
    for person, nick in ((asha, "Ace"), (bikram, "Biku"), (chandra, "Moon")):
        world.env.backend.edit_member(world.guild.id, person.id, {"nick": nick})
    await asha.slash("help")
    assert "Ace, Bikram, Chandra" in asha.again(notice).text
    await organiser.slash("tournament withdraw", who="biku")
    assert names(world) == ["Ace", "Moon"]


async def test_a_pasted_column_is_refused_as_an_option_and_read_by_the_form(world, organiser):
    await enter(world, organiser, [], real_cards=True)
    refused = await organiser.slash("tournament add", names=" ".join(COLUMN))
    assert "32 characters at most" in refused.text and names(world) == []
    assert "for organisers" in (await world.person("Asha").slash("tournament add")).text

    async def fill_in(text):
        form = await organiser.actor.slash(world.channel, "tournament add")
        assert "Up to 32 characters a name, and 4000 in all." in str(form.modal)
        return organiser.answer(await organiser.actor.submit_modal(form, {"names": text})).text

    assert "32 characters at most" in await fill_in("Ram\n" + "x" * 33)
    assert "at least one name" in await fill_in(" ")
    added = await fill_in("\r\n".join(COLUMN) + "\n\n")
    assert names(world) == COLUMN
    assert "Added (6): Ram Bahadur Thapa, " in added and r"\*Uma\*" in added
