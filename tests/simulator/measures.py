"""Sizes, weights and forces. Nothing here was measured on a real toy. A pair is a range to draw from."""

NEWTON = 1e6  # In grams, millimetres and seconds.
NEWTON_MM = 1e6

# From public descriptions of the game.
BALL_RADII_MM = (14, 16)
CARDS_MM = ((60, 95), (60, 95), (58, 90), (63, 88))  # The first is unconfirmed, and the others are guesses.
SHOOTING_CARDS = 2  # A ball is shot from this many card lengths away.

# All the rest are guesses.
BALL_GRAMS_A_CC = (0.65, 0.85)
PART_GRAMS = 0.5
MAGNET_GRAMS = 1.3  # With the plunger that carries it.
LOPSIDED_MM = 0.18  # The spread of the body's centre of weight. The magnet moves it further.
PLUNGER_MM = 3.0
PLUNGER_NEWTONS = (0.4, 0.9)
FOOT_MM = 5.2  # Half the side of the square that an open toy stands on.
HINGE_NEWTON_MM = (0.5, 2.0)  # For each radian.
MAGNET_NEWTONS = (1.1, 3.0)  # Its pull, if it could touch the steel.
MAGNET_REACH_MM = 4.5  # At this gap, an eighth of that.
LATCH_SHARE = (0.09, 0.14)  # Of that pull, which trips the latch.
LATCH_S = (0.0, 0.03)
LATE_LATCH_S = (0.15, 0.55)
LATE_SHARE, JAMMED_SHARE = 0.1, 0.04

CARD_THICK_MM = 1.2
GATE_GRAMS = (9, 14)
ABILITY_GRAMS = 2
STEEL_INSET_MM = 3

# Sliding friction, and rolling friction in millimetres.
WOOD_FRICTION = (0.35, 0.1)
CLOTH_FRICTION = (0.6, 0.45)
CARD_FRICTION = (0.35, 0.15)
