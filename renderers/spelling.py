"""What stands in for characters that no font has. Words are spelt, and ornaments are dropped."""

import unicodedata
from collections.abc import Collection, Sequence
from itertools import groupby

import regex  # type: ignore[import-untyped]
from anyascii import anyascii

# Letters that gamers' names use for their shape. The kana among them also belong to real words.
_ORNAMENTS = frozenset("彡乂亗么乄〆々丶丨丿灬乛艾卍卐父气乡爻ღ")
_KANA_ORNAMENTS = frozenset("ツシッヅジメミノヾヽー")
_SCRIPTS = (
    r"\p{Han}\p{Hiragana}\p{Katakana}ー",
    *(
        rf"\p{{{script}}}"
        for script in (
            *("Hangul", "Georgian", "Armenian", "Ethiopic", "Myanmar", "Khmer", "Lao"),
            *("Tibetan", "Thaana", "Ol_Chiki", "Meetei_Mayek", "Limbu", "Newa"),
        )
    ),
)
_WORD = regex.compile("|".join(f"[{script}]+" for script in _SCRIPTS))
# Each Latin letter, and those of far-off scripts with which "fancy text" sites imitate it.
_IMITATIONS = (
    "AᎪᎯᏗᗩ BᏴᏰᗷ CᏟᏣᑕ DᎠᎴᗪᗞ EᎬᏋᗴᕮ FᎰᎦᖴ GᎶᏀᏩᘜ HᎻᎨᏂᕼ IᏆᎥᓰ JᎫᏠᒍ KᏦᏥᖽ LᏞᏝᒪ MᎷᗰᘻ NᏁᑎᘉ"
    " OᎾᎧᏫᗝᓍ PᏢᎮᑭ QᎤᑫᑴ RᎡᏒᖇ SᏚᏕᔕ TᎢᏖᖶ UᏌᏬᑌ VᏙᏉᐯ WᎳᏔᏇᗯ X᙭ YᎩᎽᖻ ZᏃᘔ"
    " aꪖ b᥇ cᥴ dᦔ eꫀ fᠻ gᧁ hꫝ i꠸ j꠹ kᛕ mꪑ nꪀ oꪮ qꪇ r᥅ sᦓ tꪻ uꪊ vꪜ w᭙ x᥊ yꪗ"
)
_IMITATED = {char: each[0] for each in _IMITATIONS.split() for char in each[1:]}
_AS_AN_A = "ム"
_LATIN_NAME = regex.compile(r"\bLATIN (CAPITAL |SMALL )?LETTER\b")
_SIGN = regex.compile(r"([^\P{S}\x00-\x7f])")


def plain_forms(text: str) -> str:
    """NFKC, except for the signs that it would spell out, such as ™."""
    parts = ((_is_spelt_sign(part), part) for part in _SIGN.split(text))
    return "".join(part if kept else unicodedata.normalize("NFKC", part) for kept, part in parts)


def _is_spelt_sign(text: str) -> bool:
    if not _SIGN.fullmatch(text) or _is_latin(text):
        return False
    plain = unicodedata.normalize("NFKC", text)
    return len(plain) > 1 or plain.isalpha()


def _is_latin(char: str) -> bool:
    return bool(_LATIN_NAME.search(unicodedata.name(char, "")))


def within_reach(clusters: Sequence[str], lacking: Collection[str]) -> str:
    """The text without its `lacking` clusters.

    A name may come in a sentence or beside a partner's, so each word is judged by itself.
    """
    words = [[*word] for is_gap, word in groupby(clusters, " ".__eq__) if not is_gap]
    words = [_unmasked(word, lacking) for word in words]
    has_letters = [any(it[0].isalpha() and it not in lacking for it in word) for word in words]
    told = []
    for word, is_readable in zip(words, has_letters, strict=True):
        is_spelt = not is_readable and _is_word(word, stands_alone=not any(has_letters))
        told += [*(_instead(it, is_spelt) if it in lacking else it for it in word), " "]
    return " ".join("".join(told).split())


def _is_word(word: list[str], *, stands_alone: bool) -> bool:
    letters = "".join(it[0] if _is_letter(it) else " " for it in word).strip()
    if not set(letters) - _KANA_ORNAMENTS:
        return False
    if stands_alone:
        return bool(_WORD.search(letters))
    # Beside words that can be read, one strange letter is an ornament, and so are scattered ones.
    return len(set(letters)) > 1 and bool(_WORD.fullmatch(letters))


def _unmasked(word: list[str], lacking: Collection[str]) -> list[str]:
    """With plain letters for those that only stand for Latin ones."""
    alike = [
        _IMITATED.get(it[0].upper()) or (anyascii(it[0]) if _is_latin(it[0]) else None)
        for it in word
    ]
    for at in range(1, len(word) - 1):
        if word[at] == _AS_AN_A and _is_latin(word[at - 1][0]) and _is_latin(word[at + 1][0]):
            alike[at] = "A"
    return [new if new and it in lacking else it for it, new in zip(word, alike, strict=True)]


def _is_letter(cluster: str) -> bool:
    return cluster[0].isalpha() and cluster[0] not in _ORNAMENTS


def _instead(cluster: str, is_spelt: bool) -> str:
    """An ornament leaves a space, as it often parts two words."""
    if is_spelt and _is_letter(cluster):
        return "".join(filter(str.isprintable, anyascii(cluster)))
    return " "
