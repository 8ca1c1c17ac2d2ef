"""The judge's tuned numbers. docs/programmers/judging.md says how to try others on stored traces."""

# Priors: how surprising each event is, in nats.
PLY = 2.0  # one of seven columns
OUT_OF_TURN = 5.0  # on top of that
LOSS = 6.0  # a disc taken out; a knock, to which each column or disc that it moves adds a ply's
JAM = 5.5
EMPTYING = 4.0
TURNING = 5.0
FOUND_DISC = 0.7  # each disc that is there from the start
LEFT_OVER = 1.5  # each disc that an emptying leaves
STATED = 18.0  # a person or the record was wrong about a cell
TAKE_BACK = 2.0  # to give up an event that has been given out
CALL_AGAIN = 0.5  # each later one that stands, since the players have gone on without a protest

# Evidence, besides what is fitted.
# By the log odds of a disc in a cell that has changed: how much of that surprise the film net has counted already.
# If it is sure that a disc has come or gone, it is so whether or not that was fair, or was seen on its way.
# But it does not know the set's colours, so a disc of another colour is as surprising as ever.
PAID_AT = (-4.5, -2.5, -1.5, 1.5, 2.5, 4.5)
PAID = (-5.5, -1.5, -1.5, 1.5, 1.5, 5.5)
MOST_FOR_A_CELL = 10.5  # past this, the film net is no more often right
MOST_AT_FIRST_SIGHT = 7.0  # for a disc that nobody has seen come, since it may be what is behind the hole
STRANGE_AT_FIRST_SIGHT = 3.0  # against one, if it is of neither colour
# The most that a cell's past can count against its present. A disc can go, but it can't change colour.
MOST_PROOF, MOST_PROOF_OF_COLOUR = 9.0, 3.0
COLOUR_TRUST, MOST_FOR_A_COLOUR = 0.7, 9.5
MOST_FOR_A_FALL = 11.0
MOST_FOR_NO_FALL = 3.0
NO_CHANGE = 6.0  # against a disc's coming, if its cell never seemed to change
FAINT_FALL = 1.5  # added to the log odds of a moving disc, which the net has learnt to be rare
FALL_S = 1.0  # from the rim to rest, with a bounce
LOOK_BACK_S = 2.0  # the film net may believe in a faint disc only this long after its fall
LAG_S = 0.7  # and may take this long to see that a cell has changed while it was hidden
PASSING_S = 0.1  # how long a falling disc shows in one hole
UNSEEN_S = 1.0  # a cell that is hidden for longer may have changed

# Doubt, as the log odds of a disc.
MURKY = -4.0  # if an empty hole's have been higher since the last event, a disc may lie there unseen
LOOKALIKE = -2.0  # and past these that is likelier than a foul. Any lower, and real fouls are excused, and win.
FAINT = 3.0  # a real disc's have at some time been higher
UNSEEN_DROP_S = 5.0  # an emptying that is out of sight for longer may have followed a last drop

# A poor view.
RISK_OVER_S = 15.0  # a hole's chance of being misread is averaged over this long
RECOVERED = 0.7  # a view that was poor is so until its risk has fallen to this share of the limit

# The search.
SEARCH_EVERY_S = 0.7  # while readings only waver
WORTH_EXPLAINING = 6.0  # a board that fits worse than the best by more nats gets no history

# Giving out. An event must lead by the margin, doubled for a win or a foul, which shrinks to nothing in this time.
MARGIN, MARGIN_LASTS_S = 2.0, 4.0
# It must also have led for long enough, since what it is may show only in what follows.
SEEN_FALL = 2.0  # with more nats than this a disc was seen to fall, and is called at once
SEEN_PLY_S = 0.12
SETTLE_S = 0.5  # a first sight, an emptying, a pop, a second thought
DOUBT_S = 1.0  # a foul, or a disc that nobody saw fall
STRAY_S = 1.7  # discs bounce, and players rest one on the board while they think
LOSS_S = 2.5  # an emptying begins like this, and each disc that goes starts the wait again
HIDDEN_PATIENCE = 25  # times as long while a cell that bears on the event is hidden
