import random

import pytest

from renderers.shaping import EM, EMOJI, LATIN, font_named, letters_of, shape
from renderers.text import fit, label

AWKWARD = (
    "लक्ष्मी श्रेष्ठ",
    "রবীন্দ্রনাথ",
    "عمران خان ٹیپو",
    "שלום (abc) 12",
    "ਸਿੰਘ தமிழ் తెలుగు ಕನ್ನಡ മലയാളം ଓଡ଼ିଆ සිංහල ગુજ ไทย",
    "👨‍👩‍👧🇳🇵👍🏽1️⃣❤️",
    "عمر 🫩",
    "王小明 김민수",
    "꧁༒☬Raja☬༒꧂",
    "Z" + "\u0334\u0353\u20dd\u0489" * 30 + "algo",
    "a\x00\n\u202eb\u2066\ud800c",
    "W" * 32,
    "﷽" * 32,
    "🔥" * 32,
)


def read(text):
    return "".join(letter.text for letter in letters_of(text))


def glyphs(text):
    return [(glyph.font, glyph.number) for glyph in shape(letters_of(text)).glyphs]


def assert_drawn_within(text, room):
    for letter in letters_of(text):
        assert font_named(letter.font).get_nominal_glyph(ord(letter.text[0])), ascii(text)
    line, size = fit(text, 25, room)
    assert line.width * size / EM <= room + 0.01, ascii(text)
    drawn = label(text, 25, room)
    for piece in filter(None, (drawn.ink, drawn.emoji)):
        assert -2 <= piece.x <= piece.x + piece.image.width <= room + 2
        assert -20 <= piece.y <= piece.y + piece.image.height <= 20


@pytest.mark.parametrize("name", AWKWARD, ids=range(len(AWKWARD)))
def test_awkward_names_are_drawn_and_fit(name):
    assert_drawn_within(name, 130)
    drawn = label(name, 25, 130)
    assert (drawn.emoji or drawn.ink).image.height > 8


def test_any_characters_are_drawn_and_fit():
    chance = random.Random(1)
    blocks = ((0, 0x370), (0x590, 0x900), (0x900, 0xE80), (0x2000, 0x2800), (0x1F000, 0x1FB00))
    for _name in range(400):
        spans = chance.choices((*blocks, (0, 0x110000)), k=chance.randint(1, 32))
        assert_drawn_within("".join(chr(chance.randrange(*span)) for span in spans), 130)


@pytest.mark.parametrize("joined", ["क्ष", "ক্ষ", "👨‍👩‍👧", "🇳🇵", "👍🏽", "✌🏽", "1️⃣"])
def test_conjuncts_and_emoji_sequences_become_one_glyph(joined):
    assert len(glyphs(joined)) == 1


def test_a_short_i_stands_before_its_consonant():
    assert glyphs("कि")[1] == glyphs("क")[0]


def test_right_to_left_words_are_reversed_and_their_numbers_are_not():
    assert glyphs("אב 12") == [*glyphs("12 x")[:3], *glyphs("ב"), *glyphs("א")]
    assert glyphs("א (ab) 1")[2:6] == glyphs("(ab)")
    assert glyphs("x אב") == glyphs("x ב") + glyphs("א")


def test_arabic_letters_join():
    assert set(glyphs("عمع")).isdisjoint(glyphs("ع") + glyphs("م"))


def test_emoji_are_in_colour():
    assert letters_of("❤️")[0].font == EMOJI
    heart = label("❤️", 25, 100).emoji.image
    red, green, _blue, alpha = heart.getpixel((heart.width // 2, heart.height // 2))
    assert (red > 200, green < 100, alpha) == (True, True, 255)


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("𝓕𝓪𝓷𝓬𝔂", "Fancy"),
        ("★♡♠", "★♡♠"),
        ("王小明", "WangXiaoMing"),
        ("a\u202e\x07b\nc", "ab c"),
        ("x" + "\u0353" * 40, "x\u0353"),
        ("\u3164\u200b\u2800\u200d", ""),
        ("**@everyone**", "**@everyone**"),
    ],
)
def test_what_is_drawn_of_a_name(name, drawn):
    assert read(name) == drawn


def test_long_names_end_in_an_ellipsis_but_figures_are_never_cut():
    assert fit("W" * 32, 25, 130)[0].glyphs[-1].number == font_named(LATIN).get_nominal_glyph(
        ord("…")
    )
    for figure in ("-104.1", "10/13"):
        assert fit(figure, 31, 40)[0] == shape(letters_of(figure))


@pytest.mark.parametrize(
    "name",
    [
        *("Ramツ", "Ram ツ", "Ramシ", "Ramッ", "メRamメ", "亗 Ram 亗", "Ram々", "〆Ram", "彡Ram彡"),
        *("꧁༒Ram༒꧂", "Ram࿐", "Ramღ", "Ram ღღ", "𓆩Ram𓆪", "𓆩 𓆪 Ram", "Ram ᥫ᭡", "Ram ᓚᘏᗢ", "Ramﾂ"),
        *("Ram㋡", "Ram ㋛", "Ram 神", "Ram神風", "Ramㅋㅋ", "Ram ㅋㅋ", "Ram 𐙚", "Ramꕥ", "Ram ᡣ𐭩"),
        *(
            "『Ram』",
            "【Ram】",
            "Ram㊗",
            "Ram㍿",
            "Ram ミツ",
            "ᯓRam",
            "Ram・",
            "Ram 么 乂",
            "Ram㎏",
        ),
    ],
)
def test_an_ornament_is_drawn_or_dropped_and_never_spelt(name):
    assert "".join(char for char in read(name) if char.isascii()).strip() == "Ram"
    assert read(name) == read(name).strip()


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Ram™", "Ram™"),
        ("★彡Ram彡★", "★ Ram ★"),
        ("GM丨Ram", "GM Ram"),
        ("रामツ", "राम"),
        ("ツ", ""),
        ("ⓡⓐⓜ", "ram"),
        ("ᏒᎪᎷ", "RAM"),
        ("ᔕITᗩツ", "SITA"),
        ("RムM", "RAM"),
        ("ꪜꪖᦓꪊ", "vasu"),
        ("▄︻デ══━一 Ram", "Ram"),
        ("Ram～", "Ram~"),
        ("李", "Li"),
        ("ナツ", "natsu"),
        ("꧁亗王小明亗꧂", "WangXiaoMing"),
        ("Ramツ & 김민수", "Ram & GimMinSu"),
    ],
)
def test_words_outlast_their_ornaments(name, drawn):
    assert read(name) == drawn
