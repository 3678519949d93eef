"""What the client keeps, and reads, to show things when nobody has asked."""

from engine.store.copies import Copies
from engine.store.database import Database
from engine.store.hands import Hands
from engine.store.message_tokens import MessageTokens
from engine.store.settings import Choices
from engine.tables.choices import Preferences, ServerSettings


class Messages:
    def __init__(
        self, db: Database, preferences: Choices[Preferences], settings: Choices[ServerSettings]
    ) -> None:
        self.copies = Copies(db)
        self.hands = Hands(db)
        self.message_tokens = MessageTokens(db)
        self.preferences_of = preferences.of
        self.settings_of = settings.of
        self.recall = db.recall
        self.remember = db.remember
