"""Reading a message's components, and Discord's limits on them."""

from collections.abc import Iterable, Iterator

from harness.standin.payloads import Json, Refusal

ROW, BUTTON, TEXT = 1, 2, 10
_CONTROLS = (BUTTON, 3, 5, 6, 7, 8)


def walk(components: Iterable[Json]) -> Iterator[Json]:
    for it in components:
        yield it
        if "components" in it:
            yield from walk(it["components"])
        if "accessory" in it:
            yield it["accessory"]


def media_in(parts: Iterable[Json]) -> Iterator[Json]:
    for part in parts:
        for holder in part.get("items") or (part,):
            if media := holder.get("media") or holder.get("file"):
                yield media


def invalid(why: str) -> Refusal:
    return Refusal(400, 50035, f"Invalid Form Body: {why}")


def check_classic(content: str, components: list[Json]) -> None:
    """Raises Refusal. For a message without the flag of Components V2."""
    if len(content) > 2000:
        raise invalid("more than 2,000 characters")
    if any(part["type"] != ROW for part in components):
        raise invalid("these components need the flag of Components V2")
    if len(components) > 5:
        raise invalid("more than 5 rows")


def check(parts: list[Json]) -> None:
    """Raises Refusal. `parts` has the nested components too."""
    ids = [it["custom_id"] for it in parts if "custom_id" in it]
    if len(parts) > 40:
        raise invalid("more than 40 components")
    if sum(len(it["content"]) for it in parts if it["type"] == TEXT) > 4000:
        raise invalid("more than 4,000 characters")
    if any(not it["content"] for it in parts if it["type"] == TEXT):
        raise invalid("an empty text")
    if len(set(ids)) < len(ids) or any(len(it) > 100 for it in ids):
        raise invalid("a custom id is repeated or too long")
    if any(not 1 <= len(it["components"]) <= 5 for it in parts if it["type"] == ROW):
        raise invalid("a row holds 1 to 5 components")
    in_rows = (inner for it in parts if it["type"] == ROW for inner in it["components"])
    if any(inner["type"] not in _CONTROLS for inner in in_rows):
        raise invalid("a row holds only buttons or a menu")
    buttons = (it for it in parts if it["type"] == BUTTON and not it.get("emoji"))
    if any(not 1 <= len(it.get("label") or "") <= 80 for it in buttons):
        raise invalid("a label has 1 to 80 characters")
