"""Tests of what a call sets off: clips, lights, the voice and the webhook."""
