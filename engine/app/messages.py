"""What the client keeps, and reads, to show things when nobody has asked."""

from engine.store.database import Database
from engine.store.messages import SavedHand, SavedHands, SavedToken, SavedTokens, TablePosts
from engine.store.settings import Choices
from engine.tables.choices import Preferences, ServerSettings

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
