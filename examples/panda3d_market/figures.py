"""Jointed figures made of boxes, posed from the library's fields."""

import crowdsim
import numpy as np

from .feet import SIDES, Feet, ways_of
from .level import Points

FIELDS = "id", "role", "posture", "activity", "clip", "head_turn", "turn_rate"
UP = np.array([0, 0, 1.0])
LEG, ARM, TORSO, ANKLE = 0.86, 0.6, 0.55, 0.05  # m

# For the left hand and the right: m forwards, to the left and up from the shoulder.
HANDS = {
    "hands_up": [(0.1, 0.2, 0.45), (0.1, -0.2, 0.45)],
    "protest": [(0.25, 0.35, -0.15), (0.5, -0.1, 0.15)],
    "glare": [(0, 0, -0.42), (0, 0, -0.42)],
    "stumble": [(0.1, 0.5, 0), (0.1, -0.5, 0)],
    "scream": [(0.15, -0.1, 0.2), (0.15, 0.1, 0.2)],
    "shout": [(0, 0, -0.55), (0.2, 0, 0.5)],
    "point": [(0, 0, -0.55), (0.58, 0, 0.05)],
    "shove": [(0.58, -0.05, 0), (0.58, 0.05, 0)],
    "aim": [(0.5, -0.2, 0), (0.56, 0.18, 0.03)],
    "throw": [(0.3, 0, -0.3), (0.35, 0, 0.45)],
}
SHIRTS = np.array(
    [(70, 130, 180), (205, 92, 72), (230, 200, 110), (110, 160, 110), (225, 225, 220)]
)
SKINS = np.array([(240, 200, 170), (200, 150, 110), (130, 90, 60)])
TROUSERS, SHOES, HAIR, POLICE, PLAYER = (
    (60, 65, 85),
    (30, 25, 25),
    (60, 40, 25),
    (25, 35, 90),
    (255, 120, 0),
)

# A limb is its two ends, the way that its width runs, its width and depth, and its colour.
Limb = tuple[Points, Points, Points, float, float, Points | tuple[int, int, int]]


def unit(vectors: Points) -> Points:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-6))


def joint(start: Points, end: Points, length: float, bends_to: Points) -> Points:
    """The knee or elbow of a limb with two equal bones."""
    along = end - start
    slack = np.sqrt(np.maximum(length**2 - np.sum(along**2, -1, keepdims=True), 0)) / 2
    across = bends_to - unit(along) * np.sum(bends_to * unit(along), -1, keepdims=True)
    return np.asarray((start + end) / 2 + unit(across) * slack)


class Figures:
    def __init__(self, people: dict[str, Points]) -> None:
        self.feet = Feet(people)
        self.sitting, self.lying = np.zeros((2, len(people["id"]), 1))
        self.head_turn = np.zeros(len(people["id"]))
        self.gesture = np.zeros((len(people["id"]), 2, 3))
        number = people["id"].astype(np.uint32)
        self.shirts, self.skins = SHIRTS[number % len(SHIRTS)], SKINS[number % len(SKINS)]
        self.shirts[people["role"] == crowdsim.Role.OFFICER] = POLICE
        self.shirts[people["role"] == crowdsim.Role.EXTERNAL] = PLAYER

    def hips(self, people: dict[str, Points]) -> Points:
        """As high as both legs reach."""
        hips = people["drawn_position"].copy()
        spread = np.linalg.norm((self.feet.at - hips[:, None])[..., :2], axis=2)
        reach = self.feet.at[..., 2] + ANKLE + np.sqrt(np.maximum(LEG**2 - spread**2, 0.3))
        hips[:, 2] = reach.min(axis=1) - 0.01
        ground = people["drawn_position"][:, 2:]
        hips[:, 2:] += self.sitting * (ground + 0.53 - hips[:, 2:])
        hips[:, 2:] += self.lying * (ground + 0.12 - hips[:, 2:])
        return hips

    def hands(self, people: dict[str, Points], clips: list[str], ease: float) -> Points:
        """Arms swing against the legs, unless a clip has them."""
        swing = np.minimum(people["stride"] / 6, 0.3) * (people["gait"] != crowdsim.Gait.STILL)
        hands = np.zeros_like(self.gesture) - UP * 0.56
        hands[..., 0] = -(swing * np.cos(2 * np.pi * people["gait_phase"]))[:, None] * SIDES.T
        hands[people["gait"] == crowdsim.Gait.RUN] += (0.15, 0, 0.25)
        wanted = np.array([HANDS.get(*pair) for pair in zip(clips, hands, strict=True)])
        self.gesture += (wanted - hands - self.gesture) * ease
        return np.asarray(hands + self.gesture)

    def pose(
        self, people: dict[str, Points], clips: list[str], sits: Points, seconds: float
    ) -> list[Limb]:
        ease = min(10 * seconds, 1)
        self.feet.follow(people, seconds)
        self.sitting += (sits[:, None] - self.sitting) * ease / 2
        self.lying += (
            ((people["posture"] == crowdsim.Posture.FALLEN)[:, None] - self.lying) * ease / 2
        )
        ahead, left = ways_of(people["drawn_heading"])
        speed = np.linalg.norm(people["velocity"], axis=1, keepdims=True)
        lean = ahead * 0.06 * speed + left * 0.02 * speed * people["turn_rate"][:, None]
        spine = unit((UP + lean) * (1 - self.lying) - ahead * self.lying)
        hips = self.hips(people)
        neck = hips + spine * TORSO
        self.head_turn += (people["head_turn"] - self.head_turn) * ease
        face, cheek = ways_of(people["drawn_heading"] + self.head_turn)
        head = neck + spine * 0.04
        limbs: list[Limb] = [
            (hips - spine * 0.06, neck, left, 0.36, 0.2, self.shirts),
            (head, head + spine * 0.21, cheek, 0.17, 0.19, self.skins),
            (
                head + spine * 0.1 - face * 0.035,
                head + spine * 0.25 - face * 0.015,
                cheek,
                0.19,
                0.18,
                HAIR,
            ),
        ]
        hands = self.hands(people, clips, ease)
        for side, sign in enumerate((1, -1)):
            hip, shoulder = hips + left * sign * 0.09, neck + left * sign * 0.22 - spine * 0.05
            ankle = (
                self.feet.at[:, side] + UP * ANKLE + ahead * (0.4 * self.sitting + 0.8 * self.lying)
            )
            knee = joint(hip, ankle, LEG, ahead + UP * 0.3)
            hand = shoulder + np.einsum("ij,jik->ik", hands[:, side], [ahead, left, spine])
            elbow = joint(shoulder, hand, ARM, left * sign * 0.5 - ahead - UP * 0.5)
            limbs += [
                (hip, knee, left, 0.15, 0.16, TROUSERS),
                (knee, ankle, left, 0.11, 0.12, TROUSERS),
                (ankle - ahead * 0.07, ankle + ahead * 0.17, left, 0.1, 2 * ANKLE, SHOES),
                (shoulder, elbow, left, 0.09, 0.1, self.shirts),
                (elbow, hand, left, 0.07, 0.07, self.skins),
            ]
        return limbs
