/* Changing a running world's model or origin. All that is built on them is built again, by way of a
 * snapshot, so the world is either changed whole or left as it was. */
#include "io/snapshot.h"

/* People, weapons and commands keep numbers from these lists. */
bool model_can_replace(const world *w, const world *old)
{
    static const uint32_t lists[] = {
        CROWD_NAMES_TREE,     CROWD_NAMES_URGENCY, CROWD_NAMES_RULE,     CROWD_NAMES_NLW,
        CROWD_NAMES_VARIABLE, CROWD_NAMES_LADDER,  CROWD_NAMES_STIMULUS, CROWD_NAMES_GROUND,
        CROWD_NAMES_PERSONA,  CROWD_NAMES_CLIP,    CROWD_NAMES_PLACE};
    for (uint32_t i = 0; i < COUNT_OF(lists); i++) {
        name_list before = world_names(old, lists[i]), after = world_names(w, lists[i]);
        for (uint32_t k = 0; k < before.count; k++)
            if (k >= after.count || !same_word(before.names[k], after.names[k]))
                return fail(error_of(w), CROWD_ERROR_UNSUPPORTED,
                            "a running world's model can gain things and change them, but this "
                            "would remove or move \"%s\"",
                            before.names[k]);
    }
    for (uint32_t i = 0; i < ROLE_COUNT; i++)
        if (old->agents.count_by_role[i] &&
            (old->roles[i].parts & ~w->roles[i].parts ||
             old->roles[i].has_emotions != w->roles[i].has_emotions ||
             old->roles[i].is_vehicle != w->roles[i].is_vehicle))
            return fail(
                error_of(w), CROWD_ERROR_UNSUPPORTED,
                "\"emotions\", \"watchful\" and \"vehicle\" cannot change while any %s is there",
                fixed_names(CROWD_NAMES_ROLE).names[i]);
    return true;
}

/* Whether an agent's place in the one is its place in the other. */
static bool has_same_shape(const tree *one, const tree *other)
{
    if (one->node_count != other->node_count)
        return false;
    for (const node *a = one->nodes, *b = other->nodes; a < one->nodes + one->node_count; a++, b++)
        if (a->kind != b->kind || a->type != b->type || a->end != b->end || a->timer != b->timer ||
            a->target != b->target || (is_host_action(a) && a->choice != b->choice))
            return false;
    return true;
}

static void renumber_open_action(world *w, const world *old, uint32_t slot)
{
    uint16_t *open = &tree_memory_of(w, slot)->open_action;
    if (*open)
        *open = (uint16_t)(name_number(&w->mind->action_names,
                                       old->mind->action_names.names[*open - 1]) +
                           1);
}

void restart_changed_trees(world *w, const world *old)
{
    bool is_kept[MAX_TREES];
    for (uint32_t i = 0; i < old->mind->tree_names.count; i++)
        is_kept[i] = w->mind->timer_count >= old->mind->timer_count &&
                     has_same_shape(&old->mind->trees[i], &w->mind->trees[i]);
    for (uint32_t slot = 0; slot < w->agents.count; slot++) {
        renumber_open_action(w, old, slot);
        w->mind->steady_while[slot] = 0;
        motion_disturb(w, slot);
        if (!is_kept[w->mind->tree[slot]])
            tree_restart(w, slot);
    }
}

static bool stays_in_world(const world *w, vec2 shift, const char *what, vec3 p)
{
    return !is_somewhere(p) || is_in_world(at_height(subtract(flat(p), shift), 0)) ||
           fail(error_of(w), CROWD_ERROR_ARGUMENT,
                "%s at (%g, %g) would be over %g m from the new origin; remove it first", what,
                (double)p.x, (double)p.y, (double)CROWD_WORLD_EXTENT);
}

/* Reading refuses the rest, such as areas and roads. */
static bool can_shift(const world *w, vec2 shift)
{
    const agents *a = &w->agents;
    bool can = true;
    for (uint32_t slot = 0; can && slot < a->count; slot++)
        can = stays_in_world(w, shift, "an agent", a->position[slot]) &&
              stays_in_world(w, shift, "an agent's goal", a->goal[slot]);
    for (uint32_t i = 0; can && i < w->weapons.active_count; i++)
        can = stays_in_world(w, shift, "a weapon",
                             w->weapons.items[w->weapons.active[i]].def.position);
    for (uint32_t i = 0; can && i < w->zones.count; i++)
        can = zone_at(w, i)->def.agent || zone_at(w, i)->def.area ||
              stays_in_world(w, shift, "a zone", zone_at(w, i)->def.position);
    return can;
}

static vec3 shifted(vec3 p, vec2 shift)
{
    return is_somewhere(p) ? at_height(subtract(flat(p), shift), p.z) : p;
}

/* Those not yet polled go before any that the change has raised. */
static bool carry_events_over(world *w, world *old, vec2 shift)
{
    events *from = &old->events, *to = &w->events;
    uint32_t kept = min_u(from->count, to->capacity - to->count);
    to->first = to->capacity ? (to->first + to->capacity - kept) % to->capacity : 0;
    to->count += kept;
    to->dropped += from->count - kept;
    for (uint32_t i = 0; to->capacity && i < kept; i++) {
        crowd_event *event = &to->ring[(to->first + i) % to->capacity];
        *event = from->ring[(from->first + i) % from->capacity];
        event->position = shifted(event->position, shift);
        event->target = shifted(event->target, shift);
    }
    for (uint32_t i = 0; i < old->files.count; i++)
        text_list_add(&w->files, &w->memory, old->files.items[i]);
    for (uint32_t i = 0; i < old->tactics.count; i++)
        text_list_add(&w->tactics, &w->memory, old->tactics.items[i]);
    return !failed(error_of(w));
}

/* The focus of one who keeps station is an offset, which was moved as if it were a point. */
static void keep_stations(world *w, const world *old)
{
    for (uint32_t slot = 0; slot < w->agents.count; slot++) {
        uint32_t was = agents_slot(&old->agents, w->agents.id[slot]);
        kept_intent *in = &w->mind->intent[slot];
        held_intent *held = &attention_of(w, slot)->held;
        if (is_station(in->kind, in->flags))
            in->focus = old->mind->intent[was].focus;
        if (is_station(held->kind, held->flags))
            held->focus = attention_of(old, was)->held.focus;
    }
}

world *world_rebuild(world *old, alteration change)
{
    if (!can_shift(old, change.shift))
        return NULL;
    byte_sink measure = {0};
    snapshot_write(old, &measure);
    arena scratch = new_arena(old);
    unsigned char *bytes = arena_get_unset(&scratch, measure.size);
    world *w = NULL;
    if (bytes) {
        snapshot_write(old, &(byte_sink){bytes, measure.size, 0});
        w = snapshot_read(old, bytes, measure.size, change);
    }
    arena_release(&scratch);
    if (w)
        keep_stations(w, old);
    if (w && carry_events_over(w, old, change.shift))
        return w;
    world_destroy(w);
    return NULL;
}
