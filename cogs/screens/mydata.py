"""A copy of someone's data, and the steps of deleting it."""

import io
import json
import zipfile
from urllib.parse import quote

from cogs.screens.parts import Button, Display, Download, Screen, lines, rows, screen, to
from engine.app.privacy import OwnData

# Not brackets or spaces, which would end the link.
_KEPT_IN_LINK = "%/:?#@!$&+,;="


def own_data_screen(
    display: Display, data: OwnData, records: list[Download], policy: str | None = None
) -> Screen:
    """Slow to build, so not for the event loop."""
    _, packed = display.words, io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("data.json", json.dumps(data.rows, ensure_ascii=False, indent=1))
        for number, own_part in data.contests.items():
            archive.writestr(f"events/{number}.json", json.dumps(own_part, ensure_ascii=False))
        for number, card in data.scorecards.items():
            archive.writestr(f"scorecards/{number}.json", card)
        for record in records:
            archive.writestr(f"matches/{record.name}", record.data)
    return screen(
        lines(
            _("This is everything stored about you, with the records of your matches."),
            f"[{_('Privacy policy')}](<{quote(policy, _KEPT_IN_LINK)}>)" if policy else None,
        ),
        Download("callbreak-data.zip", packed.getvalue()),
        *rows(Button(_("Delete my data"), to("forget_ask"), "danger")),
    )


def confirm_erasing_screen(display: Display) -> Screen:
    _ = display.words
    return screen(
        _(
            "Delete your points, results and preferences in every server? Other people's matches"
            " stay, without your name. This cannot be undone."
        ),
        *rows(
            Button(_("Yes, delete everything"), to("forget"), "danger"),
            Button(_("Keep my data"), to("forget_not")),
        ),
    )


def erased_screen(display: Display, erased: bool) -> Screen:
    _ = display.words
    return screen(_("Your data has been deleted.") if erased else _("Nothing was deleted."))
