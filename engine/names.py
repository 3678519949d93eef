"""When two names are one: the key by which names are compared. What was typed is what is shown."""

import unicodedata
from functools import lru_cache

import regex  # type: ignore[import-untyped]

# One spelling on some keyboards, and one that looks the same on others.
_TYPED_APART = {
    "ৎ": "ত্",
    "অা": "আ",
    "्ा": "",
    "ाे": "ो",
    "ेा": "ो",
    "ाै": "ौ",
    "ैा": "ौ",
    "ाॅ": "ॉ",
    "ॅं": "ँ",
    "अा": "आ",
    "अो": "ओ",
    "अौ": "औ",
    "अॉ": "ऑ",
    "आे": "ओ",
    "आै": "औ",
    "एे": "ऐ",
    "ऱ्": "र्",
    "i\u0307": "i",
}
# Cyrillic, Greek and Arabic letters, and marks, that pass for another.
_LOOKALIKES = str.maketrans(
    "авекмнорстухіјѕαβεζηικμνορτυχيىكہ‘’ʼ`‐–—−“”ःঃ",
    "abekmhopctyxijsabezhikmnoptyxییکه''''----\"\"::",
)
_UNSEEN = regex.compile(r"(?!\s)[\p{Default_Ignorable_Code_Point}\p{Cc}\p{Cs}\u2800\u0640]")
_BASELESS = regex.compile(r"(?<!\S)\p{M}+")
_PRESSED_TWICE = regex.compile(r"(\p{M})\1+")
# A dot above that was typed before its vowel sign, or a dot below that was typed after it.
_VOWEL_SIGN = r"[\u093e-\u094c\u09be-\u09cc]"
_OUT_OF_ORDER = regex.compile(rf"(?|([ँंঁ])({_VOWEL_SIGN}+)|({_VOWEL_SIGN}+)([\u093c\u09bc]))")

_SOUND_ALIKE = str.maketrans("ईीऊूवशषणঈীঊূশষণ", "इिउुबससनইিউুসসন")
_LEFT_OUT = regex.compile(r"[ङञनम]्(?=\p{L})|[\u0300-\u036f़়্्ँंঁ]|[^\p{L}\p{M}\p{N}॰]")


@lru_cache(maxsize=8192)
def name_key(name: str) -> str:
    """Empty for a name in which nothing can be seen."""
    key = unicodedata.normalize("NFKC", _UNSEEN.sub("", name).replace("´", "'")).casefold()
    key = _OUT_OF_ORDER.sub(r"\2\1", _PRESSED_TWICE.sub(r"\1", key))
    key = _BASELESS.sub("", unicodedata.normalize("NFC", key).translate(_LOOKALIKES))
    for typed, same in _TYPED_APART.items():
        key = key.replace(typed, same)
    return " ".join("".join(str(unicodedata.decimal(it, it)) for it in key).split())


def word_key(word: str) -> str:
    """Looser, for a word that people spell in several ways, such as a month or a city.

    It would make one name of two people's.
    """
    letters = unicodedata.normalize("NFKD", name_key(word)).translate(_SOUND_ALIKE)
    return str(_LEFT_OUT.sub("", letters))
