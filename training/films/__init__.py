"""The films that the film net learns from: what happens in them, what the camera does to them, and their storage."""
