/* Which parts each agent is given, and keeping room in the heap for them. */
#include "sim/script.h"

static void start_attention(world *w, uint32_t slot)
{
    attention_of(w, slot)->heard = w->mind->stimuli.heard.count;
    attention_of(w, slot)->seen = w->mind->stimuli.seen.count;
}

const part_type core_parts[] = {
    {PART(PART_ATTENTION, attention, ATTENTION_FIELDS), .may_have = ANY_ROLE,
     .start = start_attention},
    {PART(PART_MOOD, mood, MOOD_FIELDS), .may_have = ANY_ROLE, .needs = PART_ATTENTION},
    {PART(PART_MEMBERSHIP, membership, MEMBERSHIP_FIELDS), .may_have = ANY_ROLE,
     .list_bytes = sizeof(uint64_t)},
    {PART(PART_ERRAND, errand, ERRAND_FIELDS), .may_have = ANY_ROLE},
    {PART(PART_SPACING, spacing, SPACING_FIELDS), .may_have = ANY_ROLE},
    {PART(PART_HOSTED, hosted, HOSTED_FIELDS), .may_have = ANY_ROLE},
    {PART(PART_BUILD, build, BUILD_FIELDS), .may_have = ANY_ROLE},
    {PART(PART_TAG, tag, TAG_FIELDS), .may_have = ANY_ROLE},
    {PART(PART_DRIVER, driver, DRIVER_FIELDS), .list_bytes = sizeof(uint64_t)},
    {PART(PART_TREE_MEMORY, tree_memory, TREE_MEMORY_FIELDS), .may_have = ANY_ROLE,
     .needs = PART_ATTENTION},
    {PART(PART_HULL, hull, HULL_FIELDS), .may_have = 1U << CROWD_ROLE_EXTERNAL,
     .list_bytes = sizeof(uint64_t)},
    {0},
};

static part_set parts_of_role(const world *w, uint32_t number)
{
    const parts *p = &w->parts;
    const role *r = &w->roles[number];
    part_set own = part_bit(p, r->has_emotions ? PART_MOOD : 0) |
                   part_bit(p, r->has_emotions || r->is_watchful ? PART_ATTENTION : 0);
    for (uint32_t bit = 0; bit < p->count; bit++)
        own |= (p->items[bit].type->roles >> number & 1) << bit;
    return parts_for_role(p, number, own) | part_bit(p, r->is_vehicle ? PART_DRIVER : 0);
}

void room_settle_roles(world *w)
{
    const parts *p = &w->parts;
    part_set all = UINT32_MAX >> (MAX_PARTS - p->count);
    for (uint32_t number = 0; number < ROLE_COUNT; number++) {
        role *r = &w->roles[number];
        r->parts = parts_of_role(w, number);
        size_t most = parts_room_for(p, r->parts | parts_for_role(p, number, all));
        if (r->is_defined && most > w->room_for_anyone)
            w->room_for_anyone = most;
    }
}

part_set parts_for_value(const world *w, uint32_t role_number, const field *f, const void *given)
{
    const parts *p = &w->parts;
    const value *v = given;
    part_set wanted = 0;
    if (f->part && memcmp(p->items[bit_of_part(p, f->part)].blank + f->offset, v, f->size) != 0)
        wanted = part_bit(p, f->part);
    else if (f->number == CROWD_FIELD_TREE && v->u32 < w->mind->tree_names.count)
        wanted = w->mind->trees[v->u32].parts;
    else if (f->number == CROWD_FIELD_MOVED_BY && v->u8 == CROWD_MOVED_BY_HOST)
        wanted = part_bit(p, PART_HOSTED);
    else if (f->number == CROWD_FIELD_CROWD)
        wanted = script_parts_for(w->script, v->u32);
    return wanted ? parts_for_role(p, role_number, wanted) : 0;
}

/* An agent's old row stays until its new one is filled. */
static bool resize(world *w, double bytes)
{
    double capacity = ceil(bytes / ROW_UNIT) * ROW_UNIT + (double)w->room_for_anyone;
    return parts_resize(w, (size_t)fmin(capacity, (double)(SIZE_MAX / 2)));
}

static double room_held(const world *w)
{
    return (double)w->parts.capacity - (double)w->room_for_anyone;
}

static double room_needed(const world *w, uint32_t max_agents, double more)
{
    double owed = 0, largest = 0;
    for (uint32_t i = 0; i < w->sources.count; i++) {
        const source *s = w->sources.entries[i].item;
        double to_come = source_to_come(s, max_agents);
        owed += to_come * (double)s->room_each;
        largest = to_come > 0 ? fmax(largest, (double)s->room_each) : largest;
    }
    double taken = (double)(w->parts.row_bytes + w->parts.list_bytes);
    return fmin(taken + more + fmin(owed, largest * max_agents),
                (double)w->room_for_anyone * max_agents);
}

bool room_keep_for(world *w, uint32_t max_agents, double more)
{
    double most = (double)w->room_for_anyone * max_agents;
    if (room_held(w) >= most || w->is_stepping)
        return true;
    double needed = room_needed(w, max_agents, more);
    return needed <= room_held(w) || resize(w, fmin(fmax(needed, 1.25 * room_held(w)), most));
}

bool room_keep(world *w, double more)
{
    return room_keep_for(w, w->columns.capacity, more);
}

bool room_raise_to(world *w, double bytes)
{
    return bytes <= room_held(w) || resize(w, bytes);
}

bool room_fit(world *w, double spare)
{
    return resize(w, room_needed(w, w->columns.capacity, spare));
}

double room_given_by(const world *w, const crowd_world_def *def, uint32_t taken)
{
    const parts *p = &w->parts;
    part_set small = part_bit(p, PART_MEMBERSHIP) | part_bit(p, PART_ERRAND) |
                     part_bit(p, PART_SPACING) | part_bit(p, PART_HOSTED) |
                     part_bit(p, PART_BUILD) | part_bit(p, PART_TAG);
    double bytes = 0, anyone = (double)def->max_agents - taken;
    for (uint32_t number = 0; number < ROLE_COUNT; number++) {
        const role *r = &w->roles[number];
        part_set usual = parts_for_role(p, number, w->mind->trees[r->tree].parts);
        bytes +=
            (double)def->max_by_role[number] * (double)parts_room_for(p, r->parts | usual | small);
        anyone -= def->max_by_role[number];
    }
    return bytes + fmax(anyone, 0) * (double)w->room_for_anyone;
}

size_t room_lacking(const world *w, uint32_t slot, part_set wanted)
{
    return parts_room_for(&w->parts, wanted & ~w->parts.held[slot]);
}

bool give_parts(world *w, uint32_t slot, part_set wanted)
{
    wanted = parts_for_role(&w->parts, w->agents.role[slot], wanted);
    return !room_lacking(w, slot, wanted) ||
           (room_keep(w, (double)room_lacking(w, slot, wanted)) &&
            (parts_attach(w, slot, wanted) ||
             fail(error_of(w), CROWD_ERROR_FULL, "the world has no room for what this needs")));
}
