"""The pipeline's tunables. The weights of evidence stand beside the evidence that they weigh."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    """Names end in their unit. Levels are of 255, and shares and probabilities of 1."""

    # How often a frame is examined: while a ball may be rolling, while anything else goes on, and when idle.
    rolling_every_s: float = 0.024
    busy_every_s: float = 0.045
    idle_every_s: float = 0.09

    # Steadying. Landmarks have to be spread over more than one card, since one card may be sliding.
    least_landmark_area_mm2: float = 10_500
    least_camera_motion_mm: float = 0.3
    # The share of the table that has to change at once for the view to be in doubt, and for how long.
    upheaval_share: float = 0.5
    lost_after_s: float = 1.2

    # The motion gate. A sharp edge shimmers, so that share of its contrast is added to the faintest change.
    faintest_change_level: float = 11
    shimmer_share: float = 0.15
    # Anything larger than this that moves is taken for an arm, until the segmenter has seen it.
    arm_mm2: float = 7500
    # A place is looked at once it has been still for so long, or longer if it is joined to a moving arm.
    still_s: float = 0.09
    still_by_arm_s: float = 0.45
    # The time between looks; glances at a hand that may hold a card; and looks at the whole table.
    look_every_s: float = 0.15
    glance_every_s: float = 0.4
    survey_every_s: float = 8
    # What has lain still for so long is no hand.
    longest_still_hand_s: float = 20

    # Cards. The share of a card's cells that must agree on it, if a hand brought it and if not.
    card_share: float = 0.58
    unchanged_card_share: float = 0.82
    # The share of a card's patches that must match for it to be unturned. Toys may hide the rest.
    same_picture_share: float = 0.2
    # A card put down farther than this from its place has left the field.
    nearby_mm: float = 110
    # How long a card may be missing, with something unknown in its place, before it counts as taken.
    covered_s: float = 2
    # For how long after a card is taken one that is put down elsewhere may be the same, going on a won pile.
    carried_s: float = 8

    # Rolls.
    slowest_roll_mm_s: float = 110
    fastest_roll_mm_s: float = 3500
    longest_gap_s: float = 0.17  # For which a ball may go unseen and keep its course.
    past_cards_mm: float = 140  # A ball that is so far beyond every card has missed.
    touch_mm: float = 48  # A ball that passed so near a toy may have hit it.
    late_opening_s: float = 0.6
    longest_wait_s: float = 2.5  # For a hand to uncover the end of a roll.
