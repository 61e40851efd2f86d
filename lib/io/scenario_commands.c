/* The core's commands of the timeline: how each is read, and carried out. */
#include "io/scenario.h"

enum { MAX_KEYS = 512 };

/* Any other key names a field. Null clears a goal, an exit or a place to roam. */
static void read_set(loader *l, const json *entry)
{
    const char *keys[MAX_KEYS] = {"at", "do", "crowd"};
    const field *fields[MAX_KEYS] = {NULL}, *f;
    uint32_t count = 3;
    for (uint32_t i = 0; count < MAX_KEYS && (f = field_by_index(l->world, i).field) != NULL; i++) {
        fields[count] = f;
        keys[count] = f->name;
        count += is_set_key(f);
    }
    if (!json_has_only(l->error, entry, (name_list){keys, count}))
        return;
    command c = {.subject = scenario_read_crowd(l, json_need(l->error, entry, "crowd"))};
    JSON_EACH (member, entry) {
        f = fields[name_find((name_list){keys, count}, member->key)];
        if (!f)
            continue;
        bool is_cleared = member->type == JSON_NULL && may_be_cleared(f);
        c.field = f->number;
        if (!scenario_read_value(l, is_cleared ? NULL : member, f, c.subject, &c.value) ||
            !scenario_suits_field(l, member, f, c.subject) || !scenario_add_command(l, c))
            return;
    }
}

static void read_stance(loader *l, const json *entry)
{
    if (json_need(l->error, entry, "stance"))
        read_set(l, entry);
}

static void write_to_agent(world *w, const command *c, uint32_t slot)
{
    field_view view = field_by_number(w, c->field);
    const field *f = view.field;
    if (!f || !(f->flags & WRITABLE))
        return;
    value v = c->kind == COMMAND_DRAW
                  ? draw_value((field_draw){f, c->value}, w->seed, w->agents.id[slot])
                  : c->value;
    v = value_for(w, f, slot, v);
    if (field_check(w, f, v) && field_suits(w, f, slot, v))
        field_store(w, view, slot, v);
    if (f->number == CROWD_FIELD_EXIT && !v.u32)
        w->agents.exposure[slot] |= TAKES_NO_EXIT;
}

static void for_each_addressed(world *w, const command *c,
                               void (*visit)(world *w, const command *c, uint32_t slot))
{
    crowd_agent_id ids[AGENTS_OF_COMMAND];
    bool names_agents = c->agents[0] != 0;
    uint32_t count = names_agents ? agents_present(w, c, c->subject, ids) : w->agents.count;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t slot = names_agents ? agents_slot(&w->agents, ids[i]) : i;
        if (w->agents.crowd[slot] == c->subject)
            visit(w, c, slot);
    }
}

static void write_to_crowd(world *w, command *c)
{
    for_each_addressed(w, c, write_to_agent);
}

/* What befalls those present, such as death or a pause, is not meant for those who come later. */
static void write_to_newcomer(world *w, const command *c, uint32_t slot)
{
    if (c->kind == COMMAND_DRAW ||
        (c->field != CROWD_FIELD_HEALTH && c->field != CROWD_FIELD_INJURY &&
         c->field != CROWD_FIELD_DOSE && c->field != CROWD_FIELD_DELAY))
        write_to_agent(w, c, slot);
}

static crowd_needs needs_of_write(const world *w, const command *c)
{
    const field *f = field_by_number(w, c->field).field;
    uint32_t part = c->field == CROWD_FIELD_DELAY      ? PART_ERRAND
                    : c->field == CROWD_FIELD_MOVED_BY ? PART_HOSTED
                    : f                                ? f->part
                                                       : 0;
    bool is_tree = c->field == CROWD_FIELD_TREE && c->value.u32 < w->mind->tree_names.count;
    return (crowd_needs){c->subject,
                         is_tree ? w->mind->trees[c->value.u32].parts : part_bit(&w->parts, part)};
}

static crowd_area_id area_written(const command *c)
{
    return c->field == CROWD_FIELD_EXIT || c->field == CROWD_FIELD_ROAM ? c->value.u32 : 0;
}

/* One that is aimed again, or is blown along, may yet come to the ground. */
static void claim_ground_for(loader *l, const json *entry, const crowd_nlw_def *def)
{
    bool is_disc = def->shape == CROWD_SHAPE_DISC;
    bool may_move = (l->timeline.has_aim && json_get(entry, "name")) ||
                    (l->timeline.has_wind && def->drift > 0);
    float reach = is_disc ? def->radius
                  : def->shape == CROWD_SHAPE_SEGMENT
                      ? distance_between(flat(def->position), flat(def->target))
                      : def->range;
    scenario_claim(l, (claim){json_get(entry, "position"), "this weapon", !may_move,
                              .point = def->position, reach,
                              is_disc ? max_f(def->height, STOREY_HEIGHT) : 0});
    if (!is_disc && def->target.z != CROWD_ON_GROUND)
        scenario_claim(l, (claim){json_get(entry, "target"), "this target", .point = def->target,
                                  CROWD_WORLD_EXTENT, max_f(def->height, STOREY_HEIGHT)});
}

static void read_deploy(loader *l, const json *entry)
{
    error *e = l->error;
    const weapons *all = &l->world->weapons;
    uint32_t preset =
        json_choice(e, json_need(e, entry, "nlw"), "weapon", names_of(&all->preset_names), 0);
    crowd_nlw_def def = all->presets[preset];
    weapon_read_def(entry, &def, e);
    def.force = scenario_read_word(l, json_get(entry, "force"), CROWD_NAMES_FORCE);
    def.position = scenario_read_point(l, json_need(e, entry, "position"));
    const json *target =
        def.shape == CROWD_SHAPE_DISC ? json_get(entry, "target") : json_need(e, entry, "target");
    def.target = target ? scenario_read_point(l, target) : def.position;
    const char *name = json_string(e, json_get(entry, "name"), NULL);
    if (failed(e))
        return;
    command c = {0};
    PUT_DETAILS(&c, def);
    claim_ground_for(l, entry, &def);
    def.position = level_with(def.position, 0);
    def.target = level_with(def.target, 0);
    weapon_check_def(all, &def, e);
    uint32_t number = name ? name_intern(&l->timeline.weapon_names, l->scratch, name) : NOT_FOUND;
    if (number != NOT_FOUND)
        l->timeline.weapons[number] = l->world->script->count;
    if (blame_if_failed(l, entry))
        scenario_add_command(l, c);
}

static void deploy(world *w, command *c)
{
    crowd_nlw_def def;
    GET_DETAILS(c, def);
    c->deployed = deploy_weapon(w, &def);
}

static uint32_t read_named(error *e, const json *name, const char *what, const name_table *table,
                           const uint32_t *meanings)
{
    uint32_t number = name_number(table, json_string(e, name, ""));
    if (number == NOT_FOUND)
        json_choice(e, name, what, names_of(table), 0);
    return number == NOT_FOUND ? 0 : meanings[number];
}

static command for_weapon(loader *l, const json *entry)
{
    return (command){.subject = read_named(l->error, json_need(l->error, entry, "name"),
                                           "weapon, among those deployed by then,",
                                           &l->timeline.weapon_names, l->timeline.weapons)};
}

/* One that has run out is simply past commanding. */
static weapon *weapon_of(world *w, const command *c)
{
    return c->subject < w->script->count
               ? weapons_find(&w->weapons, w->script->commands[c->subject].deployed)
               : NULL;
}

static void read_aim(loader *l, const json *entry)
{
    command c = for_weapon(l, entry);
    if (!json_get(entry, "position") && !json_get(entry, "target"))
        json_error(l->error, entry, "\"aim\" needs a \"position\", a \"target\" or both");
    crowd_nlw_def def = {.position =
                             scenario_read_place(l, json_get(entry, "position"), "this weapon")};
    def.target = scenario_read_point(l, json_get(entry, "target"));
    PUT_DETAILS(&c, def);
    scenario_add_command(l, c);
}

static void aim_again(world *w, command *c)
{
    crowd_nlw_def def;
    GET_DETAILS(c, def);
    if (weapon_of(w, c))
        aim_weapon(w, weapon_of(w, c), is_somewhere(def.position) ? &def.position : NULL,
                   is_somewhere(def.target) ? &def.target : NULL);
}

static void read_stop(loader *l, const json *entry)
{
    scenario_add_command(l, for_weapon(l, entry));
}

static void stop(world *w, command *c)
{
    if (weapon_of(w, c))
        weapons_stop(w, weapon_of(w, c));
}

static void read_add_obstacle(loader *l, const json *entry)
{
    l->added_obstacles[l->added_count++] = entry;
    scenario_add_command(l, (command){.subject = l->obstacle_count + l->added_count});
}

static void read_door(loader *l, const json *entry)
{
    command c = {.value.numbers = {0},
                 .subject = read_named(l->error, json_need(l->error, entry, "door"), "door",
                                       &l->door_names, l->doors)};
    c.value.u32 = same_word(json_get(entry, "do")->text, "open");
    scenario_add_command(l, c);
}

/* The host may have removed it. */
static void move_door(world *w, command *c)
{
    obstacle *door = geometry_find_obstacle(w->space->geometry, c->subject);
    if (door && door->def.is_door)
        terrain_set_door(w, door, c->value.u32 != 0);
}

static vec2 read_vector(loader *l, const json *given, const char *form, float most)
{
    double xy[2] = {0, 0};
    if (json_numbers(l->error, given, form, 2, 2, xy) && (fabs(xy[0]) > most || fabs(xy[1]) > most))
        json_error(l->error, given, "the %s is %s, and at most %g along each axis", given->key,
                   form, (double)most);
    return failed(l->error) ? (vec2){0, 0} : (vec2){(float)xy[0], (float)xy[1]};
}

vec2 scenario_read_wind(loader *l, const json *given)
{
    return read_vector(l, given, "[x, y], in m/s", STRONGEST_WIND);
}

static void read_wind(loader *l, const json *entry)
{
    command c = {.value.numbers = {0}};
    c.value.vec2 = scenario_read_wind(l, json_need(l->error, entry, "wind"));
    scenario_add_command(l, c);
}

static void blow(world *w, command *c)
{
    set_wind(w, c->value.vec2);
}

static void read_stimulus(loader *l, const json *entry)
{
    error *e = l->error;
    crowd_stimulus_def def = raised_default_def();
    def.stimulus = scenario_read_word(l, json_need(e, entry, "stimulus"), CROWD_NAMES_STIMULUS);
    def.position = scenario_read_point(l, json_need(e, entry, "position"));
    def.reach = json_float(e, json_get(entry, "reach"), 0, FARTHEST_STIMULUS, def.reach);
    def.duration = json_float(e, json_get(entry, "duration"), 0, LONGEST_STIMULUS, def.duration);
    def.strength = json_float(e, json_get(entry, "strength"), 0, 1, def.strength);
    command c = {0};
    PUT_DETAILS(&c, def);
    scenario_add_command(l, c);
}

static void stimulate(world *w, command *c)
{
    crowd_stimulus_def def;
    GET_DETAILS(c, def);
    def.position = on_ground(w, def.position);
    raised_add(w, &def);
}

static void read_push(loader *l, const json *entry)
{
    const json *given = json_need(l->error, entry, "impulse");
    command c = {.value.numbers = {0},
                 .subject = scenario_read_crowd(l, json_need(l->error, entry, "crowd"))};
    c.value.vec2 = read_vector(l, given, "[x, y], in N s", STRONGEST_BLOW);
    scenario_add_command(l, c);
}

static void push_agent(world *w, const command *c, uint32_t slot)
{
    if (check_impulse(error_of(w), c->value.vec2))
        body_blow(w, slot, c->value.vec2);
}

static void push(world *w, command *c)
{
    for_each_addressed(w, c, push_agent);
}

const command_type core_commands[] = {
    {"set", COMMAND_WRITE, NULL, read_set, write_to_crowd, .brief = write_to_newcomer,
     .area_needed = area_written, .needs = needs_of_write, .takes_agents = true},
    {"stance", COMMAND_WRITE, KEYS("crowd", "stance"), read_stance, .takes_agents = true},
    {"deploy", COMMAND_DEPLOY, KEYS("nlw", "name", "position", "target", "force", WEAPON_KEYS),
     read_deploy, deploy, SAVED_WHOLE(crowd_nlw_def, 8, POINTS_MATTER | WEAPON_POINTS)},
    {"aim", COMMAND_AIM, KEYS("name", "position", "target"), read_aim, aim_again,
     SAVED_WHOLE(crowd_nlw_def, 8, POINTS_MATTER | WEAPON_POINTS)},
    {"stop", COMMAND_STOP, KEYS("name"), read_stop, stop},
    {"open", COMMAND_DOOR, KEYS("door"), read_door, move_door},
    {"close", COMMAND_DOOR, KEYS("door"), read_door},
    {"add_obstacle", COMMAND_DOOR, KEYS("area", "low"), read_add_obstacle},
    {"wind", COMMAND_WIND, KEYS("wind"), read_wind, blow},
    {"stimulus", COMMAND_STIMULUS, KEYS("stimulus", "position", "reach", "duration", "strength"),
     read_stimulus, stimulate,
     SAVED_WHOLE(crowd_stimulus_def, 13, POINTS_MATTER | POINT_AT(crowd_stimulus_def, position))},
    {"push", COMMAND_PUSH, KEYS("crowd", "impulse"), read_push, push, .takes_agents = true},
    {0},
};

const command_type draw_command = {"", COMMAND_DRAW, .carry_out = write_to_crowd,
                                   .brief = write_to_newcomer, .needs = needs_of_write};
