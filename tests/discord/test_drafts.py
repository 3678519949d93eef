"""What was typed and refused comes back at one tap."""


async def reopened(person, refusal):
    button = refusal.buttons["Change what I typed"]
    form = await person.actor.click(refusal.message, custom_id=button)
    return form, [it["component"].get("value") for it in form.modal["components"]]


async def test_a_refused_form_names_the_fault_and_reopens_filled_in(world):
    admin = world.person("Admin", administrator=True)
    refusal = await admin.fill_in("Another time zone", await admin.slash("settings"), zone="*Mars*")
    assert refusal.text.startswith("**Time zone**: \\*Mars\\*\n")
    form, values = await reopened(admin, refusal)
    assert values == ["*Mars*"]
    await admin.actor.submit_modal(form, {"zone": "Asia/Dhaka"})
    assert (await world.bot.app.settings.of(world.guild.id)).time_zone == "Asia/Dhaka"


async def test_a_refused_option_is_mended_once_and_the_other_options_are_kept(world):
    admin = world.person("Admin", administrator=True)
    refusal = await admin.slash("tournament create", name="Tihar Cup", rounds=2, start="soonish")
    refusal = await admin.fill_in("Change what I typed", refusal, start="later")
    form, values = await reopened(admin, refusal)
    assert values == ["later"]
    await admin.actor.submit_modal(form, {"start": "2h"})
    contest = await world.bot.app.contests.get(1)
    assert (contest.name, contest.rules.rounds) == ("Tihar Cup", 2)
    assert "no longer" in (await admin.tap("Change what I typed", refusal)).text
