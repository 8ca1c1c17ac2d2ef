"""What is learnt about one set-up: where the frame is, the lens, the colours; how it is checked, saved and reused."""
