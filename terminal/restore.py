"""`callbreak restore`: put a backup in the database's place."""

import argparse
import sys
from pathlib import Path

from engine.store.restore import restore
from engine.transaction import StoreError
from terminal import Stop
from terminal.output import say
from terminal.settings import Settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a copy made by callbreak backup")


def run(args: argparse.Namespace) -> int:
    database = Settings().database
    try:
        kept = restore(args.file, database)
    except StoreError as error:
        raise Stop(str(error)) from None
    say(f"Restored {database} from {args.file}.", sys.stdout)
    if kept:
        say(f"The database that it replaced is now {kept}.", sys.stdout)
    return 0
