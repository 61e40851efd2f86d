/* agents.h, fields.h and mind.h. */
#include "api/call.h"
#include "sim/select.h"

void crowd_agent_def_init(crowd_agent_def *def, uint32_t size)
{
    crowd_agent_def defaults = agent_default_def();
    give_def(def, size, &defaults, sizeof defaults);
}

bool take_agent(const void *defs, uint32_t number, crowd_agent_def *def, error *e)
{
    *def = agent_default_def();
    size_t stride = number ? ((const crowd_agent_def *)defs)->size : 0;
    return TAKE_DEF(e, crowd_agent_def, def, (const char *)defs + number * stride);
}

crowd_status crowd_spawn_agents(crowd_world *world, const crowd_agent_def *defs, uint32_t count,
                                crowd_agent_id *ids)
{
    call c = enter(world);
    if (count && given(&c, defs, "the crowd_agent_def"))
        spawn_agents(c.world, take_agent, defs, count, ids);
    return leave(&c);
}

crowd_status crowd_spawn_agent(crowd_world *world, const crowd_agent_def *def, crowd_agent_id *id)
{
    return crowd_spawn_agents(world, def, 1, id);
}

static void remove_all(world *w, const crowd_agent_id *ids, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (slot_or_fail(w, ids[i]) == NO_SLOT)
            return;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t slot = agents_slot(&w->agents, ids[i]); /* an id may be listed twice */
        if (slot != NO_SLOT)
            agents_remove(w, slot);
    }
}

crowd_status crowd_remove_agents(crowd_world *world, const crowd_agent_id *ids, uint32_t count)
{
    call c = enter(world);
    if (count && GIVEN(&c, ids))
        remove_all(c.world, ids, count);
    return leave(&c);
}

crowd_status crowd_remove_agent(crowd_world *world, crowd_agent_id id)
{
    return crowd_remove_agents(world, &id, 1);
}

void crowd_filter_init(crowd_filter *filter, uint32_t size)
{
    give_def(filter, size, &(crowd_filter){0}, sizeof *filter);
}

bool take_filter(const call *c, crowd_filter *ours, const crowd_filter *theirs)
{
    *ours = crowd_filter_default();
    return c->world && (!theirs || TAKE_DEF(c->error, crowd_filter, ours, theirs));
}

crowd_status crowd_query(crowd_world *world, const crowd_filter *filter,
                         const crowd_column *columns, uint32_t column_count, uint32_t capacity,
                         uint32_t *count)
{
    call c = enter_to_read(world);
    crowd_filter ours;
    if (take_filter(&c, &ours, filter))
        table_read(c.world, (table){&ours, columns, column_count, capacity}, count);
    return leave(&c);
}

crowd_status crowd_write(crowd_world *world, const crowd_filter *filter,
                         const crowd_column *columns, uint32_t column_count, uint32_t count)
{
    call c = enter_to_read(world);
    crowd_filter ours;
    table given = {&ours, columns, column_count, count};
    if (take_filter(&c, &ours, filter) && !table_defer(c.world, given) && !failed(c.error))
        table_write(settle(&c), given);
    return leave(&c);
}

typedef struct blow {
    crowd_agent_id agent;
    vec2 impulse;
} blow;

static void push(world *w, const void *details)
{
    const blow *given = details;
    uint32_t slot = agents_slot(&w->agents, given->agent);
    if (slot != NO_SLOT)
        body_blow(w, slot, given->impulse);
}

static void push_selected(world *w, uint32_t slot, void *impulse)
{
    blow given = {w->agents.id[slot], *(const vec2 *)impulse};
    if (is_mid_tick(w))
        defer(w, push, &given, sizeof given);
    else
        push(w, &given);
}

crowd_status crowd_push(crowd_world *world, const crowd_filter *filter, const crowd_vec2 *impulse)
{
    call c = enter_to_read(world);
    crowd_filter ours;
    uint32_t count;
    if (take_filter(&c, &ours, filter) && GIVEN(&c, impulse) && check_impulse(c.error, *impulse) &&
        table_read(c.world, (table){&ours}, &count))
        for_each_selected(can_defer(c.world, count, sizeof(blow)) ? c.world : settle(&c), &ours,
                          push_selected, &(vec2){impulse->x, impulse->y});
    return leave(&c);
}

uint32_t crowd_field_count(const crowd_world *world)
{
    uint32_t count = 0;
    while (world && field_by_index(world->world, count).field)
        count++;
    return count;
}

crowd_status crowd_get_field(crowd_world *world, uint32_t index, crowd_field_info *info)
{
    call c = enter_to_read(world);
    const field *f = c.world ? field_by_index(c.world, index).field : NULL;
    if (f) {
        crowd_field_info ours = {.field = f->number,
                                 .type = f->type,
                                 .writable = (f->flags & WRITABLE) != 0,
                                 .names = f->names,
                                 .name = f->name,
                                 .unit = f->unit ? f->unit : ""};
        GIVE_STRUCT(&c, crowd_field_info, info, &ours);
    } else if (c.world) {
        error_set(c.error, CROWD_ERROR_ARGUMENT, "index is %u, but this world has %u fields", index,
                  crowd_field_count(world));
    }
    return leave(&c);
}

static crowd_explanation explain(const world *w, uint32_t slot)
{
    const mind *m = w->mind;
    const kept_intent *in = &m->intent[slot];
    bool is_about_agent = in->kind == INTENT_TO_AGENT || in->kind == INTENT_AWAY;
    bool is_rooted = in->kind == INTENT_RECOIL && w->agents.travel[slot] == CROWD_TRAVEL_IDLE;
    crowd_explanation x = {
        .tree = m->tree[slot],
        .thought_time = seconds_of(m->thought_at[slot]),
        .focus_agent = is_about_agent ? in->subject : 0,
        .focus = is_station(in->kind, in->flags) ? aim_of(w, slot).point : in->focus,
        .intent = in->kind == INTENT_STAY || is_rooted ? CROWD_INTENT_STAY
                  : in->kind >= INTENT_AWAY            ? CROWD_INTENT_AWAY
                                                       : CROWD_INTENT_TOWARDS,
        .distance = in->distance,
        .rank = in->rank,
        .urgency = reaction_in_force(m, slot),
        .emotion_rule =
            mood_of(w, slot)->emotion_rule ? mood_of(w, slot)->emotion_rule - 1U : CROWD_NO_RULE};
    const uint8_t *fired = fired_rules_of(w, slot);
    for (uint32_t number = 0; number < m->rule_names.count && x.rule_count < CROWD_MAX_RULES;
         number++)
        if (fired[number / 8] >> number % 8 & 1)
            x.rules[x.rule_count++] = (uint8_t)number;
    if (m->tree_state[slot].last_action)
        tree_describe_branch(&m->trees[x.tree], m->tree_state[slot].last_action - 1U, x.branch,
                             sizeof x.branch);
    uint32_t activity = activity_meant(w, slot);
    mind_describe(w, slot, m->activity_names.names[activity], x.sentence, sizeof x.sentence);
    return x;
}

crowd_status crowd_explain(crowd_world *world, crowd_agent_id id, crowd_explanation *explanation)
{
    call c = enter_to_read(world);
    uint32_t slot = c.world ? slot_or_fail(c.world, id) : NO_SLOT;
    if (slot != NO_SLOT) {
        crowd_explanation ours = explain(c.world, slot);
        GIVE_STRUCT(&c, crowd_explanation, explanation, &ours);
    }
    return leave(&c);
}

static bool finish_action(world *w, uint32_t slot, uint32_t action, bool has_succeeded)
{
    tree_memory *state = tree_memory_of(w, slot);
    name_list actions = names_of(&w->mind->action_names);
    if (!check_choice(error_of(w), "action", action, actions))
        return false;
    if (state->open_action != action + 1)
        return fail(
            error_of(w), CROWD_ERROR_ARGUMENT,
            "agent %llu is not doing \"%s\": it has finished or been cancelled, or never began",
            (unsigned long long)w->agents.id[slot], actions.names[action]);
    state->open_action = 0;
    state->action_succeeded = has_succeeded;
    agents_wake(&w->agents, slot);
    return true;
}

crowd_status crowd_finish_action(crowd_world *world, crowd_agent_id id, uint32_t action,
                                 uint32_t succeeded)
{
    call c = enter(world);
    uint32_t slot = c.world ? slot_or_fail(c.world, id) : NO_SLOT;
    if (slot != NO_SLOT)
        finish_action(c.world, slot, action, succeeded != 0);
    return leave(&c);
}
