"""Turns a map, a plan or a game's level into a scenario that has no crowds yet."""

import argparse
import io
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from .._errors import ArgumentError, CrowdError, FormatError
from .._extras import needs_extra
from .._files import protect, replace_together
from .._world import World

NAME = "crowdsim-import"
FORMS = dict.fromkeys([".osm", ".pbf", ".bz2", ".gz"], "map") | {".dxf": "plan", ".obj": "level"}
FORMS |= dict.fromkeys([".shp", ".gpkg", ".geojson", ".fgb", ".kml"], "GIS file")
MOST_BYTES = 256 << 20
MOST_LISTED = 8
LAYER_KINDS = "skip", "walkable", "walls", "low", "steps", "exits", "starts", "roads"
OPTIONS = {
    "map": {"box"},
    "plan": {"units", *LAYER_KINDS} - {"roads"},
    "GIS file": {"box", "crs", *LAYER_KINDS},
    "level": {"up", "radius", "climb", "slope"},
}

Result = tuple[dict[Path, bytes], list[str]]  # the files, and what there is to say


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(NAME, description=__doc__)
    add = parser.add_argument
    add("source", type=Path, help=", ".join(FORMS))
    add(
        "--out",
        "-o",
        type=Path,
        required=True,
        metavar="SCENARIO",
        help="its areas and a picture go beside it",
    )
    add("--replace", action="store_true", help="write over files of those names")
    add(
        "--box",
        type=float,
        nargs=4,
        metavar=("WEST", "SOUTH", "EAST", "NORTH"),
        help="the part to take, in degrees",
    )
    add("--crs", help="a GIS file's projection, such as EPSG:27700, in place of what it states")
    add("--units", choices=("mm", "cm", "m", "in", "ft"), help="a plan's, likewise")
    for kind in LAYER_KINDS:
        does = "leave out" if kind == "skip" else f"take as {kind}"
        add(f"--{kind}", action="append", metavar="LAYER", help=f"{does}; * stands for any letters")
    add("--up", choices=("y", "z"), help="a level's; y")
    add("--radius", type=float, metavar="M", help="of the body that it is baked for; 0.15")
    add("--climb", type=float, metavar="M", help="the highest step; 0.3")
    add("--slope", type=float, metavar="DEGREES", help="the steepest; 45")
    given = parser.parse_args()
    given.form = FORMS.get(given.source.suffix.lower())
    if not given.form:
        parser.error(f"the file's name must end in one of {', '.join(FORMS)}")
    for option in sorted(set().union(*OPTIONS.values()) - OPTIONS[given.form]):
        if getattr(given, option) is not None:
            parser.error(f"--{option} is not for a {given.form}")
    west, south, east, north = given.box or (0, 0, 1, 1)
    if not (-180 <= west < east <= 180 and -90 <= south < north <= 90):
        parser.error("--box is west, south, east and north, in degrees")
    return given


def listed(title: str, lines: Sequence[str]) -> list[str]:
    more = [f"and {len(lines) - MOST_LISTED} more"] * (len(lines) > MOST_LISTED)
    return [f"{title}:", *(f"  {line}" for line in [*lines[:MOST_LISTED], *more])] * bool(lines)


def import_level(given: argparse.Namespace) -> Result:
    from . import drawing, level
    from .site import beside, scenario_text

    up, radius = given.up or "y", 0.15 if given.radius is None else given.radius
    options = [
        f"--{key}={value}" for key in OPTIONS["level"] if (value := getattr(given, key)) is not None
    ]
    mesh, path = level.baked(given.source, options), beside(given.out, "mesh.obj")
    triangles = level.triangles_in(mesh, up)
    keys = {"navmesh": {"file": path.name, "up": up, "inset": radius}}
    files = {path: mesh, beside(given.out, "png"): drawing.draw_mesh(triangles)}
    parts = [
        f"{area:.0f} m² about ({x:.1f}, {y:.1f}, {z:.1f})"
        for area, (x, y, z) in level.pieces_of(triangles)
    ]
    said = [f"took {len(triangles):,} triangles to walk on"]
    apart = "in parts with no way between them, roofs and sealed rooms included"
    said += listed(apart if len(parts) > 1 else "in one part", parts)
    return files | {given.out: scenario_text(given.source.name, keys)}, said


def import_site(given: argparse.Namespace) -> Result:
    from . import drawing, review
    from .site import beside, files_for, merged

    choices = {kind: getattr(given, kind) or [] for kind in LAYER_KINDS}
    if given.form == "map":
        from . import osm

        site = osm.read(given.source, given.box)
    elif given.form == "plan":
        from . import dxf

        site = dxf.read(given.source, choices, given.units)
    else:
        from . import gis

        site = gis.read(given.source, choices, given.box, given.crs)
    layers = site.layers()
    free = review.free_ground(layers)
    if free.area < review.LEAST_ROOM:
        raise FormatError("its walls cover all of its ground; say which layer is --walkable")
    rooms = review.sealed_rooms(free)
    layers["sealed"] = merged(rooms)
    if site.is_outdoors:
        layers["low"] = merged([layers["low"], layers["sealed"]])
    gaps = review.gaps(review.free_ground(layers))
    west, south, east, north = layers["walkable"].bounds
    said = [
        f"the ground runs from ({west:.0f}, {south:.0f}) to ({east:.0f}, {north:.0f}), in metres"
    ]
    for title, counts in ("took", site.taken), ("left out", site.left_out):
        said += [f"{title}:"] * bool(counts) + [
            f"  {n:7,}  {what}" for what, n in sorted(counts.items())
        ]
    inside = [(room.area, room.representative_point()) for room in rooms]
    title = "with no way in, and so filled as low" if site.is_outdoors else "sealed rooms"
    said += listed(title, [f"{area:.0f} m² about ({p.x:.1f}, {p.y:.1f})" for area, p in inside])
    said += listed(f"gaps under {review.GAP} m", [f"at ({p.x:.1f}, {p.y:.1f})" for p in gaps])
    picture = {beside(given.out, "png"): drawing.draw_site(site, layers, gaps)}
    credit = " (map © OpenStreetMap contributors)" if given.form == "map" else ""
    return picture | files_for(site, layers, given.source.name + credit, given.out), said


def try_loading(files: dict[Path, bytes], scenario: Path) -> None:
    """The library tries it before anything is written."""
    with tempfile.TemporaryDirectory() as folder:
        for path, content in files.items():
            Path(folder, path.name).write_bytes(content)
        World.load(Path(folder, scenario.name)).close()


def run(given: argparse.Namespace) -> None:
    size = given.source.stat().st_size
    try:
        if not 0 < size <= MOST_BYTES:
            raise FormatError(
                f"it is over {MOST_BYTES >> 20} MiB; cut out a part first"
                if size
                else "it is empty"
            )
        with needs_extra("import"):
            files, said = import_level(given) if given.form == "level" else import_site(given)
        try_loading(files, given.out)
    except FormatError as error:
        raise FormatError(f"{given.source}: {error}") from error
    protect([given.source], files)
    for path, content in files.items():
        if path.exists() and not given.replace and path.read_bytes() != content:
            raise ArgumentError(
                f"{path} is there already, and differs; give --replace, or another --out"
            )
    replace_together(files)
    print(*said, f"wrote {', '.join(map(str, files))}", sep="\n")


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a layer may be named in any script
    try:
        run(read_arguments())
    except (CrowdError, ModuleNotFoundError, OSError) as error:
        print(f"{NAME}: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
