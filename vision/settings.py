"""The pipeline's tunables. The weights of evidence stand beside the evidence that they weigh."""

from dataclasses import dataclass, field, fields


def _tunable(usual: float, least: float, most: float) -> float:
    return field(default=usual, metadata={"bounds": (least, most)})


@dataclass(frozen=True)
class Settings:
    """Names end in their unit. Levels are of 255, and shares and probabilities of 1."""

    # How often a frame is examined: while a ball may be rolling, while anything else goes on, and when idle.
    rolling_every_s: float = _tunable(0.024, 0, 0.07)
    busy_every_s: float = _tunable(0.045, 0, 0.2)
    idle_every_s: float = _tunable(0.09, 0, 0.3)

    # Steadying. Landmarks have to be spread over more than one card, since one card may be sliding.
    least_landmark_area_mm2: float = _tunable(10_500, 0, 50_000)
    least_camera_motion_mm: float = _tunable(0.3, 0.05, 2)
    # The share of the table that has to change at once for the view to be in doubt, and for how long.
    upheaval_share: float = _tunable(0.5, 0.2, 0.9)
    lost_after_s: float = _tunable(1.2, 0.3, 10)

    # The motion gate. A sharp edge shimmers, so that share of its contrast is added to the faintest change.
    faintest_change_level: float = _tunable(11, 3, 40)
    shimmer_share: float = _tunable(0.15, 0, 1)
    # Anything larger than this that moves is taken for an arm, until the segmenter has seen it.
    arm_mm2: float = _tunable(7500, 3000, 30_000)
    # A place is looked at once it has been still for so long, or longer if it is joined to a moving arm.
    still_s: float = _tunable(0.09, 0.03, 1)
    still_by_arm_s: float = _tunable(0.45, 0.1, 3)
    # The time between looks; glances at a hand that may hold a card; and looks at the whole table.
    look_every_s: float = _tunable(0.15, 0, 1)
    glance_every_s: float = _tunable(0.4, 0.1, 2)
    survey_every_s: float = _tunable(8, 1, 60)
    # What has lain still for so long is no hand.
    longest_still_hand_s: float = _tunable(20, 3, 120)

    # Cards. The share of a card's cells that must agree on it, if a hand brought it and if not.
    card_share: float = _tunable(0.58, 0.2, 0.9)
    unchanged_card_share: float = _tunable(0.82, 0.3, 1)
    # The share of a card's patches that must match for it to be unturned. Toys may hide the rest.
    same_picture_share: float = _tunable(0.2, 0.05, 0.8)
    # A card put down farther than this from its place has left the field.
    nearby_mm: float = _tunable(110, 30, 300)
    # How long a card may be missing, with something unknown in its place, before it counts as taken.
    covered_s: float = _tunable(2, 0.2, 20)
    # For how long after a card is taken one that is put down elsewhere may be the same, going on a won pile.
    carried_s: float = _tunable(8, 1, 30)

    # Rolls.
    slowest_roll_mm_s: float = _tunable(110, 20, 400)
    fastest_roll_mm_s: float = _tunable(3500, 1000, 8000)
    longest_gap_s: float = _tunable(0.17, 0.05, 0.5)  # For which a ball may go unseen and keep its course.
    past_cards_mm: float = _tunable(140, 30, 1000)  # A ball that is so far beyond every card has missed.
    touch_mm: float = _tunable(48, 30, 80)  # A ball that passed so near a toy may have hit it.
    late_opening_s: float = _tunable(0.6, 0, 2)
    longest_wait_s: float = _tunable(2.5, 0.5, 10)  # For a hand to uncover the end of a roll.

    def __post_init__(self) -> None:
        for each in fields(self):
            least, most = each.metadata["bounds"]
            if not least <= getattr(self, each.name) <= most:
                raise ValueError(f"{each.name} must be from {least} to {most}")
