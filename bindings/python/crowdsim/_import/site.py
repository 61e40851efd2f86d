"""What any map or plan is read into, and the files of the scenario that it becomes."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import shapely

from .._errors import FormatError

Shape = Any  # Shapely's, in metres

GRID = 0.001  # m to which corners are rounded
WIDEST = 16_000  # m; a world reaches half of that from its origin
MOST_CORNERS = 200_000  # as many walls as a world holds
THICKNESS = 0.1  # m of a wall that is drawn as a line
# What a shape can be, and how the scenario says so. The last two are for the user's crowds.
OBSTACLES: dict[str, dict[str, Any]] = {
    "walls": {},
    "low": {"low": True},
    "steps": {"ground": "stair"},
}
KINDS = "walkable", *OBSTACLES, "exits", "starts"


def polygons_in(shape: Shape) -> list[Shape]:
    parts = shapely.get_parts(shapely.get_parts(shape))
    return [each for each in parts if each.geom_type == "Polygon" and not each.is_empty]


def merged(shapes: Iterable[Shape]) -> Shape:
    sound = [part for each in shapes for part in polygons_in(shapely.make_valid(each))]
    return shapely.MultiPolygon(polygons_in(shapely.union_all(sound, grid_size=GRID)))


def thickened(line: Shape, width: float = THICKNESS) -> Shape:
    return line.buffer(width / 2, cap_style="square", join_style="mitre", mitre_limit=2)


def check_span(bounds: Iterable[float], advice: str) -> None:
    west, south, east, north = bounds
    span = max(east - west, north - south)
    if not span <= WIDEST:
        raise FormatError(f"it is {span / 1000:.3g} km across, and a world is at most 16; {advice}")


@dataclass
class Site:
    shapes: dict[str, list[Shape]] = field(default_factory=lambda: defaultdict(list))
    roads: list[tuple[Shape, float]] = field(default_factory=list)  # with their widths
    keys: dict[str, Any] = field(default_factory=dict)  # further ones for the scenario
    taken: Counter[str] = field(default_factory=Counter)
    left_out: Counter[str] = field(default_factory=Counter)
    is_outdoors: bool = False  # so what cannot be reached is a courtyard, and no mistake

    def take(self, kind: str, shape: Shape, what: str) -> None:
        self.shapes[kind].append(shape)
        self.taken[f"{what}, as {kind}"] += 1

    def layers(self) -> dict[str, Shape]:
        """One area for each kind, cut to the ground."""
        whole = {kind: merged(self.shapes[kind]) for kind in KINDS}
        if whole["walkable"].is_empty:
            raise FormatError("it has no ground to walk on")
        for kind in OBSTACLES:
            whole[kind] = merged([whole[kind].intersection(whole["walkable"].envelope)])
        corners = shapely.get_num_coordinates(list(whole.values())).sum()
        if corners > MOST_CORNERS:
            raise FormatError(
                f"it has {corners:,} corners, and a world holds {MOST_CORNERS:,}; take a part of it"
            )
        return whole


def beside(scenario: Path, ending: str) -> Path:
    return scenario.with_name(f"{scenario.stem}.{ending}")


def scenario_text(title: str, keys: dict[str, Any]) -> bytes:
    """With what is to be edited first, and an item of a list to a line."""

    def member(key: str, value: Any) -> str:
        if not (isinstance(value, list) and value and isinstance(value[0], dict)):
            return f'  "{key}": {json.dumps(value)}'
        return f'  "{key}": [\n    ' + ",\n    ".join(map(json.dumps, value)) + "\n  ]"

    whole = {"crowdsim": 1, "name": title, "duration": 300, "crowds": []} | keys
    return ("{\n" + ",\n".join(member(*each) for each in whole.items()) + "\n}\n").encode()


def files_for(site: Site, layers: dict[str, Shape], title: str, out: Path) -> dict[Path, bytes]:
    paths = {kind: beside(out, f"{kind}.wkt") for kind in KINDS if not layers[kind].is_empty}
    keys = site.keys | {"walkable": {"file": paths["walkable"].name}}
    keys["obstacles"] = [
        {"area": {"file": paths[kind].name}} | how
        for kind, how in OBSTACLES.items()
        if kind in paths
    ]
    if site.roads:
        keys["roads"] = [
            {"points": shapely.get_coordinates(line).round(2).tolist(), "width": width}
            for line, width in site.roads
        ]
    areas = {path: shapely.to_wkt(layers[kind], 3).encode() + b"\n" for kind, path in paths.items()}
    return areas | {out: scenario_text(title, keys)}
