"""Reads a list of guests as it was typed, or pasted from a chat, a document or a spreadsheet."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations, takewhile
from typing import NamedTuple

from cogs.kit import typed
from engine.competition.contest import Contest
from engine.competition.players import Guest
from engine.names import name_key
from engine.refusals import Refused, Why, about
from words import Translator
from words.length import clip

_COMMAS = str.maketrans("，،、；", ",,,;")
_MENTION = re.compile(r"<(@[!&]?|#)\d+>")
_BULLET = r"[•◦▪‣●·✅☐]\ufe0f?\s*"
_MARKER = re.compile(rf"\s*(?:\(?\d{{1,3}}[.)।]+(?!\d)\s*|[-*+–—]\s+|{_BULLET})(?=\S)")
# `50 Cent` is a name, unless most lines begin like that.
_NUMBER = re.compile(r"\s*#?\d{1,3}(?:\s*[-–:,;|](?!\d)\s*|\s+)(?=\S)")
_EMPTY_PLACE = re.compile(r"\s*(?!0)\d{1,3}[.)\t,;][\s,;]*")
_INLINE_NUMBER = re.compile(r"(?:^|(?<=[\s,;]))(\d{1,3})(?:[.)]\s*|\s+)(?=[^\d\s])")
_HEADING = re.compile(
    r"((first|last|full|player'?s?|guest) ?)?names?|surname|players|guests|entrants|participants"
    r"|pairs|नाम|नामावली|नाम थर|थर|खिलाड़ी|खेलाडी|নাম|খেলোয়াড়",
    re.IGNORECASE,
)
_COLUMN_HEADING = re.compile(r"(player|partner|guest|name)( ?[12ab])?", re.IGNORECASE)
_OTHER_HEADING = re.compile(
    r"#|(s|sl|sr)?\.? ?no?\.?|number|phone|mobile|e-?mail|क्र\.? ?सं\.?|सि\.? ?नं\.?|ক্রমিক",
    re.IGNORECASE,
)
_ONE_HEADING = re.compile("player|guest|entrant", re.IGNORECASE)
_NO_NAME = re.compile(r"[-+\d\s().,/#]*|\S+@\S+\.\S+")
_MOST_COLUMNS, _TITLE_LINES, _PREVIEW = 4, 3, 40


class _Row(NamedTuple):
    line: int | None
    """None if the whole list is on one line."""
    cells: list[str]

    @property
    def names(self) -> list[str]:
        return [name.strip() for cell in self.cells for name in cell.split("&") if name.strip()]

    def refusal(self, why: Why, *answers: tuple[str, str]) -> Refused:
        return Refused(why, line=self.line, typed=" ".join(self.cells), answers=answers)


def read_guests(_: Translator, text: str, contest: Contest) -> list[list[Guest]]:
    """Raises Refused, with the line at fault, or with each way to read the list as an answer."""
    size = 1 + contest.pairs
    lines = [it for it in enumerate(text.removeprefix("\ufeff").splitlines(), 1) if it[1].strip()]
    for number, line in lines:
        if _MENTION.search(line):
            raise Refused(Why.GUESTS_BY_NAME, line=number if lines[1:] else None, typed="")
    rows = _one_line(lines[0][1]) if len(lines) == 1 else _many_lines(_, lines)
    _check_sizes(rows, size)
    guests = [[_guest(row, name) for name in row.names] for row in rows]
    _check_new(_, rows, contest)
    return guests


def _one_line(line: str) -> list[_Row]:
    """A row of a spreadsheet, or a column that a command's option has made one line of."""
    given, line = line, line.strip()
    numbers = [int(it) for it in _INLINE_NUMBER.findall(line)]
    if line[0].isdecimal() and numbers[1:] and numbers == list(range(1, len(numbers) + 1)):
        line = _INLINE_NUMBER.sub("\t", line)
    elif line.startswith(("- ", "* ")):
        line = re.sub(r"(^|\s)[-*]\s", "\t", line)
    line = re.sub(_BULLET, "\t", line)
    is_list = line != given.strip()
    if "\t" not in line:
        cells = _cells(line.translate(_COMMAS).replace(";", ","), ",")
        return _after_headings([_unmarked(it) for it in cells if it])
    cells = [_unmarked(it) for it in _cells(line, "\t") if it]
    cells = [row.cells[0] for row in _after_headings(cells)]
    if cells[1:] and re.fullmatch(r"\d\d?\.?", cells[0]):
        del cells[0]
    # Two cells are a pair, or may be one person's two names.
    if len(cells) == 2 and "&" not in line and not is_list:
        return [_Row(None, cells)]
    return [_Row(None, [it]) for it in cells]


def _after_headings(cells: Sequence[str]) -> list[_Row]:
    """`No` alone may be someone's name. Beside `Name`, it heads a column."""
    kinds = (_HEADING, _OTHER_HEADING, _COLUMN_HEADING)
    top = list(takewhile(lambda it: any(kind.fullmatch(it.rstrip(":")) for kind in kinds), cells))
    named = [at for at, it in enumerate(top) if _HEADING.fullmatch(it.rstrip(":"))]
    # The guests may be called `Player 1` and so on.
    last = max((at for at, it in enumerate(top) if not _COLUMN_HEADING.fullmatch(it)), default=0)
    return [_Row(None, [it]) for it in cells[max(last, *named) + 1 if named else 0 :]]


def _many_lines(_: Translator, lines: Sequence[tuple[int, str]]) -> list[_Row]:
    lines = [it for it in lines if not _EMPTY_PLACE.fullmatch(it[1])]
    counted = {n for n, line in lines if _MARKER.match(line) or _NUMBER.match(line)}
    is_numbered = len(counted) > 1 and 2 * len(counted) >= len(lines)
    texts = [_unmarked(line, is_numbered) for _n, line in lines]
    between = _separator([line for _n, line in lines])
    rows = [_Row(n, _cells(it, between)) for (n, _line), it in zip(lines, texts, strict=True)]
    rows = [row for row in rows if any(row.cells)]
    top = [row for row in rows[:_TITLE_LINES] if row.line not in counted]
    heading = next((row for row in top if _is_heading(row, rows)), None)
    # A title above the heading, a total below a numbered list, or `Group A:`.
    strays = rows[: rows.index(heading)] if heading else []
    rows = [row for row in rows if row is not heading]
    strays += [row for row in rows if is_numbered and row.line not in counted]
    strays += [row for row in rows if row.cells[-1].endswith(":")]
    strays += [row for row in top[:1] if not heading and _ONE_HEADING.fullmatch(row.cells[0])]
    others = _without_figures([row for row in rows if row not in strays])
    if strays and others:
        named = (_Row(it.line, [_first_name(it)]) for it in rows if it in strays)
        everyone = sorted([*others, *named], key=lambda row: row.line or 0)
        raise strays[0].refusal(
            Why.DOUBTFUL_LINE,
            (_("No, add only the others"), _text(others)),
            # A bullet says that the first line is no heading.
            (_("Yes, add everyone"), f"- {_text(everyone)}"),
        )
    return others or rows


def _unmarked(line: str, is_numbered: bool = False) -> str:
    found = _MARKER.match(line) or (_NUMBER.match(line) if is_numbered else None)
    return line[found.end() :] if found else line


def _separator(lines: Sequence[str]) -> str:
    """`Gurung, Hari` is one name among others that have no comma."""
    for mark in "" if any("\t" in line for line in lines) else ";|,，،":
        counts = [line.strip(f"{mark} ").count(mark) for line in lines]
        if max(counts, default=0) > 1 or 2 * sum(counts) > len(lines):
            return mark
    return "\t"


def _cells(line: str, between: str) -> list[str]:
    cells = line.split(between)
    with suppress(csv.Error):
        cells = next(csv.reader([line], delimiter=between, skipinitialspace=True, strict=True))
    return [it.strip().strip(",;，").strip() for it in cells]


def _is_heading(row: _Row, rows: Sequence[_Row]) -> bool:
    if any(_HEADING.fullmatch(it.rstrip(":")) for it in row.cells):
        return True
    # `Player 1` heads a column, unless the guests themselves are called that.
    alike = [it for it in rows if any(map(_COLUMN_HEADING.fullmatch, it.cells))]
    is_last_alike = not any(it.lower().startswith("player") for it in rows[-1].cells)
    return alike == [row] and is_last_alike and len(row.cells) > 1


def _first_name(row: _Row) -> str:
    return next((it for it in row.cells if not _NO_NAME.fullmatch(it)), row.cells[0]).rstrip(":")


def _without_figures(rows: Sequence[_Row]) -> list[_Row]:
    """Drops the columns of numbers, telephones and addresses, and the empty ones."""
    width = max((len(row.cells) for row in rows), default=0)
    table = [row.cells + [""] * (width - len(row.cells)) for row in rows]
    kept = [at for at in range(width) if not all(_NO_NAME.fullmatch(it[at]) for it in table)]
    return [
        row._replace(cells=[cells[at] for at in kept or range(width)])
        for row, cells in zip(rows, table, strict=True)
    ]


def _check_sizes(rows: Sequence[_Row], size: int) -> None:
    wrong = [row for row in rows if len(row.names) != size]
    if not wrong:
        return
    ways = [it for it in _ways(rows, size) if all(len(row.names) == size for row in it)]
    answers = {_text(way): (_preview(way), _text(way)) for way in ways}.values()
    if answers and any(all(row.cells[:2]) and row.cells[1:] for row in wrong):
        raise wrong[0].refusal(Why.DOUBTFUL_LIST, *answers)
    raise wrong[0].refusal(Why.GUESTS_IN_PAIRS if size == 2 else Why.GUESTS_ALONE, *answers)


def _ways(rows: Sequence[_Row], size: int) -> Iterator[list[_Row]]:
    """Columns joined into names, every name in turn, or only some of the columns."""
    width = max(len(row.cells) for row in rows)
    if size == 1:
        yield [_Row(None, [" ".join(filter(None, row.cells))]) for row in rows]
    elif width == 4:
        yield [_Row(None, [" ".join(row.cells[:2]), " ".join(row.cells[2:])]) for row in rows]
    names = [name for row in rows for name in row.names]
    # Someone without a partner, among pairs, must not move everyone after them along.
    if size == 1 or len({len(row.names) for row in rows}) == 1:
        yield [_Row(None, names[at : at + size]) for at in range(0, len(names), size)]
    for count in range(1, size + 1):
        for columns in combinations(range(min(width, _MOST_COLUMNS)), count):
            yield [
                _Row(None, [it for at, it in enumerate(row.cells) if at in columns]) for row in rows
            ]


def _guest(row: _Row, name: str) -> Guest:
    with about(line=row.line, typed=name):
        return typed.guest(name)


def _check_new(_: Translator, rows: Sequence[_Row], contest: Contest) -> None:
    entered = {name_key(one.name) for it in contest.entrants for one in it.members}
    seen, new = set(entered), []
    repeats: list[tuple[_Row, str]] = []
    for row in rows:
        before = len(repeats)
        for name in row.names:
            if name_key(name) in seen:
                repeats.append((row, name))
            seen.add(name_key(name))
        if len(repeats) - before < len(row.names):
            new.append(row)
    if repeats:
        row, name = repeats[0]
        # Half a pair cannot be left out.
        can_leave_out = new and not any(it in new for it, _name in repeats if len(it.names) > 1)
        answers = [(_("Leave out repeated names"), _text(new))] if can_leave_out else []
        why = Why.NAME_TAKEN if name_key(name) in entered else Why.NAME_REPEATED
        raise Refused(why, line=row.line, typed=name, answers=answers)


def _text(rows: Iterable[_Row]) -> str:
    """A list that is read as these rows."""
    cells = ([f'"{it}"' if "," in it and '"' not in it else it for it in row.cells] for row in rows)
    return "\n".join("\t".join(it) for it in cells)


def _preview(rows: Sequence[_Row]) -> str:
    shown = ", ".join(" & ".join(row.names) for row in rows)
    return f"{clip(shown, _PREVIEW)} ({len(rows)})"
