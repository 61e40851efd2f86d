#include "scenery.h"

#include "load.h"
#include "messages.h"
#include "quote.h"
#include "storeys.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { ARRIVALS_KEPT = 100 }; /* enough to show a source's extent */

typedef struct source {
    crowd_source_id id;
    uint32_t arrivals;
} source;

typedef struct door {
    crowd_obstacle_id id;
    uint32_t is_open;
} door;

typedef struct zone {
    crowd_zone_id id;
    uint32_t is_active;
} zone;

typedef struct weapon {
    crowd_nlw_id id;
    crowd_vec3 position, target;
    long radius, thickness; /* in hundredths */
} weapon;

void end_with_polygons(FILE *file, crowd_world *world, crowd_area_id id)
{
    crowd_area_def area = crowd_area_def_default();
    must(world, crowd_get_area(world, id, &area));
    const crowd_vec2 *point = area.points;
    if (area.z != CROWD_ON_GROUND)
        fprintf(file, "\"z\":%.2f,", area.z);
    fputs("\"polygons\":[[[", file);
    for (uint32_t r = 0; r < area.ring_count; r++) {
        if (r)
            fputs(area.rings[r].is_hole ? "],[" : "]],[[", file);
        for (uint32_t i = 0; i < area.rings[r].point_count; i++, point++)
            fprintf(file, "%s%.2f,%.2f", i ? "," : "", point->x, point->y);
    }
    fputs("]]]}\n", file);
}

uint32_t *list_ids(crowd_world *world,
                   crowd_status (*list)(crowd_world *, uint32_t *, uint32_t, uint32_t *),
                   uint32_t *count)
{
    must(world, list(world, NULL, 0, count));
    uint32_t *ids = resize(NULL, *count, sizeof *ids);
    must(world, list(world, ids, *count, count));
    return ids;
}

static crowd_obstacle_def obstacle_of(const scenery *s, crowd_obstacle_id id)
{
    crowd_obstacle_def def = crowd_obstacle_def_default();
    must(s->world, crowd_get_obstacle(s->world, id, &def));
    return def;
}

static const char *truth(uint32_t value)
{
    return value ? "true" : "false";
}

static void write_obstacles(scenery *s)
{
    uint32_t count;
    crowd_obstacle_id *ids = list_ids(s->world, crowd_list_obstacles, &count);
    s->doors = resize(NULL, count, sizeof(door));
    for (uint32_t i = 0; i < count; i++) {
        crowd_obstacle_def def = obstacle_of(s, ids[i]);
        fprintf(s->file,
                "{\"kind\":\"obstacle\",\"id\":%" PRIu32 ",\"low\":%s,\"door\":%s,\"open\":%s,",
                ids[i], truth(def.is_low), truth(def.is_door), truth(def.is_open));
        if (def.ground) {
            fputs("\"patch\":", s->file);
            quote_json(s->file, crowd_name(s->world, CROWD_NAMES_GROUND, def.ground));
            fputc(',', s->file);
        }
        end_with_polygons(s->file, s->world, def.area);
        if (def.is_door)
            s->doors[s->door_count++] = (door){ids[i], def.is_open};
    }
    free(ids);
}

static void write_roads(const scenery *s)
{
    for (uint32_t i = 0; i < crowd_road_count(s->world); i++) {
        crowd_road_def road = crowd_road_def_default();
        must(s->world, crowd_get_road(s->world, i, &road));
        fprintf(s->file,
                "{\"kind\":\"road\",\"width\":%g,\"from\":[%.2f,%.2f],\"to\":[%.2f,%.2f]}\n",
                road.width, road.from.x, road.from.y, road.to.x, road.to.y);
    }
}

static void write_places(const scenery *s)
{
    uint32_t count;
    crowd_place_id *ids = list_ids(s->world, crowd_list_places, &count);
    for (uint32_t i = 0; i < count; i++) {
        crowd_place_def def = crowd_place_def_default();
        must(s->world, crowd_get_place(s->world, ids[i], &def));
        fputs("{\"kind\":\"place\",\"what\":", s->file);
        quote_json(s->file, crowd_name(s->world, CROWD_NAMES_PLACE, def.kind));
        if (def.to.x != CROWD_NOWHERE)
            fprintf(s->file, ",\"to\":[%.2f,%.2f,%.2f]", def.to.x, def.to.y, def.to.z);
        fprintf(s->file, ",\"at\":[%.2f,%.2f,%.2f],\"heading\":%.3f}\n", def.position.x,
                def.position.y, def.position.z, def.heading);
    }
    free(ids);
}

static void write_counters(const scenery *s)
{
    uint32_t count;
    crowd_count *all = list_counts(s->world, crowd_list_counts, &count);
    for (const crowd_count *c = all; c < all + count; c++) {
        fputs("{\"kind\":\"counter\",\"name\":", s->file);
        quote_json(s->file, c->name);
        fprintf(s->file, ",\"from\":[%.2f,%.2f],\"to\":[%.2f,%.2f]", c->from.x, c->from.y, c->to.x,
                c->to.y);
        if (!c->area && c->from.z != CROWD_ON_GROUND)
            fprintf(s->file, ",\"z\":%.2f", c->from.z);
        fputs(c->area ? "," : "}\n", s->file);
        if (c->area)
            end_with_polygons(s->file, s->world, c->area);
    }
    free(all);
}

static crowd_zone_def zone_of(const scenery *s, crowd_zone_id id)
{
    crowd_zone_def def = crowd_zone_def_default();
    must(s->world, crowd_get_zone(s->world, id, &def));
    return def;
}

/* Each begins as inactive, and note_zones says when it is not. */
static void write_zones(scenery *s)
{
    crowd_zone_id *ids = list_ids(s->world, crowd_list_zones, &s->zone_count);
    s->zones = resize(NULL, s->zone_count, sizeof(zone));
    for (uint32_t i = 0; i < s->zone_count; i++) {
        crowd_zone_def def = zone_of(s, ids[i]);
        s->zones[i] = (zone){ids[i], false};
        fprintf(s->file, "{\"kind\":\"zone\",\"id\":%" PRIu32 ",\"what\":\"%s\",", ids[i],
                crowd_name(s->world, CROWD_NAMES_ZONE, def.kind));
        if (def.kind == CROWD_ZONE_SIGNAL)
            fprintf(s->file, "\"factors\":[%g,%g,%g],", def.sight, def.sound, def.scent);
        if (def.area)
            end_with_polygons(s->file, s->world, def.area);
        else
            fprintf(s->file, "\"agent\":\"%" PRIu64 "\",\"at\":[%.2f,%.2f],\"radius\":%g}\n",
                    def.agent, def.position.x, def.position.y, def.radius);
    }
    free(ids);
}

static void note_zones(scenery *s, double time)
{
    for (zone *z = s->zones; z < s->zones + s->zone_count; z++) {
        uint32_t is_active = zone_of(s, z->id).is_active;
        if (is_active != z->is_active)
            fprintf(s->file,
                    "{\"kind\":\"switch\",\"time\":%.12g,\"id\":%" PRIu32 ",\"active\":%s}\n", time,
                    z->id, truth(is_active));
        z->is_active = is_active;
    }
}

void scenery_begin(scenery *s, FILE *file, crowd_world *world)
{
    *s = (scenery){.file = file, .world = world};
    crowd_area_id walkable;
    must(world, crowd_get_walkable(world, &walkable));
    if (walkable) {
        fputs("{\"kind\":\"ground\",", file);
        end_with_polygons(s->file, s->world, walkable);
    }
    storeys_write(file, world);
    write_obstacles(s);
    write_roads(s);
    write_places(s);
    write_zones(s);
    write_counters(s);
}

static void note_doors(scenery *s, double time)
{
    for (door *d = s->doors; d < s->doors + s->door_count; d++) {
        uint32_t is_open = obstacle_of(s, d->id).is_open;
        if (is_open != d->is_open)
            fprintf(s->file, "{\"kind\":\"door\",\"time\":%.12g,\"id\":%" PRIu32 ",\"open\":%s}\n",
                    time, d->id, truth(is_open));
        d->is_open = is_open;
    }
}

static void begin_weapon_record(const scenery *s, const char *kind, double time, crowd_nlw_id id)
{
    fprintf(s->file, "{\"kind\":\"%s\",\"time\":%.12g,\"id\":\"%" PRIu64 "\"", kind, time, id);
}

/* Takes a weapon off the list of those in effect at the last tick, if it is on it. */
static weapon take_weapon(scenery *s, crowd_nlw_id id)
{
    for (uint32_t i = 0; i < s->weapon_count; i++) {
        weapon found = s->weapons[i];
        if (found.id == id) {
            s->weapons[i] = s->weapons[--s->weapon_count];
            return found;
        }
    }
    return (weapon){0};
}

static weapon note_weapon(scenery *s, crowd_nlw_id id, double time, bool follow_aim)
{
    weapon was = take_weapon(s, id);
    crowd_nlw_def def = crowd_nlw_def_default();
    must(s->world, crowd_get_nlw(s->world, id, &def));
    weapon now = {id, def.position, def.target, lroundf(100 * def.radius),
                  lroundf(100 * def.thickness)};
    if (!was.id) {
        begin_weapon_record(s, "weapon", time, id);
        fprintf(s->file,
                ",\"preset\":%" PRIu32 ",\"effect\":\"%s\",\"shape\":\"%s\","
                "\"range\":%g,\"width\":%g,\"angle\":%g,\"murky\":%s}\n",
                def.preset, crowd_name(s->world, CROWD_NAMES_NLW_CLASS, def.nlw_class),
                crowd_name(s->world, CROWD_NAMES_SHAPE, def.shape), def.range, def.width, def.angle,
                truth(def.visibility > 0));
    } else if (!follow_aim ||
               !(differ(was.position, def.position) || differ(was.target, def.target) ||
                 was.radius != now.radius || was.thickness != now.thickness)) {
        return was;
    }
    begin_weapon_record(s, "aim", time, id);
    fprintf(s->file, ",\"from\":[%.2f,%.2f],\"z\":%.1f,", def.position.x, def.position.y,
            def.position.z);
    if (def.shape == CROWD_SHAPE_DISC)
        fprintf(s->file, "\"radius\":%.2f,\"thickness\":%.2f}\n", def.radius, def.thickness);
    else
        fprintf(s->file, "\"to\":[%.2f,%.2f]}\n", def.target.x, def.target.y);
    return now;
}

static void note_weapons(scenery *s, double time, bool follow_aim)
{
    uint32_t count;
    must(s->world, crowd_list_nlws(s->world, NULL, 0, &count));
    crowd_nlw_id *ids = resize(NULL, count, sizeof *ids);
    must(s->world, crowd_list_nlws(s->world, ids, count, &count));
    weapon *now = resize(NULL, count, sizeof *now);
    for (uint32_t i = 0; i < count; i++)
        now[i] = note_weapon(s, ids[i], time, follow_aim);
    for (uint32_t i = 0; i < s->weapon_count; i++) {
        begin_weapon_record(s, "stop", time, s->weapons[i].id);
        fputs("}\n", s->file);
    }
    free(ids);
    free(s->weapons);
    s->weapons = now;
    s->weapon_count = count;
}

void scenery_note(scenery *s, double time, bool follow_aim)
{
    note_doors(s, time);
    note_zones(s, time);
    note_weapons(s, time, follow_aim);
}

void scenery_note_exits(scenery *s)
{
    crowd_area_id *exits = read_field(s->world, CROWD_FIELD_EXIT, CROWD_TYPE_U32);
    for (uint32_t i = 0, count = info_of(s->world).agents; i < count; i++) {
        bool is_known = !exits[i] || (i && exits[i] == exits[i - 1]);
        for (uint32_t known = 0; !is_known && known < s->exit_count; known++)
            is_known = s->exits[known] == exits[i];
        if (is_known)
            continue;
        s->exits = resize(s->exits, s->exit_count + 1, sizeof *s->exits);
        s->exits[s->exit_count++] = exits[i];
        fprintf(s->file, "{\"kind\":\"exit\",\"id\":%" PRIu32 ",", exits[i]);
        end_with_polygons(s->file, s->world, exits[i]);
    }
    free(exits);
}

void scenery_note_arrival(scenery *s, const crowd_event *spawned)
{
    uint32_t i = 0;
    while (i < s->source_count && s->sources[i].id != spawned->value)
        i++;
    if (i == s->source_count) {
        s->sources = resize(s->sources, ++s->source_count, sizeof(source));
        s->sources[i] = (source){spawned->value, 0};
    }
    if (s->sources[i].arrivals == ARRIVALS_KEPT)
        return;
    s->sources[i].arrivals++;
    fprintf(s->file,
            "{\"kind\":\"arrival\",\"time\":%.12g,\"id\":%" PRIu32 ",\"at\":[%.2f,%.2f]}\n",
            spawned->time, spawned->value, spawned->position.x, spawned->position.y);
}

void scenery_release(scenery *s)
{
    free(s->sources);
    free(s->exits);
    free(s->doors);
    free(s->zones);
    free(s->weapons);
}
