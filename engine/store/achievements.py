"""Who has done which feats, and at which tables."""

from engine.competition.achievements import Feat, Firsts, feats_at
from engine.competition.ladder import feats_of_height
from engine.store.database import Database
from engine.tables.state import Table
from engine.transaction import Insert, Statement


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


async def feats_of(db: Database, user_id: int) -> tuple[Feat, ...]:
    rows = await db.rows("SELECT DISTINCT feat FROM feats WHERE user_id = ?", user_id)
    (best,) = await db.row("SELECT max(height) FROM climbs WHERE user_id = ?", user_id)
    done = {Feat(feat) for (feat,) in rows} | feats_of_height(best or 0)
    return tuple(feat for feat in Feat if feat in done)
