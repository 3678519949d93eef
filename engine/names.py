"""When two names are one: the key by which names are compared. What was typed is what is shown."""

import unicodedata

import regex  # type: ignore[import-untyped]

# One spelling on some keyboards, and one that looks the same on others.
_TYPED_APART = {
    "ৎ": "ত্",
    "অা": "আ",
    "ाे": "ो",
    "ाै": "ौ",
    "ाॅ": "ॉ",
    "अा": "आ",
    "अो": "ओ",
    "अौ": "औ",
    "अॉ": "ऑ",
    "आे": "ओ",
    "आै": "औ",
    "एे": "ऐ",
    "ऱ्": "र्",
}
# Cyrillic, Greek and Arabic letters, and marks, that pass for another.
_LOOKALIKES = str.maketrans(
    "авекмнорстухіјѕαβεζηικμνορτυχيك‘’ʼ`‐–—−",
    "abekmhopctyxijsabezhikmnoptyxیک''''----",
)
_UNSEEN = regex.compile(r"[\p{Default_Ignorable_Code_Point}\u2800]")


def name_key(name: str) -> str:
    """Empty for a name in which nothing can be seen."""
    key = unicodedata.normalize("NFKC", _UNSEEN.sub("", name)).casefold()
    key = unicodedata.normalize("NFC", key).translate(_LOOKALIKES)
    for typed, same in _TYPED_APART.items():
        key = key.replace(typed, same)
    return " ".join("".join(str(unicodedata.decimal(it, it)) for it in key).split())
