"""Puts a typed time into one spelling: ASCII digits, English key words, and single spaces."""

import re
import unicodedata
from difflib import get_close_matches

from cogs.kit.times.names import all_names, is_name
from cogs.screens.text import name_text
from engine.names import word_key
from engine.refusals import Refused, Why

# The names of months and days are in names.py.
_SPELLINGS = {
    "": "on the of and this coming time समय সময় को के की का से मा र और इस यो এই",
    "at": "@",
    "oclock": "o'clock o’clock बजे बजेबाट बजेमा baje টা টায় টার টাতে টে",
    "am": "पूर्वाह्न",
    "pm": "अपराह्न",
    "morning": "सुबह सवेरे बिहान সকাল সকালে ভোর ভোরে subah bihana",
    "afternoon": "दोपहर दिउँसो दिउसो দুপুর দুপুরে বেলা dopahar",
    "evening": "शाम साँझ सांझ बेलुका बेलुकी সন্ধ্যা সন্ধ্যায় সন্ধ্যে বিকেল বিকেলে বিকাল বিকালে shaam sham beluka",
    "night": "रात राति राती রাত রাতে raat rati",
    "today night": "tonight",
    "half": "साढ़े साढे সাড়ে",
    "quarter": "सवा সোয়া",
    "less": "पौने পৌনে",
    "half 1": "डेढ़ डेढ দেড় দেড়টা দেড়টায়",
    "half 2": "ढाई अढाई আড়াই আড়াইটা আড়াইটায়",
    "th": "st nd rd तारीख तारीख़ तारिख ই লা রা ঠা শে তারিখ",
    "today": "aaj aja আজকে",
    # कल, কাল and परसों also mean days gone by, on which nothing can start.
    "tomorrow": "कल भोली কাল কালকে kal bholi tmrw tmr",
    "2 days": "परसों पर्सि पर्सी পরশু parso",
    "next": "अगले अगला अर्को आगामी आउने আগামী পরের",
    "in": "after later बाद में पछि পরে পর",
    "minutes": "m mi mn mns mts मिनट मिनेट मिनेटमा मिनेटपछि মিনিট মিনিটে",
    "hours": "h hs hour घंटा घंटे घण्टा घन्टा घण्टामा घण्टापछि ঘণ্টা ঘন্টা ঘণ্টায় ঘন্টায়",
    "days": "d dy dys day din दिन दिनों दिनमा दिनपछि দিন দিনে",
    "weeks": "w wk wks week हफ़्ता हफ़्ते हफ्ता हफ्ते सप्ताह हप्ता हप्तामा हप्तापछि সপ্তাহ",
    "months": "mo mos mth mths month महीना महीने माह महिना महिनामा महिनापछि মাস",
}
_KEY_WORDS = {
    unicodedata.normalize("NFKC", word): key
    for key, words in _SPELLINGS.items()
    for word in words.split()
}
_LOOSELY = {word_key(word): key for word, key in _KEY_WORDS.items() if not word.isascii()}
_OUR_WORDS = {word for key in _SPELLINGS for word in key.split()}
# They mean something only beside another word.
_IN_PHRASES = {"a", "an", "past", "to", "from", "now", "noon", "midday", "midnight"}
_PHRASES = {
    r"(?<=\d )min[a-z]*": "minutes",
    r"(?<=\d )h(ou?|r)[a-z]*": "hours",
    r"\b(12 )?(noon|midday)\b": "12 pm",
    r"\b(12 )?midnight\b": "12 am",
    r"\bdays in tomorrow\b": "2 days",
    r"\bhalf an hours\b": "30 minutes",
    r"\ban? (?=hours|days|weeks|months)": "1 ",
    r"\b(half|quarter) past\b": r"\1",
    r"\bquarter to\b": "less",
    r"\b(in|at) (?=morning|afternoon|evening|night)": "",
    r"\bnext tomorrow\b": "tomorrow",
    r" from now$": "",
}


def plain(text: str) -> str:
    """In lower case, with the digits of any script as ASCII, and nothing invisible."""
    text = unicodedata.normalize("NFKC", text).lower().replace("−", "-")
    shown = (it for it in text if unicodedata.category(it) != "Cf")
    return " ".join("".join(str(unicodedata.decimal(it, it)) for it in shown).split())


def spelled(text: str) -> str:
    """`कल शाम 8बजे` as `tomorrow evening 8 oclock`. Takes what `plain` gives."""
    text = re.sub(r"(?<![a-z])([ap])\.m\b\.?", r"\1m", text)
    text = re.sub(r"(?<=\d)t(?=\d)|[,()।]|\.$| - ", " ", text)
    letter = r"[^\d\s:./+-]"
    text = re.sub(rf"(?<={letter})[-/.]|(?<=\d)[-/.](?={letter})", " ", text)
    text = re.sub(rf"(?<=\d)(?={letter})|(?<={letter})(?=\d)", " ", text)
    text = " ".join(filter(None, map(_key_word, text.split())))
    for phrase, meaning in _PHRASES.items():
        text = re.sub(phrase, meaning, text)
    return text


def _key_word(word: str) -> str:
    if word in _KEY_WORDS or is_name(word):
        return _KEY_WORDS.get(word, word)
    return _LOOSELY.get(word_key(word), word)


def unread_words(text: str) -> list[str]:
    """Takes what `plain` gives."""
    words = (it for it in spelled(text).split() if any(map(str.isalpha, it)))
    return [it for it in words if not (it in _OUR_WORDS or it in _IN_PHRASES or is_name(it))]


def check_words(text: str, example: str) -> None:
    """Names the first word that means nothing here, and offers the nearest that does."""
    for word in unread_words(text):
        known = [*all_names(), *_KEY_WORDS, *_OUR_WORDS, *_IN_PHRASES]
        mended = [text.replace(word, it) for it in get_close_matches(word, known, 1, 0.8)]
        raise Refused(
            Why.UNREAD_WORD,
            word=f"**{name_text(word)}**",
            example=f"`{example}`",
            answers=tuple((it, it) for it in mended),
        )
