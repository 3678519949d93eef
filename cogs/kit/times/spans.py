"""A start given as a wait: `1h30m`, `in 2 days`, `1 month`."""

import re
from calendar import monthrange
from datetime import datetime

_SECONDS = {"weeks": 604800, "days": 86400, "hours": 3600, "minutes": 60}
_QUARTERS = {"": 0, "half": 0.5, "quarter": 0.25, "less": -0.25}
# Not `1.30h`, which may be an hour and a half.
_PART = re.compile(
    rf"(?:(half|quarter|less) )?(\d{{1,6}}(?:\.(?:25|75|\d))?) (months|{'|'.join(_SECONDS)})(?: |$)"
)


def after_span(text: str, now: datetime) -> float | None:
    """When the wait ends, or None if the text is not a wait."""
    text = re.sub(r"^in | in$", "", text)
    text = re.sub(r"(?<=hours) ([0-5]\d)$", r" \1 minutes", text)
    parts = _PART.findall(text)
    amounts = {unit: float(number) + _QUARTERS[word] for word, number, unit in parts}
    if not parts or _PART.sub("", text) or len(amounts) < len(parts):
        return None
    months = float(amounts.pop("months", 0))
    if not months.is_integer() or months > 12:
        return None
    base = _months_after(now, int(months)) if months else now
    seconds = sum(amount * _SECONDS[unit] for unit, amount in amounts.items())
    return base.timestamp() + seconds


def _months_after(moment: datetime, months: int) -> datetime:
    """The same day of that month, or its last."""
    year, month = divmod(moment.year * 12 + moment.month - 1 + months, 12)
    return moment.replace(year, month + 1, min(moment.day, monthrange(year, month + 1)[1]))
