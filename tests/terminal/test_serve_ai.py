import socket

import pytest
from aiohttp.test_utils import TestClient, TestServer

from bot import main
from engine.players.levels import Level
from engine.players.protocol import write_request
from engine.rules import PRESETS, STANDARD, seat_view
from harness.positions import dealt
from terminal.serve_ai import application

RULES = PRESETS["nepal"].changed({"rounds": 1})


@pytest.fixture
async def client():
    async with TestClient(TestServer(application(Level.NORMAL, RULES))) as client:
        yield client


async def test_a_browser_may_call(client):
    assert await (await client.get("/hi")).json() == {"value": "hello"}
    response = await client.options("/play")
    assert (response.status, response.headers["Access-Control-Allow-Origin"]) == (200, "*")


@pytest.mark.parametrize(
    ("path", "size", "status"),
    [
        ("/bid", 0, 400),
        ("/play", 65536, 400),
        ("/play", 65537, 413),
        ("/x", 1, 404),
        ("/hi", 1, 405),
    ],
)
async def test_a_bad_request_gets_an_error(client, path, size, status):
    response = await client.post(path, data=b"[" * size)
    assert (response.status, list(await response.json())) == (status, ["error"])


async def test_a_bid_is_at_most_eight_under_any_preset():
    body = write_request(seat_view(dealt("AS KS QS JS TS 9S 8S 7S 6S 5S AH AD AC"), 0), 0)
    async with TestClient(TestServer(application(Level.NORMAL, STANDARD))) as client:
        assert await (await client.post("/bid", json=body)).json() == {"value": 8}


def test_a_taken_port_is_one_sentence(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["serve-ai", "--port", str(port)]) == 1
    assert capsys.readouterr().err == f"Port {port} is in use; choose another with --port.\n"
