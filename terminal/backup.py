"""`callbreak backup`: copy the database, even while games run."""

import argparse
import sys
from pathlib import Path

from engine.store.backup import back_up
from engine.transaction import StoreError
from terminal import Stop
from terminal.output import say
from terminal.settings import Settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="where to write the copy")
    parser.add_argument("--replace", action="store_true", help="overwrite FILE if it exists")


def run(args: argparse.Namespace) -> int:
    database = Settings().database
    try:
        back_up(database, args.file, args.replace)
    except StoreError as error:
        raise Stop(str(error)) from None
    say(f"Backed up {database} to {args.file}.", sys.stdout)
    return 0
