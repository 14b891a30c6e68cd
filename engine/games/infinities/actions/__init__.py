"""What a die, a card or a reaction lets a player do."""
