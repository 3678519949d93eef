import os
from pathlib import Path

import pytest

from terminal import Stop
from terminal.settings import MAX_ENV_BYTES, Settings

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
        *(CLEAN.encode(it) for it in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")),
        *(CLEAN.replace("\n", end) for end in ("\r\n", "\r", "  # note\n\n")),
        *(CLEAN.replace("abc.d-e_f", it) for it in ('"Bot abc.d-e_f"', " “abc.d-e_f” ")),
        CLEAN.lower(),
        CLEAN.replace("0.5", "0,5"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(read, data):
    assert read(data) == ("abc.d-e_f", Path("खेल.db"), 0.5, "INFO")


@pytest.mark.parametrize("name", ["José", "Müller’s café", "données/é"])
def test_a_file_from_an_old_windows_editor_is_read(read, name):
    assert read(CLEAN.replace("खेल", name).encode("cp1252") + b"\x1a")[1] == Path(f"{name}.db")


@pytest.mark.parametrize(
    "start", ["", "# Settings\r\n", "# खेल\r\n", "\ufeff# Settings!\r\n", "# x\n" * 300]
)
def test_a_line_that_powershell_appended_is_read(read, start):
    assert read(start.encode() + "DISCORD_TOKEN=abc\r\n".encode("utf-16-le"))[0] == "abc"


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
        pytest.param("#" * MAX_ENV_BYTES, "larger than 64 KB", id="huge"),
    ],
)
def test_a_wrong_setting_is_named_and_never_quoted(read, line, cause):
    with pytest.raises(Stop, match=cause) as stop:
        read((CLEAN if line != "DISCORD_TOKEN=" else "") + line)
    assert "secret" not in str(stop.value)
