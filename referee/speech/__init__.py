"""What is worth saying aloud, and the voice that says it."""
