/* From a def to an agent. */
#include "sim/fields.h"

#include <string.h>

enum { MAX_DEF_MEMBERS = 256 };

#define SLOWEST_SHARE 0.4F /* of its role's mean speed, that anyone is given */

crowd_agent_def agent_default_def(void)
{
    return (crowd_agent_def){.size = sizeof(crowd_agent_def),
                             .heading = CROWD_NOWHERE,
                             .goal = {CROWD_NOWHERE, 0, 0},
                             .speed = CROWD_AUTO,
                             .radius = CROWD_AUTO,
                             .view_range = CROWD_AUTO,
                             .risk = CROWD_AUTO,
                             .resolve = CROWD_AUTO,
                             .arousal = CROWD_AUTO,
                             .pain = CROWD_AUTO,
                             .temperament = {CROWD_AUTO, CROWD_AUTO},
                             .effectiveness = 1,
                             .run_speed = CROWD_AUTO,
                             .pause = {CROWD_AUTO, CROWD_AUTO},
                             .keep_from_friendly_soldiers = CROWD_AUTO,
                             .keep_from_hostile_soldiers = CROWD_AUTO,
                             .keep_from_friendly_vehicles = CROWD_AUTO,
                             .keep_from_hostile_vehicles = CROWD_AUTO,
                             .hostility = CROWD_AUTO,
                             .sight_signal = 1,
                             .sound_signal = 1,
                             .scent_signal = 1,
                             .sight_skill = CROWD_AUTO,
                             .sound_skill = CROWD_AUTO,
                             .scent_skill = CROWD_AUTO};
}

uint32_t slot_or_fail(const world *w, crowd_agent_id id)
{
    uint32_t slot = agents_slot(&w->agents, id);
    if (slot == NO_SLOT)
        error_set(error_of(w), CROWD_ERROR_STALE_ID,
                  "there is no agent %llu: it has left or been removed, or never was",
                  (unsigned long long)id);
    return slot;
}

static float or_else(float given, float automatic)
{
    return given == CROWD_AUTO ? automatic : given;
}

static void complete(const world *w, crowd_agent_def *def, float speed)
{
    const role *r = &w->roles[def->role];
    EACH_PACK (link, w->mind)
        if (link->pack->complete)
            link->pack->complete(w, def);
    def->speed = or_else(def->speed, speed);
    def->radius = or_else(def->radius, usual_radius(w, def->role, def->mobility));
    def->view_range = or_else(def->view_range, r->view_range);
    def->risk = or_else(def->risk, r->risk);
    def->resolve = or_else(def->resolve, r->resolve);
    def->arousal = or_else(def->arousal, r->arousal);
    def->pain = or_else(def->pain, r->pain);
    def->temperament = (vec2){or_else(def->temperament.x, r->temperament.low),
                              or_else(def->temperament.y, r->temperament.high)};
    if (def->role == CROWD_ROLE_EXTERNAL)
        def->moved_by = CROWD_MOVED_BY_HOST;
    if (!is_somewhere(def->goal))
        def->goal = (vec3){CROWD_NOWHERE, 0, 0};
    def->goal = level_with(def->goal, def->position.z);
}

/* Nothing is given where a pack is left to choose. */
static bool is_given(const crowd_agent_def *def, const field *f)
{
    float given = 0;
    if (f->flags & MAY_BE_AUTO)
        memcpy(&given, (const char *)def + f->in_def, sizeof given);
    return f->in_def && given != CROWD_AUTO;
}

/* Checks the def's member for this field, and gives it in the field's type. */
static bool take_member(const world *w, const crowd_agent_def *def, const field *f, value *v)
{
    *v = (value){.numbers = {0}};
    memcpy(v, (const char *)def + f->in_def, size_in_def(f));
    if (f->allows && !f->allows(w, def->role, v->u32))
        return false;
    return f->type == CROWD_TYPE_U8 ? field_check_whole(w, f, v->u32, v) : field_check(w, f, *v);
}

void fill_blanks(world *w)
{
    crowd_agent_def def = agent_default_def();
    complete(w, &def, 0);
    for (const column *c = w->columns.items; c < w->columns.items + w->columns.count; c++) {
        const field *f = &c->field;
        value v = initial_value(f);
        if (f->part && f->type && (!is_given(&def, f) || take_member(w, &def, f, &v)))
            memcpy(w->parts.items[bit_of_part(&w->parts, f->part)].blank + f->offset, &v, f->size);
    }
    for (const part_info *info = w->parts.items; info < w->parts.items + w->parts.count; info++)
        if (info->type->fill_blank)
            info->type->fill_blank(w, info->blank);
}

/* What is left to do for each def, worked out once for them all. */
typedef struct def_layout {
    const column *members[MAX_DEF_MEMBERS];
    uint32_t member_count;
} def_layout;

static void lay_out(const world *w, def_layout *layout)
{
    layout->member_count = 0;
    for (const column *c = w->columns.items; c < w->columns.items + w->columns.count; c++)
        if (c->field.in_def || (c->field.initial != 0 && !c->field.part))
            layout->members[layout->member_count++] = c;
}

static uint32_t tree_for(const world *w, const crowd_agent_def *def)
{
    return def->tree ? name_number(&w->mind->tree_names, def->tree) : w->roles[def->role].tree;
}

/* The def is complete, and its tree is known. `values` receives one for each of the layout's. */
static bool take_members(const world *w, const crowd_agent_def *def, const def_layout *layout,
                         value *values, part_set *wanted)
{
    *wanted = w->roles[def->role].parts |
              parts_for_role(&w->parts, def->role, w->mind->trees[tree_for(w, def)].parts);
    for (uint32_t i = 0; i < layout->member_count; i++) {
        const field *f = &layout->members[i]->field;
        if (!is_given(def, f))
            values[i] = initial_value(f);
        else if (take_member(w, def, f, &values[i]))
            *wanted |= parts_for_value(w, def->role, f, &values[i]);
        else
            return false;
    }
    return true;
}

static part_set parts_for_delay(const world *w, float delay)
{
    return part_bit(&w->parts, delay > 0 ? PART_ERRAND : 0);
}

static bool check_def(const world *w, crowd_agent_def def, const def_layout *layout, size_t *room)
{
    error *e = error_of(w);
    name_list roles = fixed_names(CROWD_NAMES_ROLE), trees = names_of(&w->mind->tree_names);
    if (!check_choice(e, "role", def.role, roles))
        return false;
    const role *r = &w->roles[def.role];
    if (!r->is_defined)
        return fail(e, CROWD_ERROR_ARGUMENT,
                    "this world's model has no role \"%s\", or has removed its tree",
                    roles.names[def.role]);
    complete(w, &def, r->speed);
    if (tree_for(w, &def) == NOT_FOUND) {
        name_unknown(e, CROWD_ERROR_ARGUMENT, "tree", def.tree, trees);
        return false;
    }
    value values[MAX_DEF_MEMBERS];
    part_set wanted;
    if (!take_members(w, &def, layout, values, &wanted))
        return false;
    *room = parts_room_for(&w->parts, wanted | parts_for_delay(w, def.delay));
    if (r->has_emotions && def.emotion == CROWD_EMOTION_NONE)
        return fail(e, CROWD_ERROR_ARGUMENT, "a %s must have an emotion", roles.names[def.role]);
    return !failed(e) &&
           (def.heading == CROWD_NOWHERE || check_number(e, "heading", def.heading, -1e6F, 1e6F)) &&
           check_number(e, "delay", def.delay, 0, MAX_DELAY);
}

bool check_agent_def(const world *w, crowd_agent_def def, size_t *room)
{
    def_layout layout;
    lay_out(w, &layout);
    return check_def(w, def, &layout, room);
}

static bool check_place(const world *w, const crowd_agent_def *def)
{
    return def->moved_by == CROWD_MOVED_BY_HOST || def->role == CROWD_ROLE_EXTERNAL ||
           check_free_ground(w, def->position);
}

static vec2 first_facing(const world *w, uint32_t slot, const crowd_agent_def *def)
{
    if (def->heading != CROWD_NOWHERE)
        return direction_of(def->heading);
    const lane *under = w->roles[def->role].is_vehicle ? lane_under(w, flat(def->position)) : NULL;
    if (under)
        return under->way;
    const area *exit = areas_find(&w->areas, def->exit);
    vec2 towards = is_somewhere(def->goal) ? flat(def->goal)
                   : exit                  ? exit->middle
                                           : flat(def->position);
    dice d = dice_for(w->seed, w->agents.id[slot], 1, DICE_SPAWN);
    return unit_or(subtract(towards, flat(def->position)),
                   w->roles[def->role].is_watchful ? roll_direction(&d) : (vec2){1, 0});
}

float usual_speed(const world *w, uint32_t slot, uint32_t mobility_number)
{
    const mobility *m = &w->people.mobility[mobility_number];
    float mean = mobility_number ? m->speed : role_of(w, slot)->speed;
    float spread = mobility_number ? m->speed_spread : role_of(w, slot)->speed_spread;
    dice d = dice_for(w->seed, w->agents.id[slot], 0, DICE_SPAWN);
    return max_f(mean + spread * roll_bell(&d), mean * SLOWEST_SHARE);
}

static crowd_agent_id add_agent(world *w, const crowd_agent_def *given, const def_layout *layout)
{
    crowd_agent_def def = *given;
    agents *a = &w->agents;
    mind *m = w->mind;
    const role *r = &w->roles[def.role];
    uint32_t slot = agents_add(w, def.role);
    complete(w, &def, usual_speed(w, slot, def.mobility));
    if (def.moved_by == CROWD_MOVED_BY_LIBRARY)
        def.position = body_footing(w, def.position);
    def.emotion = r->has_emotions ? def.emotion : CROWD_EMOTION_NONE;
    value values[MAX_DEF_MEMBERS];
    part_set wanted;
    take_members(w, &def, layout, values, &wanted);
    parts_attach(w, slot, wanted | parts_for_delay(w, def.delay));
    for (uint32_t i = 0; i < layout->member_count; i++) {
        const column *c = layout->members[i];
        if (!c->field.part || has_part(w, slot, c->field.part))
            memcpy(column_at(w, c, slot), &values[i], c->field.size);
    }
    if (def.delay > 0)
        errand_of(w, slot)->starts_at = w->tick + ticks_in(def.delay);
    m->tree[slot] = (uint16_t)tree_for(w, &def);
    m->thought_at[slot] = w->tick;
    if (r->has_emotions)
        attention_of(w, slot)->alarmed_at = mood_of(w, slot)->stirred_at = w->tick;
    EACH_PACK (link, m)
        if (link->pack->spawned)
            link->pack->spawned(w, slot, given);
    /* A wheelchair's size and speed are its own, whoever sits in it. */
    if (def.mobility) {
        a->speed[slot] = def.speed;
        a->radius[slot] = def.radius;
    }
    a->exposure[slot] |= HAS_HAD_NO_ROUTE;
    exits_take_up_itinerary(w, slot);
    mind_reconsider(w, slot);
    body_set_injury(w, slot, def.injury, false);
    /* Those who look about wait for their turn, so that a new crowd neither costs one tick dear
     * nor sets off in step. */
    if (r->heeds_crowd || r->is_watchful)
        a->next_thought[slot] = mind_next_turn(w, slot, w->tick);
    w->motion->facing[slot] = first_facing(w, slot, &def);
    w->motion->legs[slot] = (uint16_t)(character_of(w, slot) * (PHASE_STEPS - 1));
    motion_place(w, slot);
    settle_detail(w, slot);
    return a->id[slot];
}

bool spawn_agents(world *w, agent_source_fn *source, const void *context, uint32_t count,
                  crowd_agent_id *ids)
{
    error *e = error_of(w);
    if (count > w->columns.capacity - w->agents.count)
        return fail(e, CROWD_ERROR_FULL,
                    "no room for %u more: the world holds %u agents and its capacity is %u; raise "
                    "max_agents, or call crowd_world_reserve",
                    count, w->agents.count, w->columns.capacity);
    def_layout layout;
    lay_out(w, &layout);
    crowd_agent_def def;
    double room = 0;
    for (uint32_t i = 0; i < count; i++) {
        size_t own = 0;
        if (source(context, i, &def, e) && check_def(w, def, &layout, &own) &&
            check_place(w, &def)) {
            room += (double)own;
            continue;
        }
        if (count > 1)
            error_prefix(e, "agent %u of %u: ", i + 1, count);
        return false;
    }
    if (!room_keep(w, room))
        return false;
    for (uint32_t i = 0; i < count && source(context, i, &def, e); i++) {
        crowd_agent_id id = add_agent(w, &def, &layout);
        if (ids)
            ids[i] = id;
    }
    return true;
}

static bool is_on_foot(const world *w, uint32_t role_number)
{
    return role_number != CROWD_ROLE_EXTERNAL && !w->roles[role_number].is_vehicle;
}

bool can_change_role(const world *w, uint32_t slot, uint32_t role_number)
{
    uint32_t now = w->agents.role[slot];
    const char *const *names = fixed_names(CROWD_NAMES_ROLE).names;
    size_t room;
    crowd_agent_def def = agent_default_def();
    def.role = role_number;
    return role_number == now ||
           (((is_on_foot(w, now) && is_on_foot(w, role_number)) ||
             fail(error_of(w), CROWD_ERROR_ARGUMENT,
                  "a role cannot change from %s to %s; remove the agent, and spawn another",
                  names[now], names[role_number])) &&
            check_agent_def(w, def, &room));
}

/* The def of a newcomer in the role, who is otherwise this agent. */
static crowd_agent_def def_in_role(const world *w, uint32_t slot, uint32_t role_number)
{
    crowd_agent_def def = agent_default_def();
    def.role = role_number;
    def.position = w->agents.position[slot];
    def.speed = w->agents.speed[slot];
    def.radius = w->agents.radius[slot];
    def.crowd = w->agents.crowd[slot];
    def.age = build_of(w, slot)->age;
    def.sex = build_of(w, slot)->sex;
    return def;
}

static part_set take_up_role(const world *w, crowd_agent_def *def, def_layout *layout,
                             value *values)
{
    part_set wanted;
    lay_out(w, layout);
    complete(w, def, def->speed);
    take_members(w, def, layout, values, &wanted);
    return wanted;
}

part_set parts_for_new_role(const world *w, uint32_t slot, uint32_t role_number)
{
    crowd_agent_def def = def_in_role(w, slot, role_number);
    def_layout layout;
    value values[MAX_DEF_MEMBERS];
    return role_number == w->agents.role[slot] || !w->roles[role_number].is_defined
               ? 0
               : take_up_role(w, &def, &layout, values);
}

static part_set parts_that_outlast_role(const parts *p, bool has_feelings)
{
    part_set kept = 0;
    for (uint32_t bit = 0; bit < p->count; bit++)
        kept |=
            (part_set)(p->items[bit].type->id < PARTS_OF_PACK || p->items[bit].type->outlasts_role)
            << bit;
    return has_feelings ? kept : kept & ~part_bit(p, PART_MOOD);
}

void change_role(world *w, uint32_t slot, uint32_t role_number)
{
    agents *a = &w->agents;
    mind *m = w->mind;
    if (role_number == a->role[slot])
        return;
    const crowd_agent_def given = def_in_role(w, slot, role_number);
    crowd_agent_def def = given;
    def_layout layout;
    value values[MAX_DEF_MEMBERS];
    part_set wanted = take_up_role(w, &def, &layout, values);
    bool keeps_feelings = role_of(w, slot)->has_emotions && w->roles[role_number].has_emotions;
    parts_keep(w, slot, parts_that_outlast_role(&w->parts, keeps_feelings));
    part_set fresh = wanted & ~w->parts.held[slot];
    parts_attach(w, slot, wanted);
    a->count_by_role[a->role[slot]]--;
    a->count_by_role[a->role[slot] = (uint8_t)role_number]++;
    a->groups_changed = true;
    for (uint32_t i = 0; i < layout.member_count; i++) {
        const column *c = layout.members[i];
        if ((fresh & part_bit(&w->parts, c->field.part)) ||
            (c->field.number == CROWD_FIELD_VIEW_RANGE && has_part(w, slot, PART_ATTENTION)))
            memcpy(column_at(w, c, slot), &values[i], c->field.size);
    }
    if (!keeps_feelings)
        m->emotion[slot] = role_of(w, slot)->has_emotions ? CROWD_EMOTION_CALM : CROWD_EMOTION_NONE;
    m->demeanour[slot] &= keeps_feelings ? RECALLS_DANGER | GUESSES_DANGER : 0;
    w->motion->bearing[slot] &=
        (uint8_t) ~(BEARING_IS_BRACED | BEARING_IS_IN_STEP | BEARING_IS_HELD);
    m->tree[slot] = (uint16_t)tree_for(w, &def);
    EACH_PACK (link, m)
        if (link->pack->spawned)
            link->pack->spawned(w, slot, &given);
    a->speed[slot] = given.speed;
    a->radius[slot] = given.radius;
    motion_disturb(w, slot);
    settle_detail(w, slot);
    tree_restart(w, slot);
}
