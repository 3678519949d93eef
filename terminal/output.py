"""Printing to a terminal that may lack a letter, or to a pipe that may close."""

import errno
import os
import sys
from contextlib import suppress
from typing import TextIO

# Control characters, line breaks and overrides of direction would let a name redraw the terminal.
UNSAFE = dict.fromkeys(
    (*range(0x20), *range(0x7F, 0xA0), *range(0x2028, 0x202F), *range(0x2066, 0x206A)), "?"
)
# Windows reports a closed pipe as EINVAL.
_CLOSED = (errno.EPIPE, errno.EINVAL) if os.name == "nt" else (errno.EPIPE,)


def say(text: str, stream: TextIO | None) -> None:
    """Print, with `?` for whatever the console's encoding lacks."""
    if stream is not None:
        encoding = stream.encoding or "utf-8"
        print(text.encode(encoding, "replace").decode(encoding), file=stream, flush=True)


def announce(text: str) -> None:
    """For a server, which goes on whether or not anyone reads this."""
    try:
        say(text, sys.stdout)
    except OSError as error:
        give_up_output(error)


def is_output_failure(error: OSError) -> bool:
    return error.filename is None and error.errno in (
        *_CLOSED,
        errno.ENOSPC,
        errno.EIO,
        errno.EBADF,
    )


def give_up_output(error: OSError) -> None:
    """A reader that has had enough, such as `head`, is no fault to report."""
    if error.errno not in _CLOSED:
        with suppress(OSError):
            say(f"The output could not be written: {error.strerror}.", sys.stderr)
    # Python flushes again as it exits, which would fail too and print a traceback.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
