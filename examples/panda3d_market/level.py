"""The level. The library knows nothing of it: Bullet answers for every wall and floor."""

import itertools
from typing import Any

import crowdsim
import networkx as nx
import numpy as np
from numpy.typing import NDArray
from panda3d import bullet, core

Points = NDArray[np.float64]

# West, south, east, north and height, in metres.
BUILDINGS = [
    (-30, -18, -20, 18, 9),
    (-30, 18, 38, 26, 7),
    (-30, -26, 38, -18, 6),
    (30, -18, 38, -4, 5),
    (30, 4, 38, 18, 5),
    (12, -2, 15, 2, 2.5),
]
STALLS = [(2, 9, 6, 10.5, 1), (2, -10.5, 6, -9, 1)]
PARAPETS = [(-10.4, -18, -9.9, -3.4, 3), (-10.4, 3.4, -9.9, 18, 3)]
BALUSTRADES = [(-10.4, -3.4, -5, -3, 3), (-10.4, 3, -5, 3.4, 3)]
BOXES = [*BUILDINGS, *STALLS, *PARAPETS, *BALUSTRADES]
TERRACE = (-20, -18, -10, 18, 2)
STAIR, STEPS = (-10, -3, -5, 3, 2), 12  # it rises to the west

EYE_HEIGHT, KNEE_HEIGHT, CORNER_CLEARANCE = 1.6, 0.5, 0.8
WALLS, FLOORS = core.BitMask32.bit(0), core.BitMask32.bit(1)
WALLS_IN_AN_ANSWER = 8


def tread_height(points: Points) -> Points:
    """Where a foot comes down. Bodies glide up a ramp through the steps, as in most games."""
    west, south, east, north, top = STAIR
    steps = np.round(np.clip((east - points[..., 0]) / (east - west), 0, 1) * STEPS)
    is_on_stair = (points[..., 1] > south) & (points[..., 1] < north)
    return np.where(is_on_stair, steps * top / STEPS, top * (points[..., 0] < west))


def corners_of(box: tuple[float, ...], margin: float) -> list[tuple[float, float]]:
    """Clockwise, so that the ground outside is on the left of each edge."""
    west, south, east, north = np.add(box[:4], (-margin, -margin, margin, margin))
    return [(west, south), (west, north), (east, north), (east, south)]


class Level:
    """The engine's collision world, and the five callbacks that ask it."""

    def __init__(self, boxes: list[Any]) -> None:
        self.physics = bullet.BulletWorld()
        for box in boxes:
            self.add_solid(box, WALLS).set_python_tag("corners", corners_of(box, 0))
        self.add_solid(TERRACE, FLOORS)
        self.add_solid(STAIR, FLOORS, is_ramp=True)
        self.corners = [corner for box in boxes for corner in corners_of(box, CORNER_CLEARANCE)]
        self.ways = nx.Graph()
        self.link(self.ways, itertools.combinations(self.corners, 2))

    def add_solid(self, box: Any, kind: Any, is_ramp: bool = False) -> Any:
        hull = bullet.BulletConvexHullShape()
        hull.margin = 0.001
        for x, y in corners_of(box, 0):
            hull.add_point((x, y, -1))
            hull.add_point((x, y, 0 if is_ramp and x == box[2] else box[4]))
        body = bullet.BulletRigidBodyNode("solid")
        body.add_shape(hull)
        body.set_into_collide_mask(kind)
        self.physics.attach(body)
        return body

    def is_walkable(self, start: Any, end: Any) -> bool:
        ends = (core.TransformState.make_pos((*point, KNEE_HEIGHT)) for point in (start, end))
        body = bullet.BulletSphereShape(0.15)
        return not self.physics.sweep_test_closest(body, *ends, WALLS).has_hit()

    def ground_at(self, x: float, y: float) -> float:
        ray = self.physics.ray_test_closest((x, y, 10), (x, y, 0), FLOORS)
        return float(ray.hit_pos.z) if ray.has_hit() else 0

    def find_ground(self, points: crowdsim.GroundQueries) -> list[float]:
        return [self.ground_at(x, y) for x, y, _ in points.position.tolist()]

    def link(self, graph: Any, pairs: Any) -> None:
        for start, end in pairs:
            if self.is_walkable(start, end):
                graph.add_edge(start, end, weight=np.hypot(*np.subtract(end, start)))

    def are_clear(self, lines: crowdsim.LineQueries) -> list[bool]:
        eyes = np.array([0, 0, EYE_HEIGHT])
        return [
            not self.physics.ray_test_closest(tuple(start), tuple(end)).has_hit()
            for start, end in zip(lines.start + eyes, lines.end + eyes, strict=True)
        ]

    def find_path(self, start: Any, end: Any) -> Any:
        if self.is_walkable(start, end):
            return [end]
        graph = self.ways.copy()
        self.link(graph, itertools.product((start, end), self.corners))
        try:
            return nx.shortest_path(graph, start, end, weight="weight")[1:]
        except nx.NetworkXException:
            return None

    def find_paths(self, paths: crowdsim.PathQueries) -> list[Any]:
        ends = zip(paths.start[:, :2].tolist(), paths.end[:, :2].tolist(), strict=True)
        found = (self.find_path(tuple(start), tuple(end)) for start, end in ends)
        return [path and [(x, y, self.ground_at(x, y)) for x, y in path] for path in found]

    def walls_near(self, position: Points, reach: float) -> list[Any]:
        probe = bullet.BulletGhostNode("probe")
        probe.add_shape(bullet.BulletSphereShape(reach + KNEE_HEIGHT))
        core.NodePath(probe).set_pos(position[0], position[1], KNEE_HEIGHT)
        touched = {each.node1 for each in self.physics.contact_test(probe).contacts}
        rings = sorted(filter(None, (body.get_python_tag("corners") for body in touched)))
        edges = [edge for ring in rings for edge in itertools.pairwise([*ring, ring[0]])]
        x, y = position[:2]
        # Only one or two sides of a box face anyone, so those of four boxes fit in an answer.
        facing = [
            (a, b) for a, b in edges if (b[0] - a[0]) * (y - a[1]) > (b[1] - a[1]) * (x - a[0])
        ]
        return facing[:WALLS_IN_AN_ANSWER]

    def find_walls(self, near: crowdsim.WallQueries) -> list[Any]:
        return list(map(self.walls_near, near.position, near.range))

    def answer_for(self, world: crowdsim.World) -> None:
        world.set_host(
            visibility=self.are_clear,
            hit_test=self.are_clear,
            find_path=self.find_paths,
            find_walls=self.find_walls,
            find_ground=self.find_ground,
        )
