#include "sim/script.h"

#include <string.h>

const saved_member saved_command[] = {
    SAVED(command, 1, tick),   SAVED(command, 2, kind),   SAVED(command, 3, subject),
    SAVED(command, 4, field),  SAVED(command, 5, value),  SAVED(command, 6, deployed),
    SAVED(command, 7, agents), UNSAVED(command, details), {0},
};

const command_type *command_type_at(const world *w, uint32_t index)
{
    const command_type *type = core_commands;
    for (const pack_link *link = w->mind->first_pack;; link = link->next) {
        for (; type && type->name; type++)
            if (!index--)
                return type;
        if (!link)
            return NULL;
        type = link->pack->commands;
    }
}

const command_type *command_type_of(const world *w, uint32_t kind)
{
    const command_type *type;
    for (uint32_t i = 0; (type = command_type_at(w, i)) != NULL && type->kind != kind;)
        i++;
    return kind == COMMAND_DRAW ? &draw_command : type;
}

uint32_t agents_present(const world *w, const command *c, uint32_t crowd, crowd_agent_id *ids)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < AGENTS_OF_COMMAND && c->agents[i]; i++) {
        uint32_t slot = agents_slot(&w->agents, c->agents[i]);
        if (slot != NO_SLOT && w->agents.crowd[slot] == crowd)
            ids[count++] = c->agents[i];
    }
    return count;
}

crowd_agent_id first_of_crowd(const world *w, uint32_t crowd)
{
    for (uint32_t index = 0; index < w->agents.indices_used; index++) {
        uint32_t slot = w->agents.slot_of_index[index];
        if (slot != NO_SLOT && w->agents.crowd[slot] == crowd)
            return w->agents.id[slot];
    }
    return 0;
}

void script_brief_newcomer(world *w, uint32_t slot)
{
    const script *s = w->script;
    /* Whatever is wrong with a command was logged when it was first carried out. */
    error *e = error_of(w), before = *e;
    for (uint32_t i = 0; i < s->next; i++) {
        const command *c = &s->commands[i];
        const command_type *type = c->subject == w->agents.crowd[slot] && !c->agents[0]
                                       ? command_type_of(w, c->kind)
                                       : NULL;
        e->status = CROWD_OK;
        if (type && type->brief)
            type->brief(w, c, slot);
    }
    *e = before;
}

void script_play(world *w)
{
    script *s = w->script;
    error *e = error_of(w);
    while (s->next < s->count && s->commands[s->next].tick <= w->tick) {
        /* A command that fails must not fail the step, nor hide the message of a call that did. */
        error before = *e;
        e->status = CROWD_OK;
        command *c = &s->commands[s->next++];
        command_type_of(w, c->kind)->carry_out(w, c);
        if (failed(e)) {
            error_prefix(e, "the timeline's command at %g s failed: ", seconds_of(w->tick));
            world_log(w, e->text);
        }
        *e = before;
    }
}

bool script_provide(world *w, const command *commands, uint32_t count)
{
    script *s = w->script;
    uint32_t crowds = w->crowd_names.count;
    part_set *needs = ARENA_NEW(&w->memory, part_set, crowds);
    if (!needs)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const command_type *type = command_type_of(w, commands[i].kind);
        crowd_needs own = type->needs ? type->needs(w, &commands[i]) : (crowd_needs){0};
        needs[own.crowd < crowds ? own.crowd : 0] |= own.parts;
    }
    s->needs = needs;
    s->need_count = crowds;
    for (uint32_t slot = 0; slot < w->agents.count; slot++)
        if (!give_parts(w, slot, script_parts_for(s, w->agents.crowd[slot])))
            return false;
    return sources_measure(w) && room_keep(w, 0);
}

static bool is_same_command(command a, command b)
{
    a.deployed = b.deployed = 0;
    return memcmp((const char *)&a, (const char *)&b, sizeof a) == 0;
}

/* Of all that loading builds for a timeline's commands. */
static uint64_t hash_of_setting(const world *w)
{
    uint64_t hash = 0;
    for (uint32_t place = 0; place < w->areas.count; place++) {
        const area *a = w->areas.places[place].area;
        if (a)
            hash = hash_bytes(hash_with(hash, a->id), a->outline.points,
                              a->outline.point_count * sizeof(vec2));
    }
    for (uint32_t i = 0; i < w->itineraries.count; i++) {
        const itinerary *way = w->itineraries.entries[i].item;
        hash = hash_bytes(hash_with(hash, way->is_loop + 1), &way->reach, sizeof way->reach);
        hash = hash_bytes(hash, way->waypoints, way->waypoint_count * sizeof(vec3));
    }
    floor_plan plan = space_plan(w->space);
    hash = plan.surface ? hash_with(hash, plan.surface->hash) : hash;
    for (uint32_t i = 0; i < plan.obstacle_count; i++)
        hash = hash_with(hash, 2 * plan.obstacles[i].def.ground + plan.obstacles[i].def.is_low + 1);
    return hash;
}

bool script_copy(world *w, const world *edited)
{
    script *s = w->script;
    const script *other = edited->script;
    if (hash_of_setting(w) != hash_of_setting(edited) ||
        w->weapons.capacity < edited->weapons.capacity)
        return fail(error_of(w), CROWD_ERROR_UNSUPPORTED,
                    "that timeline needs other areas, waypoints or room for weapons");
    uint32_t same = 0;
    while (same < min_u(s->next, other->count) &&
           is_same_command(s->commands[same], other->commands[same]))
        same++;
    if (same < s->next || (same < other->count && other->commands[same].tick <= w->tick))
        return fail(error_of(w), CROWD_ERROR_ARGUMENT,
                    "that timeline differs at or before the present, %g s", seconds_of(w->tick));
    command *commands = arena_copy(&w->memory, other->commands, other->count, sizeof(command));
    script before = *s;
    if (failed(error_of(w)) || !script_provide(w, commands, other->count)) {
        *s = before;
        return false;
    }
    for (uint32_t i = 0; i < other->count; i++)
        commands[i].deployed = i < same ? s->commands[i].deployed : 0;
    s->commands = commands;
    s->count = other->count;
    return true;
}

bool script_needs_area(const world *w, crowd_area_id id)
{
    const script *s = w->script;
    for (uint32_t i = 0; i < s->count; i++) {
        const command *c = &s->commands[i];
        const command_type *type = command_type_of(w, c->kind);
        if (type->area_needed && type->area_needed(c) == id &&
            (i >= s->next || (type->brief && !c->agents[0] && sources_will_bring(w, c->subject))))
            return true;
    }
    return false;
}
