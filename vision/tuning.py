"""The tuned numbers for reading cells and following them through a film."""

# Colours. As trained, two embeddings are of one colour with these log odds, less their squared distance.
SAME_COLOUR_LOG_ODDS = 6.0
STRANGER = 14.0  # past this squared distance from both colours, a thing is no disc of this set
TEACHING_CHANCE = 0.8  # only a disc this sure teaches a colour
COLOUR_ERROR = 30  # in RGB: how far the board net's colours are off
OTHER_COLOUR = 70  # in RGB: further apart than this, two discs are not of one colour

# When a cell is read again.
NEWS = 3.0  # at once, when its log odds of a change have moved by this much
PLAIN = 6.0  # log odds past this are all the same news
STILL = -4.0  # the log odds of a moving disc in any hole, before it is looked at; lower ones say no more
SIGNATURE_MOVED = 0.025  # the change net is run when any signature has changed by this much
SIGNATURE_CHANGED = 0.06  # noise gives about 0.02, and a black disc before a dark hedge 0.15
SECOND_LOOK_S = 0.3  # when it has changed but reads as before, after this long
STALE_S = 2.0  # when only its light or its backdrop has changed, after this long
RESTLESS_S = 4.0  # nobody holds a disc before a hole for longer, so the cell's own reading then decides

# When a cell's present look becomes its reference.
SETTLED_S = 1.2  # after a change has held this long; what goes again sooner leaves no mark
SETTLED_IN_DAMAGE_S = 10.0  # after lost packets, a falling disc may hang in a hole until a whole key frame comes
REFERENCE_AGE_S = 15.0  # with no change, so that it keeps up with the light

# While nothing has moved for the first of these, pictures are looked at only this often. An arm comes first.
CALM_AFTER_S, CALM_LOOK_EVERY_S = 2.0, 0.19
