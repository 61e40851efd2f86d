/* The whole world: making it, stepping it, and the commands that the API and the timeline share.
 * A command checks everything first, and on failure has changed nothing. */
#ifndef SIM_SIM_H
#define SIM_SIM_H

#include "body/body.h"

enum { MAX_EVENTS = 1 << 26, MODEL_LAYERS = 4 };

#define FARTHEST_ORIGIN 1e12 /* m from the map's zero */

typedef struct world_recipe {
    crowd_world_def def; /* of which the capacities, the seed and the origin count */
    /* Building takes these apart. */
    json *model_layers[MODEL_LAYERS]; /* each NULL, a parameter set's name, or overrides */
    bool fits_room;    /* to those whom it is given; or else the def says how much there is */
    json *whole_model; /* from a snapshot, in place of those */
    json *later_layer; /* to lay over that */
} world_recipe;

/* The world belongs to `handle`, but is not yet put in it. */
world *world_build(crowd_world *handle, const world_recipe *recipe);
/* Its capacities, seed and origin. */
world_recipe recipe_of(const world *w);
void world_destroy(world *w);
/* Leaves the heap of parts with room for those present, those whom sources will bring, and at least
 * `bytes`. */
bool world_reserve(world *w, uint32_t max_agents, double bytes);
bool world_set_host(world *w, const crowd_host_def *def);
uint64_t world_hash(const world *w);

/* packs.c. Giving room never lowers it. */
void give_room_to_pack(crowd_world_def *def, const pack *p, uint32_t room);
bool packs_check(const crowd_world_def *def, error *e);
const pack *pack_with_zone(uint32_t kind); /* or NULL */

bool check_capacity(error *e, const char *name, uint32_t value, uint32_t least, uint32_t most);

/* room.c. Sizes are bytes of the heap of parts. All that takes room outside a step first keeps it,
 * so that what sources and the timeline need in a step is always there. */
extern const part_type core_parts[];
void room_settle_roles(world *w);
/* What a def asks for, when a scenario has `taken` so many of its max_agents. */
double room_given_by(const world *w, const crowd_world_def *def, uint32_t taken);
/* These allocate only if they must, and change nothing if that fails. */
bool room_keep(world *w, double more);
bool room_keep_for(world *w, uint32_t max_agents, double more);
bool room_raise_to(world *w, double bytes);
bool give_parts(world *w, uint32_t slot, part_set wanted);
/* Leaves no more than is needed, and `spare`. */
bool room_fit(world *w, double spare);
/* Those that one of this role must have if the field is to hold the value. */
part_set parts_for_value(const world *w, uint32_t role_number, const field *f, const void *given);
size_t room_lacking(const world *w, uint32_t slot, part_set wanted);

/* model.c */
json *model_compose(world *w, arena *memory, const world_recipe *recipe);
bool model_read_roles(world *w, const json *roles);
bool model_read_people(world *w, const json *people);

/* model_moves.c: puts each setting of a stored model, or of overrides, where it now belongs. */
void model_move_settings(arena *memory, json *model);
/* Returns whether it had that section. */
bool model_drop_contagion(json *model);
/* A stored model that has no "feelings" goes on by its own sums, and with its own roles. */
void model_keep_summing(arena *memory, json *model, error *e);

/* The def's `model`, a name or JSON text, as a layer. */
json *model_layer_from(arena *memory, const char *text, error *e);

/* Any list of crowd_name's. Empty if there is no such list, or it needs a world and `w` is NULL. */
name_list world_names(const world *w, uint32_t names);

/* outcomes.c: those that every world has. */
extern const outcome core_outcomes[];
void outcomes_count_crush(world *w);

/* spawn.c. The callback fills in the def of each agent in turn, twice over. */
crowd_agent_def agent_default_def(void);
typedef bool agent_source_fn(const void *context, uint32_t number, crowd_agent_def *def, error *e);
bool spawn_agents(world *w, agent_source_fn *source, const void *context, uint32_t count,
                  crowd_agent_id *ids);
uint32_t slot_or_fail(const world *w, crowd_agent_id id);

/* All but whether there is free ground at its position. `room` receives what it would take. */
bool check_agent_def(const world *w, crowd_agent_def def, size_t *room);
/* Gives each part's blank the values of a walker whose def says nothing. */
void fill_blanks(world *w);

/* flow.c and sources.c. A source's agents come from the callback, not from its def. */
#define DEFAULT_REACH 1.0F
#define SECONDS_IN_A_DAY 86400.0F
crowd_itinerary_id add_itinerary(world *w, const crowd_itinerary_def *def);
crowd_flow_cap_id add_flow_cap(world *w, const crowd_flow_cap_def *def);
crowd_queue_id add_queue(world *w, const crowd_queue_def *def);
crowd_sign_id add_sign(world *w, const crowd_sign_def *def);
crowd_source_id add_source(world *w, const crowd_source_def *def, agent_source_fn *agent_at,
                           const void *context);
/* The same for one that was added before, and may since have been built over. */
crowd_source_id list_source(world *w, const crowd_source_def *def, agent_source_fn *agent_at,
                            const void *context);
void sources_spawn(world *w);
/* How many should have come by then, and have not. */
double source_owed_at(const source *s, uint32_t tick);
uint64_t sources_waiting(const world *w);
bool sources_will_bring(const world *w, uint32_t crowd);
bool sources_measure(world *w); /* their agents' room again, after the timeline has changed */
bool sources_have_room(const world *w, double seconds);
bool sources_make_room(world *w, double seconds);
void rails_advance(world *w);

/* Words for what uses this area or this itinerary, or NULL. Pass 0 for the other. */
const char *flow_user_of(const world *w, crowd_area_id area_id, crowd_itinerary_id itinerary_id);

/* viewers.c. Advancing finds where they are now, and sets the detail of a share of the crowd. */
bool viewers_configure(world *w, const json *given);
crowd_viewer_def viewer_default_def(void);
bool check_viewer(error *e, const crowd_viewer_def *def);
void viewers_set(world *w, const crowd_viewer_def *defs, uint32_t count);
void viewers_advance(world *w);
bool is_near_viewer(const world *w, vec3 p, float range);
/* By the built-in walls. One who is off the ground, as a camera may be, sees over them. */
bool is_in_view(const world *w, vec3 p, float range);

/* populations.c: for a source that keeps its people round the viewers. Retires those who are left
 * behind, and gives how many to bring now. */
uint32_t population_review(world *w, source *s);
bool population_roll_place(const world *w, const source *s, float z, dice *d, vec3 *p);

/* heights.c: the point, with a height in place of CROWD_ON_GROUND. */
vec3 on_ground(const world *w, vec3 p);

/* weapons.c */
crowd_nlw_id deploy_weapon(world *w, const crowd_nlw_def *given);
weapon *weapon_or_fail(const world *w, crowd_nlw_id id);
bool set_wind(world *w, vec2 wind);
bool check_aim(const world *w, crowd_nlw_def *def, const vec3 *position, const vec3 *target);
bool aim_weapon(world *w, weapon *h, const vec3 *position, const vec3 *target);

/* terrain.c */
const area *area_or_fail(const world *w, crowd_area_id id);
bool check_free_ground(const world *w, vec3 p);
bool terrain_replace(world *w, floor_plan plan);
bool terrain_set_walkable(world *w, crowd_area_id walkable);
bool terrain_set_ground(world *w, const crowd_ground_def *def);

/* The first lays the whole map out, for a world that has none yet. */
bool terrain_lay(world *w, crowd_area_id walkable, const crowd_obstacle_def *defs, uint32_t count);
bool terrain_add(world *w, const crowd_obstacle_def *defs, uint32_t count, crowd_obstacle_id *ids);
bool check_obstacle(const world *w, const crowd_obstacle_def *def);
bool terrain_remove(world *w, const obstacle *gone);
void terrain_set_door(world *w, obstacle *door, bool is_open);

/* Rebuilds the geometry that has the exclusion zones in it, leaving out one or, with 0, none. */
bool terrain_rezone(world *w, crowd_zone_id left_out);
void terrain_close_roads(world *w);

/* All that follows when a wall has come or gone. */
void terrain_note_change(world *w);

/* counters.c. One that is only listed has counted nobody, not even those who are in it. */
bool check_count_name(error *e, const char *name);
crowd_counter_id list_counter(world *w, const crowd_counter_def *def);
crowd_counter_id add_counter(world *w, const crowd_counter_def *def);
void counters_count(world *w);
crowd_count count_of_passings(passings all, const char *name);
crowd_count count_of(const world *w, uint32_t place);

/* leavers.c */
void leavers_count(world *w, uint32_t slot);
crowd_clearance clearance_of(const world *w);
bool name_area(world *w, crowd_area_id id, const char *name);
/* NULL when out of memory. */
crowd_count *exits_list(const world *w, arena *memory, uint32_t *count);

/* zones.c. One that bars the way does nothing until zones_settle, so that many can share a rebuild.
 */
crowd_zone_def zone_default_def(void);
crowd_zone_id list_zone(world *w, crowd_zone_def def);
bool zones_settle(world *w);
crowd_zone_id add_zone(world *w, const crowd_zone_def *def);
bool remove_zone(world *w, crowd_zone_id id);

/* Starts and ends those that are due. */
void zones_advance(world *w);

/* roads.c */
#define DEFAULT_ROAD_WIDTH 7.0F
bool set_roads(world *w, const crowd_road_def *defs, uint32_t count);

/* `built` may be NULL. */
void adopt_roads(world *w, roads *built);

/* The lane on whose side of the road a point is, or NULL. */
const lane *lane_under(const world *w, vec2 p);

/* Where a car may appear: in a lane if there are roads, clear of the junctions. */
bool roll_parking_place(const world *w, const area *a, float z, dice *d, vec3 *p);

/* scatter.c. Boards that are `kept` between calls spare each a look at every agent. They hold while
 * agents are only added, and none moves. NULL will do for one call. */
typedef struct dartboards dartboards;
dartboards *dartboards_make(arena *memory);
bool scatter(world *w, dartboards *kept, const area *a, float radius, uint32_t count, float z,
             vec3 *positions);
bool scatter_cars(world *w, dartboards *kept, const area *a, uint32_t count, float z,
                  vec3 *positions);

#endif
