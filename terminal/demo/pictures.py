"""Goes on serving a picture for a while after it is replaced, as Discord's CDN does."""

from typing import Any

import simcord
from cachetools import LRUCache
from simcord.preview import Preview

# Some hundreds of pictures. A page is seldom more than one behind.
_BYTES_KEPT = 16 * 2**20

Served = tuple[str, bytes, str]
"""A content type, the data, and a file name."""


def keep_replaced_pictures(preview: Preview) -> None:
    """The preview would withdraw one at once, before its page has heard of the new one."""
    kept: LRUCache[tuple[str | None, str], Served] = LRUCache(_BYTES_KEPT, lambda it: len(it[1]))
    publish, prepare = preview._publish, preview._prepare_asset
    authorize = preview._authorize_asset

    def publish_and_keep(page: Any, **options: Any) -> None:
        publish(page, **options)
        for asset in page.assets.values():
            blob = preview._blobs.get(asset.digest)
            is_picture = asset.contentType in ("image/png", "image/webp")
            if blob and is_picture and len(blob.data) <= _BYTES_KEPT:
                kept[page.id, asset.id] = asset.contentType, blob.data, asset.filename

    def authorize_or_recall(page: Any, asset_id: str, **options: Any) -> Any:
        """A poll may come between the bot's edit and the page's next revision."""
        try:
            return authorize(page, asset_id, **options)
        except simcord.SetupError:
            if (page.id, asset_id) not in kept or asset_id not in page.assets:
                raise
            return page.assets[asset_id]

    async def prepare_or_recall(context_id: str | None, asset_id: str, **options: Any) -> Served:
        try:
            return await prepare(context_id, asset_id, **options)
        except simcord.SetupError:
            if (context_id, asset_id) not in kept:
                raise
            return kept[context_id, asset_id]

    # SimCord has no public hook here; its version is pinned.
    preview._publish = publish_and_keep  # type: ignore[method-assign]
    preview._authorize_asset = authorize_or_recall
    preview._prepare_asset = prepare_or_recall  # type: ignore[method-assign]
