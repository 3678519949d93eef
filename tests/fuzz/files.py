"""Fuzz targets that need no Discord. Each gives "accepted" or "refused" for every case."""

import json

from engine.players.levels import Level, choose
from engine.players.protocol import BadRequest, read_request, write_request
from engine.rules import PRESETS, BadRecord, Record, read_record, rewind, seat_view, write_record
from harness.tables import person, played
from terminal import Stop
from terminal.settings import Settings
from tests.fuzz import mutate

_ENV = b"""# Settings
DISCORD_TOKEN="abc.def-ghi"
export CALLBREAK_DB=~/games/callbreak.db
CALLBREAK_PAUSE='0.5' # seconds
CALLBREAK_LOG_LEVEL=info
"""


def _match(rules):
    return played(1, [person(1)], rules=rules.changed({"rounds": 2}))[0].match


def _outcome(refusal, attempt, data, *args):
    try:
        attempt(data, *args)
    except refusal as error:
        assert str(error).strip() and str(error).encode(), data[:2000]
        return "refused"
    except Exception as error:
        error.add_note(repr(data[:2000]))
        raise
    return "accepted"


def records(chance, scale, _folder):
    def read(data):
        record = read_record(data)
        assert read_record(write_record(record).encode()) == record

    valid = json.loads(write_record(Record(tuple("ABCD"), _match(PRESETS["standard"]))))
    for _ in range(500 * scale):
        yield _outcome(BadRecord, read, mutate.document(chance, valid))


def requests(chance, scale, _folder):
    def answer(data, phase):
        view = read_request(data, phase, match.rules)
        assert choose(Level.NORMAL, view, 0) in view.legal

    match = _match(PRESETS["standard"])
    states = [rewind(match, 1, moves) for moves in range(56)]
    for _ in range(1000 * scale):
        state = chance.choice(states)
        valid = write_request(seat_view(state, state.turn), 100)
        phase = chance.choice([state.phase] * 9 + [states[0].phase, states[-1].phase])
        yield _outcome(BadRequest, answer, mutate.document(chance, valid), phase)


def settings(chance, scale, folder):
    def read(data):
        (folder / ".env").write_bytes(data)
        found = Settings(folder / ".env")
        assert found.token and found.log_level and found.config.pause >= 0

    for _ in range(200 * scale):
        yield _outcome(Stop, read, mutate.raw(chance, _ENV))
