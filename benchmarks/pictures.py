"""Time, size and memory of the pictures, beside plain Pillow on the same pictures.

python -m benchmarks.pictures [--samples docs/images]
"""

import argparse
import math
import random
import resource
import statistics
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Any

from PIL import Image, ImageChops, ImageStat

import renderers
from benchmarks.plain_canvas import plainly
from engine.rules import points_text
from engine.rules.cards import shuffled_hands
from engine.rules.match import Match, Phase, apply, deal, legal_moves
from engine.rules.options import Rules
from engine.rules.views import public_view, seat_view
from renderers import BoardRow, Look, Plate, Plates
from renderers.faces import shrunk
from renderers.hand import compose_hand
from renderers.table import compose_table


def photograph(seed: int) -> bytes:
    """Blotches with a grain, which pack about as badly as a real avatar."""
    chance = random.Random(seed)

    def noise(side: int) -> Image.Image:
        small = Image.frombytes("RGB", (side, side), chance.randbytes(3 * side * side))
        return small.resize((128, 128), Image.Resampling.BICUBIC)

    file = BytesIO()
    Image.blend(noise(5), noise(24), 0.3).save(file, "PNG")
    return shrunk(file.getvalue()) or b""


SAMPLE_PLATES = (
    Plate("Asha"),
    Plate("Tiger", "computer", "🐯"),
    Plate("लक्ष्मी"),
    Plate("Peacock", "computer", "🦚"),
)
NAMES = ("Asha", "लक्ष्मी", "Bikram", "রবীন্দ্র 🔥")
PLATES = tuple(Plate(name, face=photograph(at)) for at, name in enumerate(NAMES))


def states(rules: Rules, seed: int) -> Iterator[Match]:
    chance, match = random.Random(seed), Match(rules)
    while match.phase is not Phase.OVER:
        if match.turn is None:
            match = deal(match, match.next_dealer or 0, shuffled_hands(chance))
        else:
            moves = (2, 3) if match.phase is Phase.BIDDING else legal_moves(match)
            match = apply(match, match.turn, chance.choice(moves))
        yield match


def saved(image: Image.Image, kind: str, **options: Any) -> bytes:
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


ENCODERS: dict[str, Callable[[Image.Image], bytes]] = {
    "default PNG (baseline)": partial(saved, kind="PNG"),
    "per-picture palette PNG": lambda image: saved(
        image.quantize(method=Image.Quantize.FASTOCTREE), "PNG", compress_level=4
    ),
    "JPEG 4:4:4, quality 80": partial(saved, kind="JPEG", quality=80, subsampling=0),
    "WebP, quickest, quality 85": partial(saved, kind="WEBP", quality=85, method=0),
}


def timed(draw: Callable[[], bytes]) -> tuple[float, bytes]:
    start = time.thread_time()
    picture = draw()
    return (time.thread_time() - start) * 1000, picture


def fidelity(picture: bytes, exact: Image.Image) -> float:
    """Peak signal-to-noise ratio in dB."""
    difference = ImageChops.difference(Image.open(BytesIO(picture)).convert("RGB"), exact)
    error = statistics.mean(rms**2 for rms in ImageStat.Stat(difference).rms)
    return 10 * math.log10(255**2 / error) if error else math.inf


def report(name: str, results: Sequence[tuple[float, bytes]], note: str = "") -> None:
    times = sorted(taken for taken, _picture in results)
    sizes = [len(picture) / 1000 for _taken, picture in results]
    print(
        f"{name:34}{statistics.median(times):7.2f}{times[len(times) * 99 // 100]:7.1f}"
        f"{statistics.mean(sizes):9.1f}{max(sizes):7.0f}  {note}"
    )


def peak_megabytes() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def strangers(number: int) -> Plates:
    """Names that no cache has seen."""
    return tuple(Plate(f"{number} {plate.name}") for plate in PLATES)


def board(number: int) -> bytes:
    rows = tuple(
        BoardRow(at + 1, strangers(17 * number + at)[at % 4].name, (f"{number}.{at}", "7", "12"))
        for at in range(17)
    )
    return renderers.draw_board("Leaderboard", "", ("Points", "Wins", "Matches"), rows, Look())


def measure() -> None:
    matches = [*states(Rules(), 1), *states(Rules(partners=True), 2)]
    before, start = peak_megabytes(), time.thread_time()
    renderers.warm_up()
    print(f"Warm-up: {time.thread_time() - start:.2f} s, {peak_megabytes() - before:.0f} MB more")
    for at, match in enumerate(matches):
        look = Look(four_colour=at % 2 == 1)
        renderers.draw_hand(seat_view(match, match.turn or 0), strangers(at), None, look)
        renderers.draw_table(public_view(match), strangers(at), look)
        if at % 20 == 0:
            board(at)
    print(f"After {4 * len(matches)} names and both decks: {peak_megabytes() - before:.0f} MB more")

    matches = matches[::3]
    print(f"\n{len(matches)} positions{'ms: median':>28}{'p99':>7}{'KB: mean':>9}{'max':>7}  PSNR")
    kinds: tuple[tuple[str, Any, list[Any]], ...] = (
        ("hand", compose_hand, [seat_view(match, match.turn or 0) for match in matches]),
        ("table", compose_table, [public_view(match) for match in matches]),
    )
    for kind, compose, views in kinds:

        def used(view: Any, plates: Plates = PLATES, compose: Any = compose) -> Any:
            return compose(view, plates, Look()).encode()

        def plain(view: Any, encoder: Any, compose: Any = compose) -> Any:
            return encoder(compose(view, PLATES, Look()).image)

        with plainly():
            exact = [compose(view, PLATES, Look()).image for view in views]
            ways = {
                name: [timed(partial(plain, view, encoder)) for view in views]
                for name, encoder in ENCODERS.items()
            }
        for view in views:
            used(view)
        ways["drawn in the palette (used)"] = [timed(partial(used, view)) for view in views]
        ways["the same, repacked"] = [
            timed(lambda view=view, used=used: renderers.repacked(used(view))) for view in views
        ]
        for name, results in ways.items():
            worst = min(fidelity(it[1], image) for it, image in zip(results, exact, strict=True))
            report(f"{kind}, {name}", results, f"{worst:.1f}")
        cold = [partial(used, view, strangers(at)) for at, view in enumerate(views)]
        report(f"{kind}, four new names each time", [timed(each) for each in cold])
    end = matches[-1]
    sheet = partial(renderers.draw_sheet, end.sheet, end.rules, PLATES, end.winners, Look())
    report("score sheet", [timed(sheet) for _time in range(50)])
    report("board of 17 new names", [timed(partial(board, at)) for at in range(50)])


def write_samples(folder: Path) -> None:
    matches = list(states(Rules(), 11))
    # A position with plenty to see: three cards down, and a choice among a long hand.
    busy = next(
        match
        for match in matches
        if match.sheet
        and len(match.rounds[-1].trick.cards) == 3
        and 2 <= len(match.rounds[-1].tricks) <= 4
        and match.turn == 0
        and 2 <= len(legal_moves(match)) <= 4
    )
    bidding = next(it for it in matches if it.phase is Phase.BIDDING and it.turn == 0)
    waiting = (SAMPLE_PLATES[0], Plate("", "empty"), SAMPLE_PLATES[2], Plate("", "empty"))
    end, look = matches[-1], Look()
    order = sorted(range(4), key=lambda seat: -end.totals[seat])
    steps = tuple(
        renderers.Step(
            (renderers.Finisher(seat),), points_text(end.totals[seat]), place, place == 1
        )
        for place, seat in enumerate(order, 1)
    )
    title = f"{SAMPLE_PLATES[order[0]].name} wins!"
    podium = renderers.Podium(title, "Table 1 · Standard rules · 5 rounds", steps, "", "", ())
    for name, picture in {
        "podium": renderers.draw_podium(podium, SAMPLE_PLATES, look),
        "lobby": renderers.draw_lobby(waiting, end.rules, 0, look),
        "bid": renderers.draw_hand(seat_view(bidding, 0), SAMPLE_PLATES, None, look),
        "table": renderers.draw_table(public_view(busy), SAMPLE_PLATES, look),
        "hand": renderers.draw_hand(seat_view(busy, busy.turn or 0), SAMPLE_PLATES, None, look),
        "sheet": renderers.draw_sheet(end.sheet, end.rules, SAMPLE_PLATES, end.winners, look),
    }.items():
        (folder / f"{name}.{renderers.EXTENSION}").write_bytes(picture)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--samples", type=Path, help="write the manual's pictures here instead")
    if samples := parser.parse_args().samples:
        write_samples(samples)
    else:
        measure()
