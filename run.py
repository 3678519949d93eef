"""Install the pinned dependencies into .venv if need be, and run Call Break.

python3 run.py          the bot
python3 run.py demo     play in a browser; other arguments go to `callbreak` too
python3 run.py test     every check; `test quick` for the core; other arguments go to pytest
python3 run.py pin      update constraints.txt after a change of dependencies
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PINS = "constraints.txt"
CHECKS = (
    ("-m", "ruff", "check"),
    ("-m", "ruff", "format", "--check"),
    ("-m", "mypy"),
    ("-c", "from importlinter.cli import lint_imports_command as lint; lint()"),
)
# More workers than cores, as the socket tests mostly wait. A file's tests share their set-up.
PYTEST = ("-m", "pytest", "-q", "-n", "5", "--dist", "loadfile", "--no-loadscope-reorder")
# Once, beside the checks, or several tests would each compile the expert at the same time.
COMPILE = ("-c", "from engine.players.expert import warm_up; warm_up()")
QUICK = (
    *("tests/engine/rules", "tests/engine/tables", "tests/words", "tests/renderers"),
    *(f"tests/discord/test_{name}.py" for name in ("frames", "hand", "lobby", "table")),
)


def python(*args: str) -> int:
    return subprocess.call([str(PYTHON), *args], cwd=ROOT)


def pip_install(*args: str) -> None:
    if not PYTHON.exists() or python("-c", "import pip"):
        made = subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)])
        if made:
            sys.exit("Python could not make .venv; on Debian or Ubuntu, install python3-venv.")
    if python("-m", "pip", "install", "-q", "--disable-pip-version-check", *args):
        sys.exit("The dependencies could not be installed; pip's reason is above.")


def install(extra: str) -> None:
    wanted = b"".join((ROOT / name).read_bytes() for name in (PINS, "pyproject.toml"))
    digest = hashlib.sha256(wanted + os.fsencode(ROOT)).hexdigest()
    stamp = VENV / f"installed-{extra}"
    if not (PYTHON.exists() and stamp.exists() and stamp.read_text() == digest):
        print("Installing into .venv; this is done once.", file=sys.stderr, flush=True)
        pip_install("-c", PINS, "-e", "." if extra == "bot" else f".[{extra}]")
        stamp.write_text(digest)


def main(args: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Call Break needs Python 3.11 or newer.")
    if args[:1] == ["pin"]:
        pip_install("uv")
        return python(
            *("-m", "uv", "pip", "compile", "pyproject.toml", "-q", "-o", PINS, "--all-extras"),
            *("--universal", "--python-version", "3.11", "--no-annotate"),
            *("--custom-compile-command", "python3 run.py pin", *args[1:]),
        )
    if args[:1] == ["test"]:
        install("dev")
        if args[1:] not in ([], ["quick"]):
            return python("-m", "pytest", *args[1:])
        with subprocess.Popen([str(PYTHON), *COMPILE], cwd=ROOT):
            results = [python(*check) for check in CHECKS]
        return int(any([*results, python(*PYTEST, *(QUICK if args[1:] else ()))]))
    install("demo" if args[:1] == ["demo"] else "bot")
    command = [str(PYTHON), str(ROOT / "bot.py"), *args]
    if os.name != "nt":
        # Become the bot, so that signals reach it.
        os.execv(PYTHON, command)
    # Ctrl+C reaches both processes; wait for the bot to stop.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
