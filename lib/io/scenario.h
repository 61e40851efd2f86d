/* Reading a scenario file into a new world. docs/scenarios.md describes the format. */
#ifndef IO_SCENARIO_H
#define IO_SCENARIO_H

#include "io/obj.h"
#include "io/shapes.h"
#include "sim/script.h"

#include <crowdsim/scenario.h>

typedef struct builtin_scenario {
    const char *name, *text;
} builtin_scenario;

/* Ends with an entry that has no name. */
extern const builtin_scenario builtin_scenarios[];

world *scenario_load(crowd_world *handle, const crowd_scenario_def *def, world_recipe recipe);
/* Only as far as its JSON, with the overrides. NULL on failure. */
json *scenario_parse(arena *memory, const crowd_scenario_def *def, error *e);

/* The rest is shared by the files that read a scenario's parts. */

/* A file that gives an area. All who name it share the one area. */
typedef struct map_file {
    crowd_area_id area; /* 0 until it has been read */
    uint32_t users;
    bool is_surveyed; /* for the choice of origin */
} map_file;

/* What has been seen of how the scenario writes places, to tell degrees from metres. */
typedef struct units_seen {
    bool has_given_origin;
    const json *first_in_metres, *origin_point; /* the second set the origin, having found none */
    struct typed_place {
        const json *at;
        map_point low, high;
    } suspects[64], all; /* the suspects are small enough, and exact enough, to be degrees */
    uint32_t suspect_count;
    bool has_plain_metres, has_four_decimals;
    unsigned long grid; /* the code of the first that a map named */
} units_seen;

/* An area, or else a point, that needs free ground to have any effect. */
typedef struct claim {
    const json *at;
    const char *what;
    bool is_vital; /* without it, this is surely a mistake */
    crowd_area_id area;
    vec3 point;
    float reach;  /* m from the point */
    float height; /* if not 0, someone should be within so many m of its height */
    bool is_for_cars, is_link;
    uint32_t crowd; /* if not 0, it should have a way to the area */
} claim;

typedef struct loader {
    world *world; /* NULL until the origin is known */
    error *error;
    arena *scratch;
    const char *path; /* of the scenario, which the files that it names are relative to */
    bool is_from_file;
    uint32_t people, people_at_once, weapons; /* in all, at the start, and at one time */
    globe_place globe;
    units_seen units;
    claim *claims;
    uint32_t claim_count, claim_room, late_count;
    const json *first_late;
    name_table map_names;
    map_file *maps; /* for each of those names */
    uint32_t map_room;
    dartboards *dartboards;

    const crowd_floor *floor; /* whose obstacles are being read, or NULL */
    uint32_t door_room;
    crowd_obstacle_def *obstacles;
    uint32_t obstacle_count, obstacle_room, wall_count;
    const json **added_obstacles; /* the timeline's entries, whose ids follow the others' */
    uint32_t added_count;
    name_table door_names;
    uint32_t *doors;      /* the obstacle's id for each of those names */
    uint8_t *crowd_roles; /* by a crowd's number, once they have been named */
    bool *crowds_leave_ground;

    struct timeline_reader {
        const command_type *type; /* of the entry in hand */
        const json *agents;       /* that it is for, or NULL for a whole crowd */
        uint32_t room, tick;
        bool has_aim, has_wind;
        name_table weapon_names;
        uint32_t *weapons; /* the place of the command that last deployed each of those */
        uint32_t areas;    /* that it has made */
    } timeline;
    void *notes[MAX_PACKS]; /* by each pack's number, for its own use */
} loader;

/* A key of a crowd that is no field. Lists end with one that has no name. */
typedef struct crowd_key {
    const char *name;
    uint32_t roles; /* a bit for each that it suits; 0 is all */
    void (*read)(loader *l, const json *given, crowd_agent_def *def); /* may be NULL */
} crowd_key;

typedef enum scenario_stage {
    STAGE_LAY_OUT,   /* obstacles may still be added */
    STAGE_NAME,      /* the file's crowds have been named, and the timeline comes next */
    STAGE_SET_SCENE, /* the walls are built */
    STAGE_POPULATE,  /* the file's crowds are there */
    STAGE_FINISH,
    STAGES
} scenario_stage;

/* A pack's share in reading a scenario. Any of it may be left out. */
typedef struct scenario_part {
    const char *const *keys; /* at the top level */
    const crowd_key *crowd_keys;
    /* Before there is a world. Gives the room that the file needs of the pack, and may raise the
     * loader's people and weapons. */
    uint32_t (*plan)(loader *l, const json *root, world_recipe *recipe);
    void (*stages[STAGES])(loader *l, const json *root);
} scenario_part;

/* Only its keys. */
extern const scenario_part core_scenario;
extern const crowd_key core_crowd_keys[];

/* scenario_packs.c */
bool scenario_check_keys(loader *l, const json *root);
void scenario_plan_packs(loader *l, const json *root, world_recipe *recipe);
bool scenario_run_stage(loader *l, const json *root, scenario_stage stage);

/* scenario_origin.c */
void scenario_choose_origin(loader *l, const json *root, crowd_world_def *def);

bool scenario_read_shape(loader *l, const json *given, shape *s);

/* scenario_points.c. An absent point is CROWD_NOWHERE, and one with no z CROWD_ON_GROUND. */
vec3 scenario_read_point(loader *l, const json *given);
vec3 *scenario_read_points(loader *l, const json *list, float default_z);
/* In the map's own metres. Leaves `z` alone if the point has none. */
bool scenario_read_map_point(loader *l, const json *given, map_point *p, double *z);
void scenario_note_metres(loader *l, const json *at, const map_point *points, uint32_t count);
/* Once all is read, or reading has failed: degrees taken for metres explain any other error. */
void scenario_check_units(loader *l);

/* scenario_review.c. Absent values are passed over. */
void scenario_claim(loader *l, claim made);
void scenario_note_time(loader *l, const json *seconds);
bool scenario_review(loader *l);

/* These read an area, or a point, and claim ground for it. */
crowd_area_id scenario_read_destination(loader *l, const json *given, const char *what,
                                        uint32_t crowd);
vec3 scenario_read_place(loader *l, const json *given, const char *what);

/* Cars drive off the map, and the host takes its own where it likes. Crowd 0 is a squad. */
static inline bool keeps_to_ground(const loader *l, uint32_t crowd)
{
    return !crowd || !l->crowds_leave_ground[crowd];
}

/* 0 for an absent value too. */
crowd_area_id scenario_read_area(loader *l, const json *given);

/* For an area that was needed only for a moment. One from a file stays until the maps are dropped.
 */
void scenario_give_back_area(loader *l, const json *given, crowd_area_id id);
void scenario_drop_unused_maps(loader *l);

/* NULL unless the area is given as a file. Holds until the next call. */
map_file *scenario_map_of(loader *l, const json *given);

/* Lists an obstacle for building later, and returns the id that it will have. */
crowd_obstacle_id scenario_add_obstacle(loader *l, const json *at, crowd_obstacle_def def);
bool scenario_read_obstacles(loader *l, const json *list);

/* scenario_ground.c: "floors", "stairs", "links" and "navmesh". */
bool scenario_read_ground(loader *l, const json *root);
uint32_t scenario_read_ground_kinds(loader *l, const json *list);

/* obj.c: the faces of a Wavefront OBJ file, with z up. */
bool scenario_read_mesh(loader *l, const json *navmesh, obj_mesh *mesh);

/* Sets the def's exit and itinerary from the keys, for the def's crowd. */
void scenario_read_way(loader *l, const json *crowd, crowd_agent_def *def);
bool scenario_read_flow_caps(loader *l, const json *list);
bool scenario_read_queues(loader *l, const json *list);
bool scenario_read_signs(loader *l, const json *list);
bool scenario_read_counters(loader *l, const json *list);
bool scenario_read_viewers(loader *l, const json *root);

/* Naming comes first, so that the timeline can be read before the walls are built. */
bool scenario_name_crowds(loader *l, const json *crowds);
bool scenario_spawn_crowds(loader *l, const json *crowds);
/* For a crowd that a pack adds. Gives its number, or 0. */
uint32_t scenario_name_crowd(loader *l, const json *at, const char *name, uint32_t role_number);
/* At the time of the entry in hand, and for its agents. */
bool scenario_add_command(loader *l, command c);
/* Moves the entries of the chosen one of its "tactics" to the end of its timeline. */
bool scenario_adopt_tactic(loader *l, json *root);
bool scenario_read_timeline(loader *l, const json *timeline);
bool scenario_build_added_obstacles(loader *l);

/* The number of a word of one of crowd_name's lists, or of a crowd. 0 for an absent value. */
uint32_t scenario_read_word(loader *l, const json *given, uint32_t names);
uint32_t scenario_read_crowd(loader *l, const json *name);
/* Those of the list that a file may use. */
name_list scenario_words(const world *w, uint32_t names);

typedef struct placing {
    const crowd_agent_def *shared; /* given; the rest is filled in */
    bool is_host_moved;
    vec3 *positions;
    uint32_t count;
    struct relative {
        uint32_t family, place;
    } * relatives;             /* NULL unless they come in families */
    crowd_agent_id *guardians; /* NULL unless they are somebody's children */
} placing;

bool scenario_place_crowd(loader *l, const json *crowd, placing *plan);

/* scenario_fields.c. `given` is a member of a crowd, or of a command to that crowd. */
bool scenario_suits_roles(loader *l, const json *given, uint32_t roles, uint32_t crowd);
bool scenario_suits_field(loader *l, const json *given, const field *f, uint32_t crowd);
/* As a scenario spells it: a word, a number, a point or an area. NULL clears it. */
bool scenario_read_value(loader *l, const json *given, const field *f, uint32_t crowd, value *v);

static inline bool is_crowd_key(const field *f)
{
    return (f->flags & (WRITABLE | NOT_IN_CROWD)) == WRITABLE;
}

static inline bool is_set_key(const field *f)
{
    return (f->flags & (WRITABLE | NOT_IN_SET)) == WRITABLE;
}

static inline bool may_be_cleared(const field *f)
{
    return (f->flags & OPTIONAL) || (f->type == CROWD_TYPE_U32 && !f->names);
}

/* A file leaves a key out where the API gives CROWD_AUTO, which is no distance, speed or time. */
static inline float scenario_least_of(const field *f)
{
    return f->unit && f->low == CROWD_AUTO ? 0 : f->low;
}

/* A field that each of a crowd draws a value of. */
typedef struct field_draw {
    const field *field;
    value between; /* for a number, its spread; for a flag BY_SHARE, the share; or else the value */
    const float *mix; /* if not NULL, for each word the share who have that or an earlier one */
} field_draw;
field_draw scenario_read_draw(loader *l, const json *given, const field *f, uint32_t crowd);
value draw_value(field_draw from, uint64_t seed, uint64_t who);

bool scenario_read_roads(loader *l, const json *list);
bool scenario_read_zones(loader *l, const json *list);
vec2 scenario_read_wind(loader *l, const json *given);
/* A name's number, adding it if it is new. A number is a name like any other. */
uint32_t scenario_read_label(loader *l, name_table *table, arena *memory, const json *name);

/* The text of a file that the scenario names, and its path; NULL on failure. */
const char *scenario_read_file(loader *l, const json *name, const char **path);

/* Refuses a key that would do nothing without another. */
static inline void goes_with(error *e, const json *object, const char *key, const char *other)
{
    if (json_get(object, key) && !json_get(object, other))
        json_error(e, json_get(object, key), "\"%s\" goes with \"%s\"", key, other);
}

#define scenario_warn(l, at, ...)                                                                  \
    do {                                                                                           \
        error doubt = {0};                                                                         \
        json_error(&doubt, at, __VA_ARGS__);                                                       \
        world_warn((l)->world, doubt.text);                                                        \
    } while (0)

/* Gives the error, if there is one, this place in the file. Returns whether there is none. */
static inline bool blame_if_failed(const loader *l, const json *at)
{
    if (failed(l->error))
        json_blame(l->error, at);
    return !failed(l->error);
}

#endif
