"""Running a server: its settings, moderation, posts, game nights and roles."""
