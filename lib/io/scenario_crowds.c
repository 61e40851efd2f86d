/* A scenario's crowds. */
#include "io/scenario.h"

#include <string.h>

enum { MAX_KEYS = 512 };

const crowd_key core_crowd_keys[] = {{"name"},
                                     {"role"},
                                     {"count"},
                                     {"area"},
                                     {"positions"},
                                     {"z"},
                                     {"exit"},
                                     {"group"},
                                     {"tree"},
                                     {"variables"},
                                     {"waypoints"},
                                     {"loop"},
                                     {"reach"},
                                     {"rate"},
                                     {"start"},
                                     {"schedule"},
                                     {"period"},
                                     {"around"},
                                     {"women"},
                                     {"family_size", ROLE_BIT(CIVILIAN)},
                                     {0}};

/* Each of a crowd's keys is either a field or one of those lists'. */
typedef struct crowd_keys {
    const char *names[MAX_KEYS];
    const crowd_key *keys[MAX_KEYS];
    const field *fields[MAX_KEYS];
    uint32_t count;
} crowd_keys;

typedef struct crowd_plan {
    uint64_t seed;
    crowd_agent_def shared;
    field_draw *draws; /* of members of the def */
    uint32_t draw_count;
    float women_share; /* negative if the sex is given or unstated */
    placing places;
} crowd_plan;

static void list_key(crowd_keys *all, const char *name, const crowd_key *key, const field *f)
{
    if (all->count == MAX_KEYS || (f && !is_crowd_key(f)) ||
        name_find((name_list){all->names, all->count}, name) != NOT_FOUND)
        return;
    all->names[all->count] = name;
    all->keys[all->count] = key;
    all->fields[all->count++] = f;
}

/* The first of a name counts. */
static crowd_keys *list_keys(const loader *l)
{
    crowd_keys *all = ARENA_NEW(l->scratch, crowd_keys, 1);
    if (!all)
        return NULL;
    for (const crowd_key *key = core_crowd_keys; key->name; key++)
        list_key(all, key->name, key, NULL);
    const field *f;
    for (uint32_t i = 0; (f = field_by_index(l->world, i).field) != NULL; i++)
        list_key(all, f->name, NULL, f);
    for (const pack *const *p = built_packs; *p; p++)
        for (const crowd_key *key = (*p)->scenario ? (*p)->scenario->crowd_keys : NULL;
             key && key->name; key++)
            list_key(all, key->name, key, NULL);
    return all;
}

static uint32_t place_of_key(const crowd_keys *all, const json *given)
{
    return name_find((name_list){all->names, all->count}, given->key);
}

/* A parent, then a child, then the other parent, and then more children. */
static void make_relative(crowd_agent_def *def, struct relative who, dice *d)
{
    static const range parents_age = {25, 50}, childs_age = {3, 12};
    def->group = who.family;
    def->age = roll_in(d, who.place == 0 || who.place == 2 ? parents_age : childs_age);
    if (def->sex == CROWD_SEX_UNSTATED)
        def->sex = roll_below(d, 2) ? CROWD_SEX_FEMALE : CROWD_SEX_MALE;
}

static bool make_agent(const void *context, uint32_t number, crowd_agent_def *def, error *e)
{
    (void)e;
    const crowd_plan *plan = context;
    *def = plan->shared;
    if (plan->places.positions)
        def->position = plan->places.positions[number];
    uint64_t who = (uint64_t)def->crowd << 32 | number;
    for (const field_draw *each = plan->draws; each < plan->draws + plan->draw_count; each++) {
        value v = draw_value(*each, plan->seed, who);
        v = each->field->type == CROWD_TYPE_U8 ? (value){.u32 = v.u8} : v;
        memcpy((char *)def + each->field->in_def, &v, size_in_def(each->field));
    }
    dice d = dice_for(plan->seed, who, 0, DICE_SCENARIO);
    if (plan->women_share >= 0)
        def->sex = roll_share(&d) < plan->women_share ? CROWD_SEX_FEMALE : CROWD_SEX_MALE;
    if (plan->places.guardians)
        def->guardian = plan->places.guardians[number];
    if (plan->places.relatives)
        make_relative(def, plan->places.relatives[number], &d);
    return true;
}

uint32_t scenario_name_crowd(loader *l, const json *at, const char *name, uint32_t role_number)
{
    world *w = l->world;
    uint32_t number = w->crowd_names.count;
    if (name_intern(&w->crowd_names, &w->memory, name) != number)
        return json_fail(l->error, at, "each crowd needs a name of its own, and \"%s\" is %s", name,
                         *name ? "taken" : "none");
    l->crowd_roles[number] = (uint8_t)role_number;
    l->crowds_leave_ground[number] =
        w->roles[role_number].is_vehicle || role_number == CROWD_ROLE_EXTERNAL;
    return number;
}

static void add_draw(loader *l, const json *given, const field *f, uint32_t crowd)
{
    field_draw made = scenario_read_draw(l, given, f, crowd);
    scenario_add_command(
        l, (command){
               .kind = COMMAND_DRAW, .subject = crowd, .field = f->number, .value = made.between});
}

/* What a def has no member for is given by the timeline's first commands. */
static void draw_the_rest(loader *l, const json *crowd, const crowd_keys *all, uint32_t number)
{
    const world *w = l->world;
    JSON_EACH (given, crowd) {
        const field *f = all->fields[place_of_key(all, given)];
        if (f && !f->in_def && given->type != JSON_NULL)
            add_draw(l, given, f, number);
    }
    const json *variables = json_get(crowd, "variables");
    const name_table *names = &w->mind->variable_names;
    if (!json_has_only(l->error, variables, names_of(names)))
        return;
    JSON_EACH (given, variables)
        add_draw(l, given,
                 field_by_number(w, CROWD_FIELD_VARIABLE + name_number(names, given->key)).field,
                 number);
}

bool scenario_name_crowds(loader *l, const json *crowds)
{
    error *e = l->error;
    size_t most = (size_t)(crowds ? crowds->count : 0) + 1 + MAX_PACKS;
    l->crowd_roles = ARENA_NEW(l->scratch, uint8_t, most);
    l->crowds_leave_ground = ARENA_NEW(l->scratch, bool, most);
    const crowd_keys *all = list_keys(l);
    JSON_EACH (crowd, crowds) {
        if (failed(e) || !json_has_only(e, crowd, (name_list){all->names, all->count}))
            return false;
        const json *name = json_need(e, crowd, "name");
        json_is(e, name, JSON_STRING);
        uint32_t role_number = scenario_read_word(l, json_need(e, crowd, "role"), CROWD_NAMES_ROLE);
        uint32_t number = failed(e) ? 0 : scenario_name_crowd(l, name, name->text, role_number);
        if (!number)
            return false;
        l->crowds_leave_ground[number] |= is_word_among(json_get(crowd, "moved_by"), NAMES("host"));
        draw_the_rest(l, crowd, all, number);
    }
    return !failed(e);
}

uint32_t scenario_read_crowd(loader *l, const json *name)
{
    if (!json_is(l->error, name, JSON_STRING))
        return 0;
    name_list all = names_of(&l->world->crowd_names);
    uint32_t number = name_number(&l->world->crowd_names, name->text);
    if (number && number != NOT_FOUND)
        return number;
    json_choice(l->error, name, "crowd", (name_list){all.names + 1, all.count - 1}, 0);
    return 0;
}

static void read_shared(loader *l, const json *crowd, const crowd_keys *all, crowd_plan *plan)
{
    error *e = l->error;
    world *w = l->world;
    crowd_agent_def *def = &plan->shared;
    def->role = l->crowd_roles[def->crowd];
    scenario_read_word(l, json_get(crowd, "tree"), CROWD_NAMES_TREE);
    def->tree = json_string(e, json_get(crowd, "tree"), NULL);
    def->position.z =
        json_float(e, json_get(crowd, "z"), -CROWD_WORLD_EXTENT, CROWD_WORLD_EXTENT, 0);
    scenario_read_way(l, crowd, def);
    const json *group = json_get(crowd, "group");
    def->group = group ? scenario_read_label(l, &w->group_names, &w->memory, group) : 0;
    plan->women_share = json_float(e, json_get(crowd, "women"), 0, 1, -1);
    if (json_get(crowd, "women") && json_get(crowd, "sex"))
        json_error(e, json_get(crowd, "women"), "give either \"women\" or \"sex\"");
    plan->draws = ARENA_NEW(l->scratch, field_draw, crowd->count);
    JSON_EACH (given, crowd) {
        const crowd_key *key = all->keys[place_of_key(all, given)];
        const field *f = all->fields[place_of_key(all, given)];
        if (failed(e) || given->type == JSON_NULL)
            continue;
        if (f && f->in_def)
            plan->draws[plan->draw_count++] = scenario_read_draw(l, given, f, def->crowd);
        else if (key && scenario_suits_roles(l, given, key->roles, def->crowd) && key->read)
            key->read(l, given, def);
    }
}

static const float *read_schedule(loader *l, const json *list, uint32_t *count)
{
    if (!json_is(l->error, list, JSON_ARRAY))
        return NULL;
    if (!list->count || list->count > MAX_SCHEDULE)
        json_error(l->error, list, "a schedule has from 1 to %d factors", MAX_SCHEDULE);
    float *factors = ARENA_NEW(l->scratch, float, list->count);
    JSON_EACH (item, list)
        if (!failed(l->error))
            factors[(*count)++] = json_float(l->error, item, 0, 1000, 0);
    return factors;
}

/* With a rate, or kept around the viewers, the crowd comes in over time. */
static bool add_as_source(loader *l, const json *crowd, const crowd_plan *plan)
{
    enum { MOST_KINDS = 1024, SECONDS_TO_RENEW = 10 };
    error *e = l->error;
    const json *unfit = json_get(crowd, json_get(crowd, "positions")     ? "positions"
                                        : json_get(crowd, "family_size") ? "family_size"
                                                                         : "children_of");
    if (unfit)
        return json_fail(e, unfit, "a crowd with %s cannot have \"%s\"",
                         json_get(crowd, "rate") ? "a \"rate\"" : "\"around\"", unfit->key);
    crowd_source_def def = {.area = scenario_read_area(l, json_need(e, crowd, "area"))};
    def.count = json_whole(e, json_need(e, crowd, "count"), 0, MAX_AGENTS, 0);
    def.around = json_float(e, json_get(crowd, "around"), 1, CROWD_WORLD_EXTENT, 0);
    def.rate = json_float(e, json_get(crowd, "rate"), 1e-6F, 1e5F,
                          clamp_f((float)def.count / SECONDS_TO_RENEW, 1, 1e5F));
    def.delay = json_float(e, json_get(crowd, "start"), 0, MAX_DELAY, 0);
    def.schedule = read_schedule(l, json_get(crowd, "schedule"), &def.schedule_count);
    def.period = json_float(e, json_get(crowd, "period"), 1, MAX_DELAY, SECONDS_IN_A_DAY);
    def.agent_count = min_u(def.count, MOST_KINDS);
    if (failed(e) || !def.count)
        return !failed(e);
    scenario_note_time(l, json_get(crowd, "start"));
    if (l->world->roles[plan->shared.role].is_vehicle)
        scenario_claim(l, (claim){json_get(crowd, "area"), "this area", .area = def.area,
                                  .is_for_cars = true});
    const source *added =
        registry_find(&l->world->sources, add_source(l->world, &def, make_agent, plan));
    if (added && def.schedule && !(source_owed_at(added, ticks_in(l->world->script->duration)) > 0))
        scenario_warn(
            l, json_get(crowd, "schedule"),
            "this brings nobody within the scenario's \"duration\"; its \"period\" is %g s",
            (double)def.period);
    return blame_if_failed(l, crowd);
}

static bool add_at_once(loader *l, const json *crowd, crowd_plan *plan)
{
    if (json_get(crowd, "start"))
        return json_fail(l->error, json_get(crowd, "start"),
                         "\"start\" goes with \"rate\"; to have people wait, use \"delay\"");
    plan->places.shared = &plan->shared;
    if (!scenario_place_crowd(l, crowd, &plan->places))
        return false;
    spawn_agents(l->world, make_agent, plan, plan->places.count, NULL);
    return blame_if_failed(l, crowd);
}

bool scenario_spawn_crowds(loader *l, const json *crowds)
{
    uint32_t number = 0;
    const crowd_keys *all = list_keys(l);
    JSON_EACH (crowd, all ? crowds : NULL) {
        crowd_plan plan = {.seed = l->world->seed, .shared = agent_default_def()};
        plan.shared.crowd = ++number;
        read_shared(l, crowd, all, &plan);
        goes_with(l->error, crowd, "schedule", "rate");
        goes_with(l->error, crowd, "period", "schedule");
        bool is_source = json_get(crowd, "rate") || json_get(crowd, "around");
        if (failed(l->error) ||
            !(is_source ? add_as_source(l, crowd, &plan) : add_at_once(l, crowd, &plan)))
            return false;
    }
    return all != NULL;
}
