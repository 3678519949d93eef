"""The time zones of cities and countries, by their names in the bot's languages."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from difflib import get_close_matches
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale
from babel.core import get_global

from engine.names import word_key

COMMON_ZONES = (
    *("Asia/Kolkata", "Asia/Kathmandu", "Asia/Dhaka", "Asia/Karachi", "Asia/Colombo"),
    *("Asia/Thimphu", "Asia/Dubai", "Asia/Qatar", "Asia/Riyadh", "Asia/Kuala_Lumpur"),
    *("Asia/Singapore", "Asia/Seoul", "Asia/Tokyo", "Australia/Sydney", "Europe/London"),
    *("Europe/Berlin", "America/Toronto", "America/New_York", "America/Chicago"),
    "America/Los_Angeles",
)
# These come first among a country's zones.
_CHIEF = (
    *COMMON_ZONES,
    *("America/Denver", "America/Phoenix", "America/Anchorage", "America/Vancouver"),
    *("Australia/Perth", "Australia/Brisbane", "Europe/Madrid", "Europe/Lisbon", "Europe/Moscow"),
    *("America/Sao_Paulo", "America/Mexico_City", "Asia/Jakarta", "Pacific/Auckland"),
)
_LANGUAGES = ("en", "hi", "ne", "bn")
# A zone is named for one city, and Babel has one spelling of each name.
_MORE = {
    "Asia/Kolkata": "Bharat Indian Delhi New_Delhi Mumbai Bombay Chennai Bangalore Bengaluru Pune"
    " Patna Lucknow दिल्ली नई_दिल्ली मुंबई पटना इंडिया कलकत्ता দিল্লি কলকাতা",
    "Asia/Kathmandu": "Nepali KTM Pokhara Lalitpur काठमाडौं काठमाण्डौ काठमान्डू पोखरा",
    "Asia/Dhaka": "Bangladeshi BD Chittagong Chattogram Sylhet চট্টগ্রাম সিলেট",
    "Asia/Karachi": "Lahore Islamabad",
    "Asia/Dubai": "UAE Abu_Dhabi",
    "Asia/Qatar": "Doha",
    "Asia/Riyadh": "Saudi KSA Jeddah",
    "Asia/Seoul": "Korea",
    "Asia/Shanghai": "Beijing",
    "Europe/London": "UK Britain England Scotland Wales बेलायत",
    "America/Chicago": "Dallas Houston",
    "America/Los_Angeles": "California San_Francisco Seattle",
    "America/New_York": "NYC Boston",
}
_MORE_COUNTRIES = {"US": "US USA America अमेरिका আমেরিকা"}
# `Christmas 8pm` names no island, nor `Brazil/East` a city.
_NO_CITY = (
    *("Indian/Christmas", "Indian/Reunion", "Pacific/Easter", "Chile/", "Brazil/", "Mexico/"),
    *("Canada/", "Australia/North", "Australia/South", "Australia/West", "Australia/ACT"),
)
_BESIDE_A_NAME = frozenset(
    map(word_key, "in time zone timezone standard में समय मानक टाइम সময় মানক টাইম".split())  # noqa: SIM905
)
# By then every zone follows its standing rule.
_SEASONS = (datetime(2100, 1, 15), datetime(2100, 7, 15))


def zones_in(place: str) -> tuple[str, ...]:
    """One for each different clock that it has, the likeliest first. Empty if it is unknown."""
    clocks: dict[object, str] = {}
    for name in sorted(_places().get(_key(place), ()), key=_rank):
        clocks.setdefault(tuple(map(ZoneInfo(name).utcoffset, _SEASONS)), name)
    return tuple(clocks.values())


def zones_like(place: str) -> tuple[str, ...]:
    """Those of the place whose name is nearest, if any is near."""
    like = get_close_matches(_key(place), _places(), 1, 0.8)
    return zones_in(like[0]) if like else ()


@cache
def zone_names() -> dict[str, str]:
    """Not `Etc/GMT+5`, which is five hours behind Greenwich, nor the host's own `localtime`."""
    names = (it for it in available_timezones() if "/" in it and not it.startswith("Etc/"))
    return {name.lower(): name for name in names}


def _key(place: str) -> str:
    words = map(word_key, place.replace("_", " ").split())
    return "".join(it for it in words if it not in _BESIDE_A_NAME)


def _rank(name: str) -> tuple[int, str]:
    return _CHIEF.index(name) if name in _CHIEF else len(_CHIEF), name


@cache
def _places() -> dict[str, set[str]]:
    locales, known = [Locale(it) for it in _LANGUAGES], set(zone_names().values())
    places: dict[str, set[str]] = {}
    # A city's name comes before a country's, and that before a clock's.
    for named in (_clocks(locales), _countries(locales), _cities(locales)):
        found = defaultdict(set)
        for name, zone in named:
            if zone in known and (key := _key(name)):
                found[key].add(zone)
        places |= found
    return places


def _cities(locales: Iterable[Locale]) -> Iterator[tuple[str, str]]:
    yield from ((name, zone) for zone, names in _MORE.items() for name in names.split())
    for zone in zone_names().values():
        if not zone.startswith(_NO_CITY):
            today = get_global("zone_aliases").get(zone, zone)
            yield zone.rpartition("/")[2], today
            yield from ((it.time_zones.get(zone, {}).get("city", ""), today) for it in locales)


def _countries(locales: Iterable[Locale]) -> Iterator[tuple[str, str]]:
    for code, zones in get_global("territory_zones").items():
        names = [it.territories.get(code, "") for it in locales]
        names += _MORE_COUNTRIES.get(code, "").split()
        yield from ((name, zone) for name in names for zone in zones)


def _clocks(locales: Iterable[Locale]) -> Iterator[tuple[str, str]]:
    """Such as `India Standard Time`."""
    for zone, clock in get_global("meta_zones").items():
        for locale in locales:
            names = locale.meta_zones.get(clock, {}).get("long", {})
            yield from ((names.get(kind, ""), zone) for kind in ("generic", "standard"))
