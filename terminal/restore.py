"""`callbreak restore`: put a backup in the database's place."""

import argparse
from pathlib import Path

from engine.store.backup import restore
from engine.transaction import StoreError
from terminal import Stop
from terminal.settings import Settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a copy made by callbreak backup")


def run(args: argparse.Namespace) -> int:
    database = Settings().database
    try:
        kept = restore(args.file, database)
    except StoreError as error:
        raise Stop(str(error)) from None
    print(f"Restored {database} from {args.file}.")
    if kept:
        print(f"The database that it replaced is now {kept}.")
    return 0
