"""Finds the board in a picture: its holes, and the lattice through them."""
