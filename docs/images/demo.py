"""Play a round of `callbreak demo` in headless Chromium, and take the README's screenshot.

pip install playwright
python docs/images/demo.py [--width 390] [--out FILE]
"""

import argparse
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
    # The thirteenth trick plays itself.
    for trick in range(1, 13):
        cards.first.wait_for()
        if trick == PICTURED_TRICK:
            page.wait_for_timeout(1000)
            page.screenshot(path=out)
        expect(cards.last).to_be_in_viewport()
        label = cards.last.inner_text()
        cards.last.click()
        expect(channel.get_by_role("button", name=label, exact=True)).to_have_count(0)
        print(f"Trick {trick}: {label}", flush=True)
    three.wait_for(timeout=60_000)
    print("Round 2 is dealt.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--width", type=int, default=700)
    parser.add_argument("--height", type=int, default=1180)
    parser.add_argument("--out", default=HERE / "demo.png")
    parser.add_argument("--chromium", default=shutil.which("chromium"))
    args = parser.parse_args()
    command = [sys.executable, HERE.parents[1] / "bot.py", "demo", "--no-browser", "--seed", "3"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as demo:
        try:
            url = demo.stdout.readline().split()[-1]
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=args.chromium, args=QUIET)
                page = browser.new_page(viewport={"width": args.width, "height": args.height})
                page.goto(url)
                play_round(page, args.out)
        finally:
            demo.terminate()


if __name__ == "__main__":
    main()
