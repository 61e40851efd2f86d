"""From a map's own coordinates to the plane that the library lays on the globe."""

from collections.abc import Callable, Sequence

import pyproj
import shapely

from .site import Shape, Site, check_span

Bounds = Sequence[float]  # west, south, east and north, in degrees


def lay_out(site: Site, bounds: Bounds) -> Callable[[Shape], Shape]:
    """Gives the site its origin, and returns what places a shape in degrees on it."""
    west, south, east, north = bounds
    longitude, latitude = round((west + east) / 2, 6), round((south + north) / 2, 6)
    globe = pyproj.Geod(ellps="WGS84")
    sides = globe.inv([west, longitude], [latitude, south], [east, longitude], [latitude, north])[2]
    check_span((0, 0, *sides), "give --box WEST SOUTH EAST NORTH, in degrees")
    site.keys["geo_origin"], site.is_outdoors = [longitude, latitude], True
    plane = pyproj.CRS(proj="ortho", ellps="WGS84", lon_0=longitude, lat_0=latitude)
    onto = pyproj.Transformer.from_crs(4326, plane, always_xy=True)
    corners = onto.transform([west, east], [south, north])
    site.shapes["frame"] = [shapely.box(corners[0][0], corners[1][0], corners[0][1], corners[1][1])]
    return lambda shape: shapely.transform(shape, onto.transform, interleaved=False)
