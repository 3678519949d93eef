"""What the client keeps, and reads, to show things when nobody has asked."""

from engine.store.database import Database
from engine.store.messages import SavedHand, SavedHands, SavedToken, SavedTokens, TablePosts
from engine.store.settings import Choices
from engine.tables.choices import Preferences, ServerSettings, Speed

__all__ = ["Messages", "SavedHand", "SavedHands", "SavedToken"]


class Messages:
    def __init__(
        self, *, db: Database, preferences: Choices[Preferences], settings: Choices[ServerSettings]
    ) -> None:
        self.posts = TablePosts(db)
        self.hands = SavedHands(db)
        self.tokens = SavedTokens(db)
        self.preferences_of = preferences.of
        self.settings_of = settings.of
        self.recall = db.recall
        self.remember = db.remember
        self._known = preferences.cache

    def speed_of(self, user_id: int) -> Speed:
        """Everyone's preferences are read at each of their requests, so they are at hand."""
        return self._known.get(user_id, Preferences()).speed
