"""Play a round of `callbreak demo` in headless Chromium, and take the README's screenshot.

pip install playwright
python docs/images/demo.py [--width 390] [--out FILE] [--four]
"""

import argparse
import itertools
import re
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

HERE = Path(__file__).resolve().parent
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PICTURED_TRICK = 4


def play_round(page, out):
    channel = page.locator("#channel-message-list")
    cards = channel.get_by_role("button", name=re.compile("[♠♥♦♣]"), disabled=False)
    three = channel.get_by_role("button", name="3", exact=True, disabled=False)
    three.click()
    deal = channel.get_by_role("button", name="Deal now")
    # Forced cards play themselves, so a round has fewer than twelve taps.
    for tap in itertools.count(1):
        cards.or_(deal).first.wait_for()
        if deal.count():
            break
        if tap == PICTURED_TRICK:
            page.wait_for_timeout(1000)
            page.screenshot(path=out)
        expect(cards.last).to_be_in_viewport()
        label = cards.last.inner_text()
        cards.last.click()
        expect(channel.get_by_role("button", name=label, exact=True)).to_have_count(0)
        print(f"Played {label}", flush=True)
    deal.click()
    three.wait_for(timeout=60_000)
    print("Round 2 is dealt.")


def play_as_four(page, out):
    channel = page.locator("#channel-message-list")
    people = page.get_by_role("group", name="Play as")

    def be(name):
        people.get_by_role("button", name=name).click()
        expect(page.locator("#demo-hint")).to_contain_text(f"You are {name}.")

    page.locator("#channel-composer-input").press_sequentially("/callbreak")
    page.get_by_role("option", name="callbreak").first.click()
    page.get_by_role("button", name=re.compile("^(Run|Send)")).click()
    start = channel.get_by_role("button", name="Start", exact=True)
    start.wait_for()
    for seat, name in enumerate(["Bikram", "Chandra", "Dipa"], 2):
        be(name)
        channel.get_by_role("button", name=f"Seat {seat}").click()
    be("Asha")
    start.click()
    hand = channel.locator("article", has_text="Only you can see this").last
    for move in range(4 + 4 * 12):
        name = people.locator(".due b").inner_text()
        be(name)
        label = re.compile("^3$" if move < 4 else "[♠♥♦♣]")
        button = hand.get_by_role("button", name=label, disabled=False).last
        expect(button).to_be_in_viewport()
        if move == 4 * PICTURED_TRICK + 2:
            page.wait_for_timeout(1000)
            page.screenshot(path=out)
        print(f"{name}: {button.inner_text()}", flush=True)
        with page.expect_response("**/api/action") as answer:
            button.click()
        assert not answer.value.json()["rejected"]
        page.wait_for_function("() => window.simcordPreview.ready")
    be(people.locator(".due b").inner_text(timeout=60_000))
    expect(hand).to_contain_text("Your bid")
    print("Round 2 is dealt.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--width", type=int, default=700)
    parser.add_argument("--height", type=int, default=1180)
    parser.add_argument("--out", default=HERE / "demo.png")
    parser.add_argument("--chromium", default=shutil.which("chromium"))
    parser.add_argument("--four", action="store_true", help="play every seat of a table of four")
    args = parser.parse_args()
    command = [sys.executable, HERE.parents[1] / "bot.py", "demo", "--no-browser", "--seed", "3"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as demo:
        try:
            url = demo.stdout.readline().split()[-1]
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=args.chromium, args=QUIET)
                page = browser.new_page(viewport={"width": args.width, "height": args.height})
                page.goto(url)
                (play_as_four if args.four else play_round)(page, args.out)
        finally:
            demo.terminate()


if __name__ == "__main__":
    main()
