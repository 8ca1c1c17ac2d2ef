"""The tuned numbers for reading cells and following them through a film."""

# Colours. As trained, two embeddings are of one colour with these log odds, less their squared distance.
SAME_COLOUR_LOG_ODDS = 6.0
STRANGER = 14.0  # past this squared distance from both colours, a thing is no disc of this set
TEACHING_CHANCE = 0.8  # only a disc this sure teaches a colour
COLOUR_ERROR = 30  # in RGB: how far the board net's colours are off
OTHER_COLOUR = 70  # in RGB: further apart than this, two discs are not of one colour

# When the nets are run. A signature's change is in log units: noise is about 0.02, a black disc on a dark hedge 0.15.
SIGNATURE_MOVED = 0.025  # the film net, when any cell has changed by this much
SIGNATURE_CHANGED = 0.06  # the still nets, on a cell that has changed by this much and come to rest
STALE_S = 1.5  # or that has not come to rest for this long
READ_EVERY_S, READS_IN_A_BURST = 0.7, 3  # but on average no more often than this
# While nothing has moved for the first of these, pictures are looked at only this often. An arm comes first.
CALM_AFTER_S, CALM_LOOK_EVERY_S = 2.0, 0.19

# The film net overrules the still nets more than real pictures bear out, so this share of a fresh reading is added.
STILL_SHARE = 0.35

# When a cell's reading is passed on.
NEWS, NEWS_SHARE = 0.5, 0.25  # when its log odds have moved by this much, and by this share of themselves
PLAIN = 16.0  # log odds past this are all the same news
COLOUR_NEWS = 0.5  # when its disc's embedding has moved by this squared distance
