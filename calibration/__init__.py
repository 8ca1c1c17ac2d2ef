"""What is learnt about one set-up: where the board is, the lens and the colours; and how those are checked."""
