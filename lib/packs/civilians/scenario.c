/* A scenario's atmosphere, incidents and orders. */
#include "io/scenario.h"
#include "packs/civilians/commands.h"

#define FAR_OVERHEAD 10.0F /* m */

enum { COMMAND_INCIDENT = 5, COMMAND_ATMOSPHERE = 6, COMMAND_ORDER = 7 };

static uint32_t plan(loader *l, const json *root, world_recipe *recipe)
{
    (void)l;
    (void)recipe;
    uint32_t incidents = 0;
    JSON_EACH (entry, json_get(root, "timeline"))
        incidents += is_word_among(json_get(entry, "do"), NAMES("incident"));
    return incidents + civilians_pack.room.usual; /* and as many for the host, and for rammings */
}

static void set_scene(loader *l, const json *root)
{
    const json *given = json_get(root, "atmosphere");
    if (given)
        set_atmosphere(l->world, scenario_read_word(l, given, CROWD_NAMES_ATMOSPHERE));
}

const scenario_part civilians_scenario = {KEYS("atmosphere"), .plan = plan,
                                          .stages[STAGE_SET_SCENE] = set_scene};

static void read_incident(loader *l, const json *entry)
{
    error *e = l->error;
    crowd_incident_def def = incident_default_def();
    def.kind = scenario_read_word(l, json_need(e, entry, "kind"), CROWD_NAMES_INCIDENT);
    def.magnitude = scenario_read_word(l, json_get(entry, "size"), CROWD_NAMES_MAGNITUDE);
    def.position = scenario_read_point(l, json_need(e, entry, "position"));
    scenario_claim(l, (claim){json_get(entry, "position"), "this incident", .point = def.position,
                              .height = FAR_OVERHEAD});
    def.shooter = scenario_read_point(l, json_get(entry, "shooter"));
    def.lethal_radius = json_float(e, json_get(entry, "lethal_radius"), 0, MAX_LETHAL_RADIUS, 0);
    command c = {0};
    PUT_DETAILS(&c, def);
    def.position = level_with(def.position, 0);
    def.shooter = level_with(def.shooter, 0);
    if (!failed(e) && !check_incident(&def, e))
        json_blame(e, entry);
    scenario_add_command(l, c);
}

static void happen(world *w, command *c)
{
    crowd_incident_def def;
    GET_DETAILS(c, def);
    report_incident(w, def);
}

static void read_atmosphere(loader *l, const json *entry)
{
    command c = {.value.numbers = {0}};
    c.value.u32 =
        scenario_read_word(l, json_need(l->error, entry, "atmosphere"), CROWD_NAMES_ATMOSPHERE);
    scenario_add_command(l, c);
}

static void change_atmosphere(world *w, command *c)
{
    set_atmosphere(w, c->value.u32);
}

/* Whoever is followed is the first of the crowd in its value. */
static void read_order(loader *l, const json *entry)
{
    error *e = l->error;
    command c = {.value.numbers = {0}};
    c.subject = scenario_read_crowd(l, json_need(e, entry, "crowd"));
    crowd_order_def def = order_default_def();
    def.kind = scenario_read_word(l, json_need(e, entry, "order"), CROWD_NAMES_ORDER);
    scenario_suits_roles(l, json_get(entry, "order"), TOWNSFOLK, c.subject);
    def.area = scenario_read_destination(l, json_get(entry, "area"), "this area", c.subject);
    crowd_agent_def way = {.crowd = c.subject};
    scenario_read_way(l, entry, &way);
    def.itinerary = way.itinerary;
    range pause =
        json_range(e, json_get(entry, "pause"), 0, LONGEST_PAUSE, (range){CROWD_AUTO, CROWD_AUTO});
    def.pause = (vec2){pause.low, pause.high};
    if (def.kind == CROWD_ORDER_FOLLOW)
        c.value.u32 = scenario_read_crowd(l, json_need(e, entry, "follow"));
    else if (json_get(entry, "follow"))
        json_error(e, json_get(entry, "follow"), "\"follow\" goes with the order \"follow\"");
    else if (def.kind != CROWD_ORDER_NONE && !def.area && !def.itinerary)
        json_error(e, entry, "this order needs an \"area\" or \"waypoints\"");
    PUT_DETAILS(&c, def);
    scenario_add_command(l, c);
}

static void give_order_of(world *w, const command *c, const crowd_filter *to)
{
    crowd_order_def def;
    GET_DETAILS(c, def);
    def.followed = c->value.u32 ? first_of_crowd(w, c->value.u32) : 0;
    give_order(w, to, &def);
}

static void order_crowd(world *w, command *c)
{
    crowd_agent_id ids[AGENTS_OF_COMMAND];
    crowd_filter filter = {.crowd = c->subject, .ids = c->agents[0] ? ids : NULL};
    filter.id_count = agents_present(w, c, c->subject, ids);
    give_order_of(w, c, &filter);
}

static void order_newcomer(world *w, const command *c, uint32_t slot)
{
    crowd_agent_id id = w->agents.id[slot];
    give_order_of(w, c, &(crowd_filter){.ids = &id, .id_count = 1});
}

static crowd_area_id area_ordered(const command *c)
{
    crowd_order_def def;
    GET_DETAILS(c, def);
    return def.area;
}

/* An order holds for whole families, whichever crowds they are in. */
static crowd_needs needs_of_order(const world *w, const command *c)
{
    (void)c;
    return (crowd_needs){0, part_bit(&w->parts, PART_ROUTINE)};
}

const command_type civilians_commands[] = {
    {"incident", COMMAND_INCIDENT, KEYS("kind", "size", "position", "shooter", "lethal_radius"),
     read_incident, happen,
     SAVED_WHOLE(crowd_incident_def, 9,
                 POINTS_MATTER | POINT_AT(crowd_incident_def, position) |
                     POINT_AT(crowd_incident_def, shooter))},
    {"order", COMMAND_ORDER,
     KEYS("crowd", "order", "area", "waypoints", "loop", "reach", "follow", "pause"), read_order,
     order_crowd, SAVED_WHOLE(crowd_order_def, 10, 0), order_newcomer, area_ordered, needs_of_order,
     .takes_agents = true},
    {"atmosphere", COMMAND_ATMOSPHERE, KEYS("atmosphere"), read_atmosphere, change_atmosphere},
    {0},
};
