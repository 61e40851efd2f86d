"""Drawing the level, the people and the gas."""

import itertools
from typing import Any

import numpy as np
from direct.showbase.ShowBase import ShowBase
from panda3d import core

from . import feet, figures, level
from .figures import UP, Limb, unit
from .game import Game
from .level import Points

SUN = unit(np.array([0.5, -0.35, 0.8]))
HELP = "arrows: walk    shift: run    space: shove    a: aim    g: gas    r: routes    esc: quit"
SAYINGS = {
    "step_aside": "Sorry!",
    "glare": "Tsk.",
    "protest": "Hey! Watch it!",
    "surrender": "Don't!",
    "flee": "Help!",
}
# A box's six faces, each with its corners anticlockwise from outside.
NORMALS = np.concatenate([np.eye(3), -np.eye(3)])
CORNERS = np.array(
    [
        [
            normal + u * np.roll(normal, 1) + v * np.roll(abs(normal), 2)
            for u, v in ((-1, -1), (1, -1), (1, 1), (-1, 1))
        ]
        for normal in NORMALS
    ]
)
VERTEX = np.dtype([("position", np.float32, 3), ("colour", np.uint8, 4)])


def vertices_of(limb: Limb) -> Any:
    start, end, across, width, depth, colour = limb
    along = unit(end - start)
    through = unit(np.cross(along, across))
    axes = np.stack([np.cross(through, along), through, along], 1)
    halves = np.stack([axes[:, 0] * width, axes[:, 1] * depth, end - start], 1) / 2
    vertices = np.empty((len(start), 6, 4), VERTEX)
    vertices["position"] = ((start + end)[:, None] / 2 + CORNERS.reshape(24, 3) @ halves).reshape(
        -1, 6, 4, 3
    )
    light = 0.72 + 0.28 * (NORMALS @ axes @ SUN)
    vertices["colour"][..., :3] = light[..., None, None] * np.reshape(colour, (-1, 1, 1, 3))
    vertices["colour"][..., 3] = 255
    return vertices.ravel()


def geometry_of(limbs: list[Limb]) -> Any:
    vertices = np.concatenate(list(map(vertices_of, limbs)))
    data = core.GeomVertexData("boxes", core.GeomVertexFormat.get_v3c4(), core.Geom.UH_stream)
    data.modify_array_handle(0).copy_data_from(vertices.view(np.uint8))
    triangles = core.GeomTriangles(core.Geom.UH_stream)
    triangles.set_index_type(core.Geom.NT_uint32)
    indices = np.arange(0, len(vertices), 4)[:, None] + [0, 1, 2, 0, 2, 3]
    triangles.modify_vertices().modify_handle().copy_data_from(
        indices.astype(np.uint32).view(np.uint8).ravel()
    )
    geometry = core.Geom(data)
    geometry.add_primitive(triangles)
    node = core.GeomNode("boxes")
    node.add_geom(geometry)
    return node


def block(box: Any, colour: tuple[int, int, int]) -> Limb:
    west, south, east, north, top = box
    ends = [np.array([[(west + east) / 2, (south + north) / 2, z]]) for z in (-0.1, top)]
    return ends[0], ends[1], np.array([[1.0, 0, 0]]), east - west, north - south, colour


def scenery(game: Game) -> list[Limb]:
    limbs = [block(box, (215, 185, 150)) for box in level.BUILDINGS]
    limbs += [block(box, (170, 60, 50)) for box in level.STALLS]
    limbs += [block(box, (190, 185, 175)) for box in level.PARAPETS + level.BALUSTRADES]
    for x, y in itertools.product(range(-20, 60, 2), range(-18, 18, 2)):
        shade = 165 + 14 * ((x + y) // 2 % 2)
        limbs.append(
            block((x, y, x + 2, y + 2, 2 * (x < level.TERRACE[2])), (shade, shade, shade - 8))
        )
    west, south, east, north, top = level.STAIR
    for step in range(1, level.STEPS + 1):
        edge = east - (step - 0.5) * (east - west) / level.STEPS
        limbs.append(block((west, south, edge, north, step * top / level.STEPS), (200, 195, 185)))
    for place in game.world.places:
        if place.kind == "bench":
            corners = np.array(place.position)[[0, 1, 0, 1, 2]]
            limbs.append(block(np.add(corners, (-0.3, -1, 0.15, 1, 0.45)), (120, 80, 45)))
    return limbs


class View:
    def __init__(self, game: Game, is_offscreen: bool) -> None:
        core.load_prc_file_data(
            "", "audio-library-name null\nwin-size 1200 675\nwindow-title Market"
        )
        core.load_prc_file_data("", f"{'load' if is_offscreen else 'aux'}-display p3tinydisplay")
        self.game, self.engine = (
            game,
            ShowBase(windowType="offscreen" if is_offscreen else "onscreen"),
        )
        self.engine.disable_mouse()
        self.engine.set_background_color(0.7, 0.8, 0.92)
        self.engine.camLens.set_near_far(0.3, 200)
        self.engine.camLens.set_fov(65)
        self.engine.render.attach_new_node(geometry_of(scenery(game)))
        self.moving = self.engine.render.attach_new_node("moving")
        self.puff = self.engine.loader.load_model("models/smiley")
        self.write(self.engine.a2dBottomCenter, HELP, (0, 0, 0.05), 0.05)
        self.figures = figures.Figures(self.people())
        self.shows_routes = False

    def people(self) -> dict[str, Points]:
        people = self.game.world.query(*feet.FIELDS, *figures.FIELDS)
        people["drawn_heading"][people["id"] == self.game.player] = self.game.heading
        return people

    def write(self, parent: Any, words: str, where: Any, size: float) -> Any:
        text = core.TextNode("words")
        text.text, text.align, text.shadow = words, core.TextNode.A_center, (0.05, 0.05)
        label = parent.attach_new_node(text)
        label.set_pos_hpr_scale(tuple(where), (0, 0, 0), size)
        return label

    def draw_people(self, people: dict[str, Points], seconds: float) -> None:
        game, names = self.game, self.game.world.names
        clips = np.array(names("clip"))[people["clip"].astype(int)].tolist()
        clips[people["id"].tolist().index(game.player)] = game.act
        sits = people["activity"] == names("activity").index("sitting")
        limbs = self.figures.pose(people, clips, sits, seconds)
        for canister in game.canisters:
            at = canister.position[None]
            limbs.append((at, at + UP * 0.2, game.way[None], 0.1, 0.1, (40, 90, 40)))
        self.moving.attach_new_node(geometry_of(limbs))
        for agent, (reply, _) in game.replies.items():
            above = people["drawn_position"][people["id"] == agent][0] + UP * 1.95
            self.write(self.moving, SAYINGS[reply], above, 0.22).set_billboard_point_eye()

    def draw_gas(self) -> None:
        for weapon in self.game.world.nlws:
            radius = weapon.settings["radius"]
            for turn in np.arange(7) * 2.4 + 0.1 * self.game.world.time:
                puff = self.puff.copy_to(self.moving)
                puff.set_pos(
                    *(weapon.position + 0.45 * radius * np.array([np.cos(turn), np.sin(turn), 0]))
                )
                puff.set_scale(0.55 * radius, 0.55 * radius, 0.4 * radius)
                puff.set_texture_off(1)
                puff.set_color((1, 1, 0.95, 0.16), 1)
                puff.set_transparency(True)
                puff.set_depth_write(False)

    def draw_routes(self) -> None:
        lines, pen = self.game.world.debug_lines("route"), core.LineSegs()
        pen.set_color(0.9, 0.1, 0.6)
        for start, end in zip(lines["from"] + UP * 0.1, lines["to"] + UP * 0.1, strict=True):
            pen.move_to(*start)
            pen.draw_to(*end)
        self.moving.attach_new_node(pen.create())

    def draw(self, seconds: float) -> None:
        self.moving.node().remove_all_children()
        people = self.people()
        self.draw_people(people, seconds)
        self.draw_gas()
        if self.shows_routes:
            self.draw_routes()
        head = people["drawn_position"][people["id"] == self.game.player][0] + UP * 1.6
        way = self.game.way
        behind = head - 3.6 * way + 1.2 * np.cross(way, UP) + 1.1 * UP
        ray = self.game.level.physics.ray_test_closest(tuple(head), tuple(behind))
        self.engine.camera.set_pos(
            *(head + (behind - head) * 0.9 * (ray.hit_fraction if ray.has_hit() else 1))
        )
        self.engine.camera.look_at(*(head + 3 * way - 0.7 * UP))

    def save(self, path: str) -> None:
        self.engine.graphicsEngine.render_frame()
        if not self.engine.win.save_screenshot(core.Filename.from_os_specific(path)):
            raise SystemExit(f"cannot write {path}")
