from datetime import datetime

import pytest

from cogs.kit.times import read_clock, read_start
from engine.app.servers.time_zones import meanings
from engine.refusals import Refused, Why

# A Friday morning in Kathmandu.
NOW = datetime.fromisoformat("2027-01-15 09:00+05:45").timestamp()
NEPAL = "Asia/Kathmandu"
READ = {
    "01-15 09:30": ["30m", "30 mins", "30 minits", "half an hour", "३० मिनेटमा", "৩০ মিনিট পরে"],
    "01-15 10:30": ["1h30m", "1h30", "1.5h", "in 1 hour and 30 minutes", "डेढ़ घंटे बाद"],
    "01-16 09:00": ["1d", "24 Hours", "in a day"],
    "02-15 09:00": ["1 month", "1mo", "१ महिना"],
    "01-20 20:00": ["20 जन॰ 20:00", "২০ জানুয়ারী 20:00"],
    "01-15 20:00": [
        *("Friday 8pm", "20:00", "20.00", "8 P.M.", "tonight at 8", "today at 8", "20:00 hrs"),
        *("fri 20", "20:00 NPT", "19:45 IST", "20:00 +5:45", "20:00 UTC+05:45", "8pm (GMT +5.45)"),
        *("14:15 utc", "20:15 asia/dhaka", "आज रात 8 बजे", "আজ রাত ৮টায়", "<t:1800022500:R>"),
        *("8pm Nepal time", "19:45 in India", "9:15am (New York)", "नेपाली समय राति ८ बजे"),
        *("রাত ৮:১৫ ঢাকা", "শুক্রবারে রাত ৮টা", "19:45 IST time", "sukrabar 8pm"),
    ],
    "01-16 08:00": ["08:00", "8am", "8 tomorrow morning", "भोलि बिहान ८ बजे"],
    "01-16 20:00": ["कल शाम 8 बजे", "भोलि बेलुका ८ बजे", "কাল সন্ধ্যা ৮টায়", "शनिवार को 20:00"],
    "01-16 20:30": ["कल रात साढ़े 8 बजे", "শনিবার রাত সাড়ে ৮টায়", "sat half past 8 in the evening"],
    "01-16 00:00": ["midnight", "tonight at 12"],
    "01-17 12:00": ["Sunday noon", "day after tomorrow 12pm", "परसों दोपहर 12 बजे"],
    "01-17 20:00": ["आईतबार 8pm", "आइतवारको वेलुका ८ बजे", "রোববার 8pm", "रबिबार 8pm"],
    "02-13 20:00": ["13 फेब्रुवरी 8pm", "13 फरवरी 8pm", "१३ फेब्रुअरीमा 8pm", "১৩ ফেব্রুয়ারী 8pm"],
    "01-22 08:00": ["Friday 8am", "next Friday 08:00", "22nd 8am", "in 7 days at 8am"],
    "01-31 10:30": ["2027-01-31 10:30", "2027-01-31 10:30 +05:45", "20270131T1030+0545"],
    "01-31 18:30": [
        *("2027-01-31 18.30 +05:45", "2027-01-31 18:30 +5:45", "2027-01-31 18:30 UTC+05:45"),
        *("2027-01-31T12:45:00.000Z", "31/01 18:30", "1/31/27 6:30pm", "31.01.2027 18.30"),
        *("2027-01-31 07:45 -05:00", "31-Jan-2027 7:45am EST", "२०२७-०१-३१ १८:३०"),
    ],
    "03-14 20:00": [
        *("14 March 20", "March 14th, 8pm", "8pm on Sunday the 14th of March", "14 mar 27 20:00"),
        *("१४ मार्च शाम ८ बजे", "১৪ই মার্চ রাত ৮টা"),
    ],
}


def refusal(text, zone=NEPAL, now=NOW):
    with pytest.raises(Refused) as raised:
        read_start(text, now, zone)
    return raised.value


@pytest.mark.parametrize(("text", "meant"), [(it, key) for key in READ for it in READ[key]])
def test_a_start_is_read_as_it_was_meant(text, meant):
    assert read_start(text, NOW, NEPAL) == datetime.fromisoformat(f"2027-{meant}+05:45")


def outcomes(text, language="en", zone=NEPAL):
    """Where each button leads, and each button of the questions that follow."""
    try:
        return [f"{read_start(text, NOW, zone, language):%m-%d %H:%M%z}".removesuffix("+0545")]
    except Refused as asked:
        answers = asked.facts.get("answers", ())
        assert len(dict(answers)) == len(answers), "two buttons have one label"
        return [it for _label, typed in answers for it in outcomes(typed, language, zone)]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("8", ["01-15 20:00", "01-16 08:00"]),
        ("20", ["01-15 09:20", "01-15 20:00"]),
        ("1800 hrs", ["01-15 18:00", "03-31 09:00"]),
        ("friday at 8", ["01-15 20:00", "01-22 08:00"]),
        ("कल 8 बजे", ["01-16 08:00", "01-16 20:00"]),
        ("14 March 8:30", ["03-14 08:30", "03-14 20:30"]),
        ("Saturday midnight", ["01-16 00:00", "01-17 00:00"]),
        ("कल रात 1 बजे", ["01-16 01:00", "01-17 01:00"]),
        ("03/04 8pm IST", ["04-03 20:00+0530", "03-04 20:00+0530"]),
        ("03/04 शाम साढ़े 8 बजे", ["04-03 20:30", "03-04 20:30"]),
        ("03/04 at 8", ["04-03 08:00", "04-03 20:00", "03-04 08:00", "03-04 20:00"]),
        # The other is too far off, but may be the one that was meant.
        ("02/05 8pm", ["02-05 20:00"]),
        ("next Saturday 8pm", ["01-16 20:00", "01-23 20:00"]),
        ("Friday 14 March 8pm", ["03-14 20:00", "03-12 20:00"]),
        ("1 April 20:00 BST", ["04-01 20:00+0600", "04-01 20:00+0100"]),
        ("1 April 8pm EST", ["04-01 20:00-0400", "04-01 20:00-0500"]),
        ("8pm Spain", ["01-15 20:00+0100", "01-15 20:00+0000"]),
        ("28 March 01:30 Europe/London", ["03-28 00:30+0000", "03-28 02:30+0100"]),
        ("4 April 02:30 Australia/Sydney", ["04-04 02:30+1100", "04-04 02:30+1000"]),
        ("Satruday 8pm", ["01-16 20:00"]),
        ("8pm Asia/Delhi", ["01-15 20:00+0530"]),
    ],
)
def test_what_could_be_either_is_asked_with_a_button_for_each(text, meant):
    assert refusal(text).facts["answers"]
    for language in ("en", "hi", "ne", "bn"):
        assert outcomes(text, language) == meant


def test_without_a_zone_the_likely_ones_are_offered():
    hours = ["20:00+0530", "20:00", "20:00+0600", "20:00+0000"]
    assert outcomes("Friday 8pm", zone=None) == [f"01-15 {it}" for it in hours]


def test_a_doubtful_hour_of_the_day_has_answers_that_are_not_doubtful():
    with pytest.raises(Refused, match=Why.DOUBTFUL_TIME) as asked:
        read_clock("10:30")
    assert [read_clock(typed).hour for _label, typed in asked.value.facts["answers"]] == [10, 22]


@pytest.mark.parametrize(
    ("text", "word"),
    [
        *(("soon", "soon"), ("15 two 8pm", "two"), ("2h ago", "ago"), ("1 year", "year")),
        *(("yesterday 8pm", "yesterday"), ("8pm XYZ", "xyz"), ("Friday 8pm or 9pm", "or")),
        *(("१५ गते ८ बजे", "गते"), ("Christmas 8pm", "christmas"), ("8 बजे पर", "पर")),
    ],
)
def test_a_word_that_cannot_be_read_is_named(text, word):
    asked = refusal(text)
    assert (asked.code, asked.facts["word"]) == (Why.UNREAD_WORD, f"**{word}**")


ZONES = {
    NEPAL: ["Kathmandu", "nepal", "Katmandu", "Kathmandu, Nepal", "नेपाल", "काठमाडौँ", "নেপাল"],
    "Asia/Kolkata": ["India", "India Standard Time", "Calcutta", "New Delhi", "भारत", "কলকাতা"],
    "Asia/Dhaka": ["Bangladesh", "ঢাকা", "বাংলাদেশ", "बांग्लादेश"],
    "America/New_York": ["New York", "newyork", "Eastern Time", "New York, USA", "न्यूयॉर्क"],
    "America/Sao_Paulo": ["São Paulo", "sao paulo"],
    "Europe/Berlin": ["Germany"],
    "+05:45": ["+५:४५"],
}


@pytest.mark.parametrize(("text", "zone"), [(it, key) for key in ZONES for it in ZONES[key]])
def test_a_zone_is_known_by_its_city_or_its_country(text, zone):
    assert meanings(text) == (zone,)


def test_an_hour_after_a_change_of_the_clocks_is_on_the_new_clock():
    start = read_start("29 March 8pm", NOW, "Europe/London")
    assert start.isoformat() == "2027-03-29T20:00:00+01:00"


@pytest.mark.parametrize(
    "text", ["14 March", "March 14", "14 March 27", "14.03", "2027-03-14", "14 मार्च शाम", "14 mar"]
)
def test_a_day_alone_is_asked_for_its_hour(text):
    asked = refusal(text)
    assert (asked.code, asked.facts) == (Why.NEEDS_HOUR, {"day": "Sunday 14 March 2027"})


@pytest.mark.parametrize(
    "text",
    [
        *(
            "now",
            "1d 20",
            "91d",
            "0m",
            "-2h",
            "1.30h",
            "March 8pm",
        ),
        *("today 8am", "31 February 8pm", "25:00", "morning 8pm"),
        *("Friday 8:00-10:00", "2027-01-31 18:00-20:00", "next week 8pm"),
        *("0001-01-01 00:00 +05:00", "9999-12-31 23:59", "<t:99999999999>", "\u200b"),
    ],
)
def test_nothing_is_dropped_or_guessed(text):
    assert refusal(text).code is Why.BAD_START


def test_an_hour_needs_a_known_zone():
    assert refusal("Friday 8pm", zone=None).code is Why.NEEDS_TIME_ZONE
    for text in ("8pm Asia/Pokhara", "8pm +5.5", "8pm +15:00", "8pm etc/gmt"):
        assert refusal(text).code is Why.UNKNOWN_TIME_ZONE


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        *((f"5 {it} 20:00", "09-05") for it in ("Sept", "sep", "सितंबर", "सितम्बर", "सितबर", "সেপ")),
        *((f"5 {it} 20:00", "10-05") for it in ("अक्तूबर", "अक्टूबर", "अक्टोबर", "অক্টোবর")),
        *((f"{it} 20:00", "09-03") for it in ("fr", "Friday!", "शुक्र", "शुक्रबार", "শুক্রবার")),
        *((f"{it} 20:00", "09-01") for it in ("tomorrow's", "भोलि", "আগামীকাল")),
        ("1 month", "09-30"),
    ],
)
def test_months_and_days_are_known_in_each_spelling(text, meant):
    now = datetime.fromisoformat("2027-08-31 20:00+05:45").timestamp()
    assert read_start(text, now, NEPAL) == datetime.fromisoformat(f"2027-{meant} 20:00+05:45")


async def test_a_server_sets_its_zone_and_starts_are_read_in_it(world):
    admin = world.person("Asha", manage_guild=True)
    asked = await admin.slash("tournament create", name="Cup", start="Friday 8pm")
    assert asked.private and "In which time zone?" in asked.text

    panel = await admin.slash("settings")
    assert "timed, in Asia/Kathmandu" in (await admin.pick(panel, "server_zone", NEPAL)).text
    await world.restart()
    await admin.slash("league create", name="Cup", start="Friday 8pm")
    start = datetime.fromisoformat("2026-01-02 20:00+05:45").timestamp()
    assert (await world.bot.app.contests.get(1)).starts_at == start

    for text, zone in (("africa/nairobi", "Africa/Nairobi"), ("UTC-3:30", "-03\\:30")):
        shown = await admin.fill_in("Another time zone", panel, zone=text)
        assert f"timed, in {zone}." in shown.text
    for text in ("../../etc", "Etc/GMT+5"):
        refused = await admin.fill_in("Another time zone", panel, zone=text)
        assert "do not know that time zone" in refused.text
    asked = await admin.fill_in("Another time zone", panel, zone="USA")
    assert "America/Chicago." in (await admin.tap("America/Chicago (UTC-06:00)", asked)).text
    assert "No time zone is set" in (await admin.pick(panel, "server_zone", "none")).text


@pytest.mark.parametrize("command", ["tournament create", "league create"])
async def test_the_organiser_is_told_what_was_understood(world, command):
    organiser = world.person("Asha", manage_events=True)
    told = await organiser.slash(command, name="Cup", start="Friday 8pm IST")
    assert told.private and "<t:1767364200:F>" in told.text
    assert "**Friday 2 January 2026, 20:00** (Asia/Kolkata, UTC+05:30)" in told.text
    assert ["<t:1767364200:R>" in it.text for it in world.public()] == [True]


async def test_the_set_up_page_asks_about_a_zone_too(world):
    admin = world.person("Asha", manage_guild=True)
    page = await admin.tap("Previous", await admin.tap("Posts", await admin.slash("settings")))
    asked = await admin.fill_in("Another time zone", page, zone="Kathmandoo")
    assert asked.text.startswith("**Time zone**: Kathmandoo\n")
    await admin.tap(NEPAL, asked)
    assert (await world.bot.app.settings.of(world.guild.id)).time_zone == NEPAL


async def test_a_doubtful_start_is_settled_by_taps_and_the_other_options_are_kept(world):
    asha = world.person("Asha", manage_events=True)
    asked = await asha.slash("league create", name="Cup", start="02/03 at 8", target=20)
    for label in ("Monday 2 March 2026", "Asia/Kathmandu (UTC+05:45)"):
        asked = await asha.tap(label, asked)
    told = await asha.tap("Mon 2 Mar, 8:00 in the evening", asked)
    assert "Monday 2 March 2026, 20:00" in told.text
    assert (await world.bot.app.contests.get(1)).rules.target == 20
