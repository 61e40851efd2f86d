"""Feet that stay where they are put down. The library's gait says when each is lifted."""

import crowdsim
import numpy as np

from .level import Points, tread_height

FIELDS = "drawn_position", "drawn_heading", "velocity", "gait", "gait_phase", "stride"
SIDES = np.array([1, -1])[:, None]  # left and right
HALF_STANCE, LONGEST_STEP, LIFT = 0.1, 0.62, 0.12  # m
SHUFFLE_SPEED, SHUFFLE_FROM = 2.0, 0.16  # m/s and m, for someone who turns or is jostled


def ways_of(headings: Points) -> tuple[Points, Points]:
    """Forwards and to the left."""
    cos, sin, zero = np.cos(headings), np.sin(headings), np.zeros_like(headings)
    return np.stack([cos, sin, zero], -1), np.stack([-sin, cos, zero], -1)


class Feet:
    """Arrays have a row for each person, who never come or go here, and then one for each foot."""

    def __init__(self, people: dict[str, Points]) -> None:
        self.at = self.at_rest(people)
        self.swung = np.zeros(self.at.shape[:2])  # share of the swing; 0 on the ground
        self.is_shuffling = np.zeros(self.at.shape[:2], bool)

    @staticmethod
    def at_rest(people: dict[str, Points]) -> Points:
        _, left = ways_of(people["drawn_heading"])
        feet: Points = people["drawn_position"][:, None] + left[:, None] * SIDES * HALF_STANCE
        return feet

    @property
    def are_down(self) -> Points:
        return np.asarray((self.swung == 0) & ~self.is_shuffling)

    def stride(self, people: dict[str, Points], rest: Points, is_going: Points) -> None:
        stance = np.where(people["gait"] == crowdsim.Gait.RUN, 0.35, 0.56)[:, None]
        phase = (people["gait_phase"][:, None] + [0, 0.5]) % 1
        swung = np.clip((phase - stance) / (1 - stance), 0, 1) * is_going
        speed = np.linalg.norm(people["velocity"], axis=1, keepdims=True)
        way = np.pad(people["velocity"] / np.maximum(speed, 1e-6), ((0, 0), (0, 1)))
        to_go = people["stride"][:, None] * (1 - phase + stance / 2)
        landing = rest + way[:, None] * to_go[..., None]
        share = np.clip((swung - self.swung) / (1 - self.swung), 0, 1)
        self.at += (landing - self.at) * share[..., None]
        self.swung = swung

    def shuffle(self, rest: Points, is_going: Points, seconds: float) -> None:
        """A foot that the body has left behind steps after it."""
        away = (rest - self.at) * (1, 1, 0)
        distance = np.linalg.norm(away, axis=2)
        is_next = (distance > distance[:, ::-1]) & ~self.is_shuffling[:, ::-1] & (is_going == 0)
        self.is_shuffling |= (is_next & (distance > SHUFFLE_FROM)) | (distance > LONGEST_STEP)
        self.is_shuffling &= (distance > np.where(is_going, 0.3, 0.02)) & (self.swung == 0)
        pace = SHUFFLE_SPEED * (1 + 2 * is_going + 3 * (distance > LONGEST_STEP))
        share = np.minimum(pace * seconds / np.maximum(distance, 1e-6), 1) * self.is_shuffling
        self.at += away * share[..., None]

    def follow(self, people: dict[str, Points], seconds: float) -> None:
        rest, is_going = self.at_rest(people), (people["gait"] != crowdsim.Gait.STILL)[:, None]
        self.stride(people, rest, is_going)
        self.shuffle(rest, is_going, seconds)
        lift = LIFT * np.maximum(np.sin(np.pi * self.swung), 0.4 * self.is_shuffling)
        self.at[..., 2] = tread_height(self.at) + lift
