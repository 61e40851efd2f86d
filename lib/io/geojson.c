/* GeoJSON (RFC 7946): its polygons, projected from degrees onto the plane that touches the globe.
 */
#include "io/shapes.h"

#include <stdlib.h>
#include <string.h>

/* WGS 84. */
#define EQUATORIAL_RADIUS 6378137.0
#define ECCENTRICITY_SQUARED 6.69437999014e-3

static bool could_be_degrees(map_point p)
{
    return fabs(p.x) <= 360 && fabs(p.y) <= 90;
}

static bool read_ring(shape *s, const json *ring, bool is_hole)
{
    if (!json_is(s->error, ring, JSON_ARRAY) || !shape_begin_ring(s, is_hole))
        return false;
    JSON_EACH (position, ring) {
        double xy[4];
        if (!json_numbers(s->error, position, "[longitude, latitude]", 2, 4, xy))
            return false;
        if (s->is_from_degrees && !could_be_degrees((map_point){xy[0], xy[1]}))
            return json_fail(s->error, position,
                             "(%g, %g) is no longitude and latitude; give a map in metres as WKT",
                             xy[0], xy[1]);
        if (!shape_add_point(s, xy[0], xy[1]))
            return false;
    }
    return true;
}

static bool read_polygon(shape *s, const json *rings)
{
    if (!json_is(s->error, rings, JSON_ARRAY))
        return false;
    JSON_EACH (ring, rings)
        if (!read_ring(s, ring, ring != rings->first))
            return false;
    return true;
}

static bool read_object(shape *s, const json *object);

static bool read_each(shape *s, const json *object, const char *key,
                      bool (*read)(shape *, const json *))
{
    const json *list = json_need(s->error, object, key);
    if (!json_is(s->error, list, JSON_ARRAY))
        return false;
    JSON_EACH (item, list)
        if (!read(s, item))
            return false;
    return true;
}

static bool read_object(shape *s, const json *object)
{
    enum { FEATURES, FEATURE, GEOMETRIES, POLYGONS, POLYGON, POINT, POINTS, LINE };
    error *e = s->error;
    if (!json_is(e, object, JSON_OBJECT))
        return false;
    uint32_t type =
        json_choice(e, json_need(e, object, "type"), "GeoJSON type",
                    NAMES("FeatureCollection", "Feature", "GeometryCollection", "MultiPolygon",
                          "Polygon", "Point", "MultiPoint", "LineString", "MultiLineString"),
                    POINT);
    switch (type) {
    case FEATURES:
        return read_each(s, object, "features", read_object);
    case FEATURE:
        return !json_get(object, "geometry") || read_object(s, json_get(object, "geometry"));
    case GEOMETRIES:
        return read_each(s, object, "geometries", read_object);
    case POLYGONS:
        return read_each(s, object, "coordinates", read_polygon);
    case POLYGON:
        return read_polygon(s, json_need(e, object, "coordinates"));
    default:
        /* A point stops nobody, but a line may have been meant as a wall. */
        return type < LINE
                   ? !failed(e)
                   : json_fail(e, object,
                               "a line has no inside; remove it, or buffer it into a polygon");
    }
}

/* The format of 2008 could name a coordinate system, and GIS tools still write it. Gives its EPSG
 * code, or 0. */
static unsigned long read_system(shape *s, const json *root)
{
    const json *name = json_get(json_get(json_get(root, "crs"), "properties"), "name");
    const char *text = json_string(s->error, name, "CRS84"), *digits = text + strlen(text);
    while (digits > text && digits[-1] >= '0' && digits[-1] <= '9')
        digits--;
    unsigned long code = strtoul(digits, NULL, 10);
    if (is_web_mercator(code))
        json_error(s->error, name, "Web Mercator's metres are not true to scale; export as WGS 84");
    s->is_from_degrees = strstr(text, "CRS84") || code == 4326;
    return strstr(text, "EPSG") ? code : 0;
}

/* Grids keep their zero far from where they are used, so small numbers in a registered system are
 * degrees on some other datum. */
static bool are_all_degrees(const shape *s)
{
    for (uint32_t i = 0; i < s->point_count; i++)
        if (!could_be_degrees(s->points[i]))
            return false;
    return true;
}

static void join_across_date_line(shape *s)
{
    for (map_point *p = s->points; p < s->points + s->point_count; p++)
        if (fabs(p->x - s->points[0].x) > 180)
            p->x += p->x < s->points[0].x ? 360 : -360;
}

/* From the earth's axis, and from the plane of its equator. */
static map_point in_meridian(double latitude)
{
    double s = sine(latitude), radius = EQUATORIAL_RADIUS / sqrt(1 - ECCENTRICITY_SQUARED * s * s);
    return (map_point){radius * cosine(latitude), radius * (1 - ECCENTRICITY_SQUARED) * s};
}

static bool project(shape *s, const json *root, globe_place origin)
{
    const double radian = PI / 180;
    map_point base = in_meridian(origin.latitude * radian);
    double up = sine(origin.latitude * radian), out = cosine(origin.latitude * radian);
    for (map_point *p = s->points; p < s->points + s->point_count; p++) {
        map_point there = in_meridian(p->y * radian);
        double turn = (p->x - origin.longitude) * radian;
        if (fabs(p->y - origin.latitude) > 30 || cosine(turn) < 0)
            return json_fail(s->error, root,
                             "longitude %g, latitude %g is far from the map's origin at %g, %g; "
                             "GeoJSON is read as degrees, longitude first",
                             p->x, p->y, origin.longitude, origin.latitude);
        *p = (map_point){there.x * sine(turn),
                         out * (there.y - base.y) - up * (there.x * cosine(turn) - base.x)};
    }
    return true;
}

bool shape_read_geojson(shape *s, const json *root, globe_place *globe)
{
    bool is_registered = read_system(s, root) != 0;
    if (root->type != JSON_ARRAY && !failed(s->error))
        read_object(s, root);
    JSON_EACH (item, root->type == JSON_ARRAY ? root : NULL)
        if (!read_object(s, item))
            break;
    if (failed(s->error))
        return false;
    s->is_from_degrees |= is_registered && are_all_degrees(s);
    if (!s->is_from_degrees || !s->point_count)
        return true;
    s->degrees = arena_copy(s->memory, s->points, s->point_count, sizeof *s->points);
    if (!s->degrees)
        return false;
    join_across_date_line(s);
    if (globe->longitude == CROWD_NOWHERE) {
        map_point middle = shape_middle(s);
        *globe = (globe_place){middle.x, middle.y};
    }
    return project(s, root, *globe);
}
