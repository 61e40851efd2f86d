"""Panda3D hosts a demonstration. The library knows no wall: Bullet answers for all of them.

pip install . panda3d networkx && python examples/panda3d_market.py picture.png
"""

import argparse
import itertools
from typing import Any

import crowdsim
import networkx as nx
import numpy as np
from direct.showbase.ShowBase import ShowBase
from numpy.typing import NDArray
from panda3d import bullet, core

Points = NDArray[np.float64]

# West, south, east, north and height, in metres.
BOXES = [
    (-24, -24, -12, 24, 9),
    (-12, 22, 16, 34, 7),
    (26, 22, 60, 34, 6),
    (44, -22, 60, -4, 4),
    (44, 4, 60, 22, 5),
    (19, -4, 22, 4, 2.5),
    (30, -14, 36, -12, 1),
    (30, 12, 36, 14, 1),
]
EYE_HEIGHT, KNEE_HEIGHT, CORNER_CLEARANCE = 1.6, 0.5, 0.8
COLOURS = {
    crowdsim.Emotion.CALM: (0.95, 0.8, 0.1, 1),
    crowdsim.Emotion.ANGRY: (0.9, 0.15, 0.1, 1),
    crowdsim.Emotion.FEAR: (0.15, 0.4, 0.95, 1),
    crowdsim.Emotion.PANIC: (0.6, 0.2, 0.8, 1),
    crowdsim.Emotion.NONE: (0.1, 0.1, 0.15, 1),
}


def corners_of(box: tuple[float, ...], margin: float) -> list[tuple[float, float]]:
    """Clockwise, so that the ground outside is on the left of each edge."""
    west, south, east, north = np.add(box[:4], (-margin, -margin, margin, margin))
    return [(west, south), (west, north), (east, north), (east, south)]


class Level:
    """The engine's collision world, and the four callbacks that ask it."""

    def __init__(self, boxes: list[Any]) -> None:
        self.physics = bullet.BulletWorld()
        for box in boxes:
            west, south, east, north, height = box
            body = bullet.BulletRigidBodyNode("box")
            body.add_shape(bullet.BulletBoxShape(core.Vec3(east - west, north - south, height) / 2))
            core.NodePath(body).set_pos((west + east) / 2, (south + north) / 2, height / 2)
            body.set_python_tag("corners", corners_of(box, 0))
            self.physics.attach(body)
        self.corners = [corner for box in boxes for corner in corners_of(box, CORNER_CLEARANCE)]
        self.ways = nx.Graph()
        self.link(self.ways, itertools.combinations(self.corners, 2))

    def is_walkable(self, start: Any, end: Any) -> bool:
        ends = (core.TransformState.make_pos((*point, KNEE_HEIGHT)) for point in (start, end))
        return not self.physics.sweep_test_closest(bullet.BulletSphereShape(0.15), *ends).has_hit()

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
        return [self.find_path(tuple(start), tuple(end)) for start, end in ends]

    def walls_near(self, position: Points, reach: float) -> list[Any]:
        probe = bullet.BulletGhostNode("probe")
        probe.add_shape(bullet.BulletSphereShape(reach + KNEE_HEIGHT))
        core.NodePath(probe).set_pos(position[0], position[1], KNEE_HEIGHT)
        touched = {each.node1 for each in self.physics.contact_test(probe).contacts}
        # No more than two boxes are ever this near, so all their edges fit in one answer.
        rings = sorted(body.get_python_tag("corners") for body in touched)
        return [edge for ring in rings for edge in itertools.pairwise([*ring, ring[0]])]

    def find_walls(self, near: crowdsim.WallQueries) -> list[Any]:
        return list(map(self.walls_near, near.position, near.range))


def start_demonstration(level: Level) -> crowdsim.World:
    overrides: dict[str, Any] = {"walkable": None, "obstacles": [], "crowds.public.count": 60}
    world = crowdsim.World.load("market-tear-gas", overrides=overrides)
    world.set_host(
        visibility=level.are_clear,
        hit_test=level.are_clear,
        find_path=level.find_paths,
        find_walls=level.find_walls,
    )
    return world


class View:
    def __init__(self) -> None:
        core.load_prc_file_data(
            "", "load-display p3tinydisplay\naudio-library-name null\nwin-size 1200 675"
        )
        self.engine = ShowBase(windowType="offscreen")
        self.engine.set_background_color(0.75, 0.82, 0.9)
        self.engine.camera.set_pos(18, -62, 42)
        self.engine.camera.look_at(18, 0, 0)
        self.engine.camLens.set_fov(52)
        sun, sky = core.DirectionalLight("sun"), core.AmbientLight("sky")
        sun.direction, sun.color, sky.color = (-1, 2, -3), (0.6, 0.6, 0.6, 1), (0.5, 0.5, 0.5, 1)
        for light in (sun, sky):
            self.engine.render.set_light(self.engine.render.attach_new_node(light))

    def add(self, model: str, centre: Any, size: Any, colour: Any) -> Any:
        shape = self.engine.loader.load_model(model)
        low, high = shape.get_tight_bounds()
        shape.set_pos(-(low + high) / 2)
        holder = self.engine.render.attach_new_node(model)
        shape.reparent_to(holder)
        holder.set_pos(*centre)
        holder.set_scale(*(np.array(size) / np.array(high - low)))
        holder.set_texture_off(1)
        holder.set_color(colour, 1)
        holder.set_material_off(1)
        return holder

    def draw(self, world: crowdsim.World, path: str) -> None:
        self.add("models/box", (18, 0, -0.5), (240, 200, 1), (0.72, 0.7, 0.66, 1))
        for west, south, east, north, height in BOXES:
            centre = ((west + east) / 2, (south + north) / 2, height / 2)
            self.add(
                "models/box", centre, (east - west, north - south, height), (0.85, 0.7, 0.55, 1)
            )
        people = world.query("position", "emotion")
        for (x, y, _), emotion in zip(people["position"], people["emotion"], strict=True):
            self.add("models/smiley", (x, y, 0.9), (0.6, 0.6, 1.8), COLOURS[emotion])
        for weapon in world.nlws:
            width = 2 * weapon.settings["radius"]
            cloud = self.add("models/smiley", weapon.position, (width, width, 4), (1, 1, 1, 0.35))
            cloud.set_transparency(True)
            cloud.set_light_off()
        self.engine.graphicsEngine.render_frame()
        if not self.engine.win.save_screenshot(core.Filename.from_os_specific(path)):
            raise SystemExit(f"cannot write {path}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("picture", help="the PNG file to write")
    parser.add_argument("--until", type=float, default=35, help="simulated seconds")
    arguments = parser.parse_args()
    with start_demonstration(Level(BOXES)) as world:
        world.run(until=arguments.until)
        View().draw(world, arguments.picture)


if __name__ == "__main__":
    main()
