"""Words that read as translations stay out. docs/contributors/translating.md has better ones."""

import re
import unicodedata

import pytest
from babel.messages.pofile import read_po

from words.extract import NAME, TRANSLATED, entries, path_of

# `\b` takes a vowel sign for the end of a word.
END = r"(?![\u0900-\u0963\u0980-\u09ff])"
REJECTED = {
    "hi": [
        *("बोली", "बोलिय", "लंबा हुकुम", "ताज़ा कर", "मेज़बान", "सार्वजनिक", "समय क्षेत्र", "कतार"),
        *("सिलसिला", "अतिरिक्त", "बाँटों", f"बाँट{END}|(की|नई) बाँटें"),
        # Two suits are feminine and two masculine.
        r"(चिड़ी|ईंट|\{suit\}) (ही )?चलना|(बड़ा|आखिरी) \{suit\}",
    ],
    "ne": [
        *(f"बाँड({END}|हरू)", f"इँट{END}", "विज्ञ", "व्यवस्थाप", "सार्वजनिक", "समय क्षेत्र"),
        *("सन्देश", "ताजा गर्", "अल्पविराम", "वरीयता", "बदर", f"लहर{END}", f" मत({END}|ले)"),
    ],
    "bn": [
        *("বণ্টন", f"বাঁট{END}", "লম্বা ইস্কাপন", "আসন", "মরসুম", "সংগঠক", "সময় অঞ্চল", "বার্তা"),
        *("বোতাম", "পর্যালোচনা", "ফিরতি ম্যাচ"),
    ],
}


def translations(language):
    """Each English phrase and its translation, but for commands' names, which people type."""
    with path_of(language).open("rb") as file:
        catalogue = read_po(file)
    for it in entries(catalogue):
        pairs = zip(it.id, it.string, strict=True) if it.pluralizable else [(it.id, it.string)]
        if it.context != NAME:
            yield from ((english, unicodedata.normalize("NFC", text)) for english, text in pairs)


@pytest.mark.parametrize("language", TRANSLATED)
def test_no_rejected_word_is_used(language):
    rejected = re.compile(unicodedata.normalize("NFC", "|".join(REJECTED[language])))
    assert [text for _, text in translations(language) if rejected.search(text)] == []


def test_a_trick_is_eaten_in_nepali_and_never_won():
    about_tricks = [text for english, text in translations("ne") if "trick" in english.lower()]
    assert about_tricks
    assert [text for text in about_tricks if "जित" in text] == []
