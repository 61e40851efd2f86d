"""What people met with on each square metre."""

import numpy as np
import pandas as pd
from scipy.spatial import KDTree

from .._enums import Travel
from .._values import Array, Floats
from .storeys import RADIUS, Storeys

FIELDS = ("position", "velocity", "speed", "travel", "pressure", "dose")
LEVELS = list("ABCDEF")
# Fruin (1971): the square feet for each person below which a level gives way to the next.
SQUARE_FOOT = 0.09290304
WALKING = 1 / (np.array([35, 25, 15, 10, 5]) * SQUARE_FOOT)
STANDING = 1 / (np.array([13, 10, 7, 3, 2]) * SQUARE_FOOT)
QUEUE_PACE = 1 / 3  # of their own, below which someone in company who wants to go on is queueing
PLACE = ["storey", "x", "y"]
HOW = dict.fromkeys(["density", "pressure", "dose", "queue_ends"], "max")
HOW |= dict.fromkeys([*LEVELS, "queueing"], "sum") | {"queue_starts": "min"}
MOST_ROWS_HELD = 300_000


def densities(points: Floats, storeys: Array, ground: Storeys) -> tuple[Floats, Array]:
    """People to a square metre of the free ground round each person, and how many they are."""
    spaced = np.c_[points[:, :2], storeys * 2 * RADIUS]
    near = KDTree(spaced).query_ball_point(spaced, RADIUS, return_length=True)
    return near / ground.free_area(points, storeys), near


class Cells:
    def __init__(self, ground: Storeys) -> None:
        self._ground = ground
        self._tables: list[pd.DataFrame] = []
        self._rows = 0

    def add(self, people: dict[str, Array], time: float, seconds: float) -> None:
        points = people["position"]
        storeys = self._ground.at(points[:, 2])
        density, near = densities(points, storeys, self._ground)
        wants_on = np.isin(people["travel"], [Travel.MOVING, Travel.BLOCKED, Travel.WAITING])
        is_slow = np.hypot(*people["velocity"][:, :2].T) < QUEUE_PACE * people["speed"]
        is_queueing = wants_on & is_slow & (near > 2)
        walks = np.isin(people["travel"], [Travel.MOVING, Travel.BLOCKED])
        level = np.where(walks, np.digitize(density, WALKING), np.digitize(density, STANDING))
        x, y = np.floor(points[:, :2]).astype(np.int64).T
        columns = {"storey": storeys, "x": x, "y": y, "density": density}
        columns |= {name: people[name] for name in ("pressure", "dose")}
        columns |= {name: seconds * (level == number) for number, name in enumerate(LEVELS)}
        columns["queueing"] = seconds * is_queueing
        columns["queue_starts"] = columns["queue_ends"] = np.where(is_queueing, time, np.nan)
        self._tables.append(pd.DataFrame(columns))
        self._rows += len(points)
        if self._rows > MOST_ROWS_HELD:
            self._tables, self._rows = [self.table()], 0

    def table(self) -> pd.DataFrame:
        return pd.concat(self._tables).groupby(PLACE, as_index=False).agg(HOW)
