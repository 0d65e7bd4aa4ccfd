"""What a game is made of: events, state, dice and names."""
