import os
import re
from pathlib import Path

import pytest

from terminal import Stop
from terminal.settings import MAX_ENV_BYTES, NAMES, Settings

CLEAN = "DISCORD_TOKEN=abc.d-e_f\nCALLBREAK_DB=खेल.db\nCALLBREAK_PAUSE=0.5\n"


@pytest.fixture
def read(tmp_path, monkeypatch):
    for key in list(os.environ):
        if key.upper().startswith(("DISCORD_", "CALLBREAK_")):
            monkeypatch.delenv(key)

    def read(data):
        (tmp_path / ".env").write_bytes(data.encode() if isinstance(data, str) else data)
        settings = Settings(tmp_path / ".env")
        return settings.token, *settings.config[:2], settings.log_level

    return read


@pytest.mark.parametrize(
    "data",
    [
        *(CLEAN.encode(it) for it in ("utf-8", "utf-8-sig", "utf-16")),
        f"\ufeff{CLEAN}".encode("utf-16-be"),
        *(CLEAN.replace("\n", end) for end in ("\r\n", "\r", "  # note\n\n")),
        *(CLEAN.replace("abc.d-e_f", it) for it in ('"Bot abc.d-e_f"', " “abc.d-e_f” ")),
        CLEAN.lower(),
        CLEAN.replace("0.5", "0,5"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(read, data):
    assert read(data) == ("abc.d-e_f", Path("खेल.db"), 0.5, "INFO")


@pytest.mark.parametrize("name", ["José", "Müller’s café", "données/é", "María", "À", "ñ", "€"])
def test_a_file_from_an_old_windows_editor_is_read(read, name):
    assert read(CLEAN.replace("खेल", name).encode("cp1252") + b"\x1a")[1] == Path(f"{name}.db")


@pytest.mark.parametrize(
    "start", ["", "# Settings\r\n", "# खेल\r\n", "\ufeff# Settings!\r\n", "# x\n" * 300]
)
def test_a_line_that_powershell_appended_is_read(read, start):
    assert read(start.encode() + "DISCORD_TOKEN=abc\r\n".encode("utf-16-le"))[0] == "abc"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["é", "Zoë", "Øre", "Martí"])
def test_a_very_short_file_is_read_right(read, encoding, name):
    assert read(f"DISCORD_TOKEN=a\nCALLBREAK_DB={name}".encode(encoding))[1] == Path(name)


def test_a_file_that_is_only_partly_utf_16_is_refused(read):
    with pytest.raises(Stop, match="save it as UTF-8"):
        read(CLEAN.encode("utf-16") + b"A=b\r\n")


def test_the_environment_wins(read, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "other")
    assert read(CLEAN)[0] == "other"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("DISCORD_TOKEN=", "is not set"),
        ("DISCORD_TOKEN=secret words", "not a bot token"),
        ("\nsecret", "Line 5 of"),
        ("CALLBREAK_PAUSE=nan", "from 0 to 10"),
        ("CALLBREAK_PAUSE=11", "from 0 to 10"),
        ("CALLBREAK_LOG_LEVEL=loud", "one of DEBUG"),
        (r'CALLBREAK_DB="C:\new.db"', "Windows path"),
        ("CALLBREAK_DB=my\u00a0games.db", "invisible character, U.00A0"),
        ("CALLBREAK_DB=${NOT_SET}/a.db", "CALLBREAK_DB uses NOT_SET, which is not set"),
        ("CALLBREAK_DB=$NOT_SET/a.db", "uses NOT_SET"),
        ("CALLBREAK_DB=${CALLBREAK_DB}", "uses CALLBREAK_DB"),
        ("CALLBREAK_DB=${HOME/a.db", "stands for no folder"),
        pytest.param("#" * MAX_ENV_BYTES, "larger than 64 KB", id="huge"),
    ],
)
def test_a_wrong_setting_is_named_and_never_quoted(read, line, cause):
    with pytest.raises(Stop, match=cause) as stop:
        read((CLEAN if line != "DISCORD_TOKEN=" else "") + line)
    assert "secret" not in str(stop.value)


@pytest.mark.parametrize(
    "start", ["${HOME}", "$HOME", "%HOME%", "~", "${DATA}", "${NOT_SET:-~}", '"${home}']
)
def test_a_path_may_start_at_a_variable(read, tmp_path, monkeypatch, start):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    value = f"{start}/my$games" + '"' * start.startswith('"')
    read(f"{CLEAN}DATA=${{HOME}}\nCALLBREAK_BACKUP_DIR={value}")
    assert Settings(tmp_path / ".env").backups.folder == tmp_path / "my$games"


def test_any_setting_may_use_a_variable(read):
    assert read("SECRET=abc\nDISCORD_TOKEN=${SECRET}")[0] == "abc"


def test_a_database_in_a_folder_that_was_never_expanded_is_not_abandoned(
    read, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    (old := Path("${HOME}/games.db")).parent.mkdir()
    old.touch()
    assert read(f"{CLEAN}CALLBREAK_DB={old}")[1] == old
    assert ["really called" in it for it in Settings().faults()] == [True]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("data", [b"", b"\r\n", b"\xef\xbb\xbf", b"\xff\xfe"])
def test_an_empty_file_lacks_only_the_token(read, capsys, caplog, data):
    with pytest.raises(Stop, match="DISCORD_TOKEN is not set"):
        read(data)
    assert (*capsys.readouterr(), caplog.text) == ("", "", "")


def test_a_path_may_be_spelt_with_a_joiner(read):
    name = "र्\u200dयाङ्क.db"
    assert read(f"{CLEAN}CALLBREAK_DB={name}")[1] == Path(name)


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("CALLBREAK_PUASE=2", "CALLBREAK_PUASE is not a setting; did you mean CALLBREAK_PAUSE?"),
        ("CALBREAK_DB=x", "did you mean CALLBREAK_DB?"),
        ("CALL_BREAK_DB=x", "did you mean CALLBREAK_DB?"),
        ("CALLBREAK_DATABASE=x", "did you mean CALLBREAK_DB?"),
        ("callbreak-backup=3", "did you mean CALLBREAK_BACKUPS?"),
        ("LOG_LEVEL=debug", "did you mean CALLBREAK_LOG_LEVEL?"),
        ("CALLBREAK_ZZZ=1", "CALLBREAK_ZZZ is not a setting."),
        ("NUMBA_CACHE_DIR=x", "set it in the environment"),
        ("CALLBREAK_BACKUPS=yes", "from 0 (none) to 30"),
        ("CALLBREAK_BACKUPS=31", "from 0 (none) to 30"),
        ("CALLBREAK_BACKUP_DIR=x", None),
        ("CALLBREAK_PRIVACY_URL=example.org", "starts with https://"),
        ("CALLBREAK_PRIVACY_URL=https://example.org/" + "x" * 300, "up to 300"),
        ("COMPOSE_PROJECT_NAME=cards\nDISCORD_TOKEN_OLD=x\ncallbreak.a.secret=x", None),
    ],
)
def test_a_setting_that_would_do_nothing_is_named(read, tmp_path, monkeypatch, line, fault):
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    (tmp_path / ".env").write_text(f"DISCORD_TOKEN=abc\n{line}")
    assert [fault in it for it in Settings(tmp_path / ".env").faults()] == [True] * bool(fault)


@pytest.mark.parametrize("name", ["DISCORD_TOKN", "TOKEN", "DISCORD_BOT_TOKEN", "CALLBREAK_TOKEN"])
def test_a_token_under_another_name_is_pointed_out(read, name):
    with pytest.raises(Stop, match=f"^DISCORD_TOKEN is not set, but {name} is: rename it.$"):
        read(f"{name}=secret")


def test_the_example_and_the_manual_have_every_setting():
    for page in (".env.example", "docs/owners/installing.md"):
        text = (Path(__file__).parents[2] / page).read_text("utf-8")
        assert set(re.findall(r"\b(?:CALLBREAK|DISCORD)_[A-Z_]+", text)) == set(NAMES)
