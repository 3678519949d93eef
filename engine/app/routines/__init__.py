"""What the bot does in a server with nobody asking: posts, game nights and the champion's role."""
