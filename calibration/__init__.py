"""What is learnt about one set-up: where the board is, the lens, the colours; how it is checked, saved and reused."""
