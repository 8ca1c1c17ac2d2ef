"""The numbers that suit the shipped nets. `python -m training.fit` writes this file."""

TRUST = 0.65  # the film net's log odds of a disc, times this, come true as often as they say
RISKY = 0.021  # the chance of being misread past which a hole can't be relied on
POOR = 0.011  # that of the worst holes, past which the status warns of the view
