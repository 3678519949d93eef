"""Who has done which feats, and at which tables."""

from engine.competition.achievements import Feat, Firsts, feats_at
from engine.competition.ladder import feats_of_height
from engine.store.database import Database
from engine.tables.state import Table
from engine.transaction import Insert, Statement

# A day ends last twelve hours behind UTC. The daily of someone's own DM is stored under their id.
_NO_SECRET = (
    "NOT EXISTS (SELECT 1 FROM challenges WHERE source_id = feats.table_id AND closes_at > ?2)"
    " AND NOT EXISTS (SELECT 1 FROM tries WHERE table_id = feats.table_id AND guild_id != ?1"
    " AND name >= date(?2, 'unixepoch', '-12 hours'))"
)


def noting_feats(table: Table) -> list[Statement]:
    return [Insert("feats", (None, *it, table.id)) for it in sorted(feats_at(table))]


async def firsts_at(db: Database, table: Table) -> Firsts | None:
    if not feats_at(table):
        return None
    rows = await db.rows(
        "SELECT user_id, feat FROM feats AS own WHERE table_id = ?"
        " AND id = (SELECT min(id) FROM feats WHERE user_id = own.user_id AND feat = own.feat)"
        " ORDER BY id",
        table.id,
    )
    return Firsts(tuple((user_id, Feat(feat)) for user_id, feat in rows)) if rows else None


async def new_feats_at(db: Database, table: Table) -> tuple[Feat, ...]:
    """At a table with one person."""
    firsts = await firsts_at(db, table)
    return tuple(feat for _user_id, feat in firsts.feats) if firsts else ()


async def feats_of(db: Database, user_id: int, shown_at: float | None = None) -> tuple[Feat, ...]:
    """`shown_at` is for other people's eyes, and leaves out what hints at cards still in play."""
    own = "SELECT DISTINCT feat FROM feats WHERE user_id = ?1"
    if shown_at is None:
        rows = await db.rows(own, user_id)
    else:
        rows = await db.rows(f"{own} AND {_NO_SECRET}", user_id, shown_at)
    (best,) = await db.row("SELECT max(height) FROM climbs WHERE user_id = ?", user_id)
    done = {Feat(feat) for (feat,) in rows} | feats_of_height(best or 0)
    return tuple(feat for feat in Feat if feat in done)
