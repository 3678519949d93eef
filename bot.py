"""The `callbreak` command."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module

from terminal import Stop
from terminal.output import give_up_output, is_output_failure

# Each module has add_arguments(parser) and run(args), and is imported only when it is asked for.
COMMANDS = {
    "demo": ("terminal.demo.command", "play in a browser on a simulated Discord, with no token"),
    "doctor": (
        "terminal.doctor",
        "check the settings, the database, the fonts and, if asked, Discord",
    ),
    "backup": ("terminal.backup", "copy the database, even while the bot runs"),
    "restore": ("terminal.restore", "put a backup in the database's place, with the bot stopped"),
    "review": ("terminal.review", "show each player's costliest decisions in a match record"),
    "replay": ("terminal.replay", "referee match records and print their score sheets"),
    "serve-ai": ("terminal.serve_ai", "serve a computer player over the bot contest protocol"),
}


def main(argv: Sequence[str] | None = None) -> int:
    try:
        try:
            return _run(list(sys.argv[1:] if argv is None else argv))
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except OSError as error:
        if not is_output_failure(error):
            raise
        give_up_output(error)
        return 1


def _run(words: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="callbreak",
        description="Call Break for Discord. With no command, runs the bot with DISCORD_TOKEN "
        "from the environment or from .env in this folder.",
    )
    parser.add_argument("--version", action="store_true", help="print the version and exit")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    try:
        for name, (module, summary) in COMMANDS.items():
            command = commands.add_parser(name, help=summary, description=summary)
            if name in words:
                import_module(module).add_arguments(command)
        args = parser.parse_args(words)
        if args.version:
            print("callbreak", _version())
            return 0
        module = COMMANDS[args.command][0] if args.command else "terminal.serve"
        return int(import_module(module).run(args))
    except Stop as stop:
        print(stop, file=sys.stderr)
    except ModuleNotFoundError as error:
        print(f"{error.name} is not installed; start with python3 run.py.", file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    return 1


def _version() -> str:
    from importlib.metadata import PackageNotFoundError, version

    try:
        return version("callbreak-discord")
    except PackageNotFoundError:
        return "(not installed)"


if __name__ == "__main__":
    sys.exit(main())
