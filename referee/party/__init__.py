"""What the host asks, and a list of players that runs the afternoon: winner stays on, or a knockout."""
