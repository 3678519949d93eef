"""Looks phrases up in a gettext catalogue. The English text is the key."""

import gettext
import io
from functools import cache, lru_cache
from importlib.resources import files

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

LANGUAGES = {"en": "English", "hi": "हिन्दी", "ne": "नेपाली", "bn": "বাংলা"}


def N_(phrase: str) -> str:
    """Mark a phrase for the catalogues where it is translated later."""
    return phrase


class Translator:
    """`_("Round {n}", n=2)` and `_.plural("{n} trick", "{n} tricks", 3)`."""

    def __init__(self, language: str, catalogue: gettext.NullTranslations) -> None:
        self.language = language
        self._catalogue = catalogue
        self._look_up = lru_cache(maxsize=4096)(catalogue.gettext)

    def __call__(self, phrase: str, /, **values: object) -> str:
        return self._look_up(phrase).format_map(values)

    def name(self, name: str) -> str:
        """A command's or an option's name, which Discord wants as one word."""
        return self._catalogue.pgettext("name", name)

    def plural(self, one: str, many: str, n: int, /, **values: object) -> str:
        return self._catalogue.ngettext(one, many, n).format(n=n, **values)


@cache
def translator(language: str) -> Translator:
    source = files("words") / "catalogues" / f"{language}.po"
    if not source.is_file():
        return Translator(language, gettext.NullTranslations())
    # Compiled in memory, so that no binary file can fall behind its source.
    compiled = io.BytesIO()
    write_mo(compiled, read_po(io.BytesIO(source.read_bytes())))
    compiled.seek(0)
    return Translator(language, gettext.GNUTranslations(compiled))


ENGLISH = translator("en")
