/* A scenario's compounds and squads. */
#include "io/scenario.h"
#include "packs/forces/commands.h"

#define ORDER_KEYS                                                                                 \
    "task", "from", "to", "facing", "distance", "gate", "waypoints", "ladder", "force", "crowd",   \
        "between", "exit", "rate"

enum { COMMAND_SQUAD = 9, COMMAND_ANNOUNCE = FORCES_PACK * FIELDS_OF_PACK };

/* Squads hold their fire in a full world, so its room for weapons bears on the run. That comes in
 * steps, so that the console, which sets one step aside, gives them the same as any other host. */
enum { WEAPONS_OF_SQUADS = 32, MOST_WEAPONS_OF_SQUADS = 1024, WEAPON_ROOM_STEP = 64 };

/* What loading keeps until it is done. */
typedef struct site {
    name_table squad_names, gate_names, identity_names;
    squad_order *first_orders;
    struct named_gate {
        crowd_compound_id compound;
        uint32_t gate;
    } gates[(MAX_COMPOUNDS + 1) * MAX_GATES]; /* for each of those names */
} site;

static site *site_of(const loader *l)
{
    return l->notes[FORCES_PACK];
}

static json *add_object(loader *l, json *parent, const json *key)
{
    json *added = json_copy(l->scratch,
                            &(json){.type = JSON_OBJECT, .source = key->source, .key = key->text});
    if (added && parent)
        json_put(parent, json_link_to_key(parent, key->text), added);
    return added;
}

/* A force needs no declaring: whatever names one adds it to the model. */
static json *layer_of_forces(loader *l, const json *root)
{
    static const char *const lists[] = {"squads", "crowds", "timeline"};
    json *layer = add_object(l, NULL, &(json){.source = root->source});
    json *section = add_object(l, layer, &(json){.source = root->source, .text = "forces"});
    json *named = add_object(l, section, &(json){.source = root->source, .text = "named"});
    for (uint32_t i = 0; !failed(l->error) && i < COUNT_OF(lists); i++) {
        JSON_EACH (entry, json_get(root, lists[i])) {
            const json *name = json_get(entry, "force");
            if (!json_is(l->error, name, JSON_STRING) || same_word(name->text, "default") ||
                json_get(named, name->text))
                continue;
            if (named->count == MAX_FORCES - 1)
                json_error(l->error, name, "a world has at most %d named forces", MAX_FORCES - 1);
            else
                add_object(l, named, name);
        }
    }
    return !failed(l->error) && named->count ? layer : NULL;
}

static uint32_t plan(loader *l, const json *root, world_recipe *recipe)
{
    recipe->model_layers[2] = layer_of_forces(l, root);
    const json *squads = json_get(root, "squads");
    uint32_t armed = 0;
    JSON_EACH (entry, squads)
        armed += json_get(entry, "ladder") != NULL;
    JSON_EACH (entry, json_get(root, "timeline"))
        armed +=
            json_get(entry, "ladder") || is_word_among(json_get(entry, "task"), NAMES("charge"));
    uint32_t theirs = max_u(min_u(2 * armed, MOST_WEAPONS_OF_SQUADS), WEAPONS_OF_SQUADS);
    if (armed || recipe->def.max_squads)
        l->weapons = ((l->weapons + theirs - 1) / WEAPON_ROOM_STEP + 1) * WEAPON_ROOM_STEP;
    return squads ? squads->count : 0;
}

/* Returns the name's number, or NOT_FOUND. */
static uint32_t add_name(loader *l, name_table *table, const json *name, const char *what)
{
    if (!json_is(l->error, name, JSON_STRING))
        return NOT_FOUND;
    if (name_number(table, name->text) == NOT_FOUND)
        return name_intern(table, l->scratch, name->text);
    json_error(l->error, name, "there is already a %s named \"%s\"", what, name->text);
    return NOT_FOUND;
}

static uint32_t read_gates(loader *l, const json *list, crowd_segment *gates)
{
    error *e = l->error;
    uint32_t count = 0;
    if (json_is(e, list, JSON_ARRAY) && (!list->count || list->count > MAX_GATES))
        json_error(e, list, "a compound has from 1 to %d gates", MAX_GATES);
    JSON_EACH (gate, list) {
        if (failed(e) || !json_has_only(e, gate, NAMES("name", "from", "to")))
            break;
        uint32_t number = add_name(l, &site_of(l)->gate_names, json_get(gate, "name"), "gate");
        if (number != NOT_FOUND)
            site_of(l)->gates[number] =
                (struct named_gate){forces_of(l->world)->tallies.last_compound + 1, count};
        gates[count].from = flat(scenario_read_point(l, json_need(e, gate, "from")));
        gates[count++].to = flat(scenario_read_point(l, json_need(e, gate, "to")));
    }
    return count;
}

static bool read_compound(loader *l, const json *entry)
{
    error *e = l->error;
    crowd_segment gates[MAX_GATES];
    json_has_only(e, entry, NAMES("name", "area", "wall", "gates"));
    json_string(e, json_get(entry, "name"), NULL);
    crowd_compound_def def = {.area = scenario_read_area(l, json_need(e, entry, "area")),
                              .gates = gates};
    def.wall = scenario_read_word(l, json_get(entry, "wall"), CROWD_NAMES_WALL);
    def.gate_count = read_gates(l, json_need(e, entry, "gates"), gates);
    compound planned;
    crowd_obstacle_def wall;
    if (failed(e))
        return false;
    if (!plan_compound(l->world, &def, &planned, &wall))
        return blame_if_failed(l, entry);
    list_compound(l->world, planned, wall.area ? scenario_add_obstacle(l, entry, wall) : 0);
    return !failed(e);
}

static bool read_compounds(loader *l, const json *list)
{
    if (!json_is(l->error, list, JSON_ARRAY))
        return !failed(l->error);
    JSON_EACH (entry, list)
        if (failed(l->error) || !read_compound(l, entry))
            return false;
    return true;
}

#define TASK(name) (1U << CROWD_SQUAD_TASK_##name)

/* A key that the task would ignore is more likely a slip than meant. */
static void check_keys_suit_task(error *e, const json *entry, uint32_t task)
{
    static const struct {
        const char *key;
        uint32_t needing, allowing;
    } owners[] = {{"distance", TASK(ADVANCE) | TASK(WITHDRAW) | TASK(CHARGE), TASK(DISPERSE)},
                  {"gate", TASK(GUARD)},
                  {"waypoints", TASK(PATROL)},
                  {"suspect", TASK(ARREST), TASK(SNATCH)},
                  {"crowd", TASK(ESCORT), TASK(CONTAIN)},
                  {"between", 0, TASK(SEPARATE)},
                  {"exit", 0, TASK(DISPERSE) | TASK(FILTER)},
                  {"rate", 0, TASK(FILTER)}};
    for (uint32_t i = 0; i < COUNT_OF(owners); i++) {
        if (owners[i].needing >> task & 1)
            json_need(e, entry, owners[i].key);
        else if (json_get(entry, owners[i].key) && !(owners[i].allowing >> task & 1))
            json_error(e, json_get(entry, owners[i].key), "\"%s\" does nothing for the task \"%s\"",
                       owners[i].key, fixed_names(CROWD_NAMES_SQUAD_TASK).names[task]);
    }
}

static void read_crowds(loader *l, const json *entry, squad_order *order)
{
    const json *between = json_get(entry, "between");
    order->crowd = scenario_read_crowd(l, json_get(entry, "crowd"));
    if (!json_is(l->error, between, JSON_ARRAY))
        return;
    if (between->count != 2) {
        json_error(l->error, between, "\"between\" is the names of two crowds");
        return;
    }
    order->crowd = scenario_read_crowd(l, between->first);
    order->other_crowd = scenario_read_crowd(l, between->first->next);
}

static squad_order read_order(loader *l, const json *entry)
{
    error *e = l->error;
    squad_order order = {
        .task = scenario_read_word(l, json_get(entry, "task"), CROWD_NAMES_SQUAD_TASK)};
    check_keys_suit_task(e, entry, order.task);
    order.from = scenario_read_place(l, json_get(entry, "from"), "this end of the line");
    order.to = scenario_read_place(l, json_get(entry, "to"), "this end of the line");
    order.facing = scenario_read_point(l, json_get(entry, "facing"));
    order.distance = json_float(e, json_get(entry, "distance"), 0.01F, CROWD_WORLD_EXTENT, 0);
    order.ladder = json_choice(e, json_get(entry, "ladder"), "ladder",
                               world_names(l->world, CROWD_NAMES_LADDER), NOT_FOUND);
    uint32_t gate = json_choice(e, json_get(entry, "gate"), "gate",
                                names_of(&site_of(l)->gate_names), NOT_FOUND);
    if (gate != NOT_FOUND) {
        order.compound = site_of(l)->gates[gate].compound;
        order.gate = site_of(l)->gates[gate].gate;
    }
    const json *force = json_get(entry, "force");
    order.force = force ? scenario_read_word(l, force, CROWD_NAMES_FORCE) : NOT_FOUND;
    order.rate = json_float(e, json_get(entry, "rate"), 0.001F, CROWD_TICKS_PER_SECOND, 0);
    order.exit = scenario_read_destination(l, json_get(entry, "exit"), "this exit", 0);
    read_crowds(l, entry, &order);
    crowd_agent_def way = {0};
    if (json_get(entry, "waypoints"))
        scenario_read_way(l, entry, &way);
    order.itinerary = way.itinerary;
    if (!failed(e) && !check_squad_order(l->world, &order))
        json_blame(e, entry);
    return order;
}

static bool read_squads(loader *l, const json *list)
{
    error *e = l->error;
    if (json_is(e, list, JSON_ARRAY))
        site_of(l)->first_orders = ARENA_NEW(l->scratch, squad_order, list->count);
    JSON_EACH (entry, list) {
        if (failed(e) || !json_has_only(e, entry, NAMES("name", ORDER_KEYS)))
            return false;
        if (is_word_among(json_get(entry, "task"), NAMES("arrest", "snatch", "charge")))
            return json_fail(
                e, json_get(entry, "task"),
                "order an arrest, a snatch or a charge with a \"command\" in the timeline");
        add_name(l, &site_of(l)->squad_names, json_need(e, entry, "name"), "squad");
        squad_order order = read_order(l, entry);
        if (!failed(e) && !add_squad(l->world, &order))
            json_blame(e, entry);
        if (!failed(e))
            site_of(l)->first_orders[site_of(l)->squad_names.count - 1] = order;
    }
    return !failed(e);
}

static void note_squads_joined(const loader *l, const json *entries, bool *is_joined)
{
    JSON_EACH (entry, entries) {
        const json *name = json_get(entry, "squad");
        uint32_t number = name && name->type == JSON_STRING && !json_get(entry, "task")
                              ? name_number(&site_of(l)->squad_names, name->text)
                              : NOT_FOUND;
        if (number != NOT_FOUND)
            is_joined[number] = true;
    }
}

static void warn_of_empty_squads(loader *l, const json *root)
{
    bool *is_joined = ARENA_NEW(l->scratch, bool, site_of(l)->squad_names.count + 1);
    if (!is_joined)
        return;
    note_squads_joined(l, json_get(root, "crowds"), is_joined);
    note_squads_joined(l, json_get(root, "timeline"), is_joined);
    JSON_EACH (squad, json_get(root, "squads"))
        if (!*is_joined++)
            scenario_warn(l, squad, "this squad has no officers; name it as a crowd's \"squad\"");
}

/* Once the crowds are there, to show how high the ground is. */
static void place_squads(loader *l, const json *root)
{
    world *w = l->world;
    warn_of_empty_squads(l, root);
    /* Its own officers are the best guide to the height of a squad's ground. */
    for (uint32_t slot = 0; site_of(l)->squad_names.count && slot < w->agents.count; slot++) {
        if (!duty_of(w, slot)->squad)
            continue;
        squad_order *order = &site_of(l)->first_orders[duty_of(w, slot)->squad - 1];
        order->from = level_with(order->from, w->agents.position[slot].z);
        order->to = level_with(order->to, w->agents.position[slot].z);
        order->facing = level_with(order->facing, w->agents.position[slot].z);
    }
    for (uint32_t i = 0; i < site_of(l)->squad_names.count; i++)
        command_squad(w, squad_or_fail(w, i + 1), &site_of(l)->first_orders[i]);
}

/* They have the ids 1, 2, 3 and so on, in the order of the file. */
uint32_t scenario_read_squad(loader *l, const json *name)
{
    return name ? json_choice(l->error, name, "squad", names_of(&site_of(l)->squad_names), 0) + 1
                : 0;
}

static uint32_t read_suspect(loader *l, const json *name)
{
    uint32_t number = scenario_read_crowd(l, name);
    if (!failed(l->error) && !may_be_arrested(l->world, l->crowd_roles[number]))
        json_blame(l->error, name);
    return number;
}

uint32_t scenario_read_identity(loader *l, const json *name)
{
    return 1 + scenario_read_label(l, &site_of(l)->identity_names, l->scratch, name);
}

static void lay_out(loader *l, const json *root)
{
    l->notes[FORCES_PACK] = ARENA_NEW(l->scratch, site, 1);
    if (site_of(l))
        read_compounds(l, json_get(root, "compounds"));
}

/* Once the crowds have names, for a task may be about one. */
static void form_squads(loader *l, const json *root)
{
    read_squads(l, json_get(root, "squads"));
}

const scenario_part forces_scenario = {
    KEYS("compounds", "squads"),
    (const crowd_key[]){{"children_of", ROLE_BIT(DEMONSTRATOR)}, {0}},
    plan,
    {[STAGE_LAY_OUT] = lay_out, [STAGE_NAME] = form_squads, [STAGE_FINISH] = place_squads},
};

/* A suspect is the first of the crowd in its value. */
static void read_command(loader *l, const json *entry)
{
    command c = {.value.numbers = {0}};
    c.subject = scenario_read_squad(l, json_need(l->error, entry, "squad"));
    if (failed(l->error))
        return;
    squad_order given = read_order(l, entry);
    PUT_DETAILS(&c, given);
    if (json_get(entry, "suspect"))
        c.value.u32 = read_suspect(l, json_get(entry, "suspect"));
    scenario_add_command(l, c);
}

static void order_squad(world *w, command *c)
{
    squad *s = squad_or_fail(w, c->subject);
    squad_order given;
    GET_DETAILS(c, given);
    crowd_agent_id ids[AGENTS_OF_COMMAND] = {0};
    agents_present(w, c, c->value.u32, ids);
    given.suspect = c->value.u32 && !c->agents[0] ? first_of_crowd(w, c->value.u32) : ids[0];
    if (s)
        command_squad(w, s, &given);
}

static crowd_needs needs_of_suspect(const world *w, const command *c)
{
    return (crowd_needs){c->value.u32, part_bit(&w->parts, c->value.u32 ? PART_BYSTANDER : 0)};
}

static const saved_member saved_order[] = {
    SAVED(squad_order, 12, suspect),
    SAVED(squad_order, 13, task),
    SAVED_POINTS(squad_order, 14, from, POINTS_MATTER | 1),
    SAVED_POINTS(squad_order, 15, to, POINTS_MATTER | 1),
    SAVED_POINTS(squad_order, 16, facing, POINTS_MATTER | 1),
    SAVED(squad_order, 17, distance),
    SAVED(squad_order, 18, compound),
    SAVED(squad_order, 19, gate),
    SAVED(squad_order, 20, itinerary),
    SAVED(squad_order, 21, ladder),
    SAVED(squad_order, 22, force),
    SAVED(squad_order, 23, crowd),
    SAVED(squad_order, 24, other_crowd),
    SAVED(squad_order, 25, exit),
    SAVED(squad_order, 26, rate),
    {0},
};

static crowd_area_id exit_of_order(const command *c)
{
    squad_order given;
    GET_DETAILS(c, given);
    return given.exit;
}

static void read_announcement(loader *l, const json *entry)
{
    error *e = l->error;
    crowd_announcement_def def = announcement_default_def();
    def.say = scenario_read_word(l, json_need(e, entry, "say"), CROWD_NAMES_SAY);
    def.position = scenario_read_place(l, json_need(e, entry, "position"), "this speaker");
    def.reach = json_float(e, json_get(entry, "reach"), 0, FARTHEST_STIMULUS, CROWD_AUTO);
    def.target = scenario_read_place(l, json_get(entry, "target"), "this place to gather");
    def.exit = scenario_read_destination(l, json_get(entry, "exit"), "this exit", 0);
    def.force = scenario_read_word(l, json_get(entry, "force"), CROWD_NAMES_FORCE);
    command c = {0};
    PUT_DETAILS(&c, def);
    if (failed(e))
        return;
    check_announcement(l->world, &def);
    if (blame_if_failed(l, entry))
        scenario_add_command(l, c);
}

static void make_announcement(world *w, command *c)
{
    crowd_announcement_def def;
    GET_DETAILS(c, def);
    announce(w, &def);
}

static crowd_area_id exit_announced(const command *c)
{
    crowd_announcement_def def;
    GET_DETAILS(c, def);
    return def.exit;
}

const command_type forces_commands[] = {
    {"command", COMMAND_SQUAD, KEYS("squad", "suspect", ORDER_KEYS), read_command, order_squad,
     saved_order, .area_needed = exit_of_order, .needs = needs_of_suspect, .takes_agents = true},
    {"announce", COMMAND_ANNOUNCE, KEYS("say", "position", "reach", "target", "exit", "force"),
     read_announcement, make_announcement,
     SAVED_WHOLE(crowd_announcement_def, 32,
                 POINTS_MATTER | POINT_AT(crowd_announcement_def, position) |
                     POINT_AT(crowd_announcement_def, target)),
     .area_needed = exit_announced},
    {0},
};
