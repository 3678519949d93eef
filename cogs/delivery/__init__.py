"""How any message reaches Discord and stays current. Nothing here knows the game."""
