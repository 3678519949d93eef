"""Where programs that build a `CallBreakBot` find its settings."""

from engine.app.config import Config

__all__ = ["Config"]
