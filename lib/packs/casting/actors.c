#include "packs/casting/actors.h"

#include "base/settings.h"

extern const char casting_json[];

static const saved_member saved_performance[] = {
    SAVED(performance, 1, player),      SAVED_POINT(performance, 2, home),
    SAVED(performance, 3, home_facing), SAVED_POINT(performance, 4, place),
    SAVED(performance, 5, ends_at),     {0},
};

static void create(world *w, const json *settings, uint32_t room)
{
    (void)room;
    actors *all = actors_of(w);
    section s = section_of(error_of(w), settings);
    if (!s.object) {
        error_set(s.error, CROWD_ERROR_FORMAT, "the model has no \"casting\"");
        return;
    }
    for (uint32_t i = CROWD_PROXIMITY_INTIMATE; i < ZONES; i++)
        all->model.zones[i] = json_float(
            s.error, take(&s, fixed_names(CROWD_NAMES_PROXIMITY).names[i]), 0.01F, 100, 1);
    RANGE(all->model, gesture_lasts, TICK_SECONDS, LONGEST);
    NUMBER(all->model, longest_walk, TICK_SECONDS, LONGEST);
    NUMBER(all->model, pace, 0.1F, 10);
    NUMBER(all->model, across, 0, 100);
    NUMBER(all->model, sidestep, 0, 100);
    NUMBER(all->model, closest, 0, 100);
    NUMBER(all->model, again_after, 0, 1e7F);
    NUMBER(all->model, walking_speed, 0.01F, 10);
    NUMBER(all->model, foresight, 0, 10);
    NUMBER(all->model, in_front, 0, 100);
    close_section(&s);
}

static float gap_between(const agents *a, uint32_t one, uint32_t other)
{
    return distance_in_space(a->position[one], a->position[other]) - a->radius[one] -
           a->radius[other];
}

static bool is_in_zone_of(const world *w, uint32_t slot, uint32_t player)
{
    const actors *all = actors_of(w);
    return acting_of(w, slot)->proximity != CROWD_PROXIMITY_NONE &&
           gap_between(&w->agents, slot, player) <= all->model.zones[acting_of(w, slot)->proximity];
}

static vec2 as_far_as_walls_allow(const world *w, uint32_t slot, vec2 to)
{
    const geometry *g = geometry_for(w, slot);
    vec2 from = flat(w->agents.position[slot]), step = subtract(clamp_to_world(to), from);
    float radius = w->agents.radius[slot];
    float share =
        g ? walls_free_share(&g->walls, spot_for(w, slot, from), add(from, step), 2 * radius) : 1;
    return add(from,
               share < 1 ? at_most(step, max_f(length_of(step) * share - 2 * radius, 0)) : step);
}

/* A crossing is aimed at where it can still get in front of the player. */
static vec2 place_to_go(const world *w, uint32_t slot, uint32_t player)
{
    const agents *a = &w->agents;
    const casting_settings *model = &actors_of(w)->model;
    vec2 p = flat(a->position[slot]), offset = subtract(p, flat(a->position[player]));
    float speed = length_of(velocity_of(w, player));
    vec2 ahead = speed > model->walking_speed ? scale(velocity_of(w, player), 1 / speed)
                                              : w->motion->facing[player];
    float aside = cross(ahead, offset);
    vec2 outwards = scale(left_of(ahead), copysignf(1, aside));
    if (acting_of(w, slot)->gesture == CROWD_GESTURE_SIDESTEP)
        return as_far_as_walls_allow(w, slot, add_scaled(p, outwards, model->sidestep));
    float seconds = fabsf(aside) / max_f(a->speed[slot] * model->pace, 0.1F);
    float lead = clamp_f(speed * seconds + model->in_front - dot(ahead, offset), 0, model->across);
    return as_far_as_walls_allow(
        w, slot,
        add_scaled(add_scaled(p, outwards, -fabsf(aside) - model->across), ahead, 2 * lead));
}

static bool is_a_walk(uint32_t gesture)
{
    return gesture == CROWD_GESTURE_WALK_ACROSS || gesture == CROWD_GESTURE_WALK_TOWARDS ||
           gesture == CROWD_GESTURE_SIDESTEP;
}

static void cue(world *w, uint32_t slot, uint32_t kind)
{
    uint32_t player = agents_slot(&w->agents, acting_of(w, slot)->performance.player);
    events_emit(w, slot,
                (crowd_event){.kind = kind,
                              .value = acting_of(w, slot)->gesture,
                              .other = acting_of(w, slot)->performance.player,
                              .target = w->agents.position[player == NO_SLOT ? slot : player]});
}

static void begin(world *w, uint32_t slot, uint32_t player)
{
    const actors *all = actors_of(w);
    uint32_t gesture = acting_of(w, slot)->gesture;
    float seconds = is_a_walk(gesture) && gesture != CROWD_GESTURE_WALK_TOWARDS
                        ? all->model.longest_walk
                        : range_at(all->model.gesture_lasts, character_of(w, slot));
    acting_of(w, slot)->performance =
        (performance){w->agents.id[player], w->agents.position[slot], w->motion->facing[slot],
                      place_to_go(w, slot, player), w->tick + ticks_in(seconds)};
    acting_of(w, slot)->performing = true;
    acting_of(w, slot)->gaze = acting_of(w, slot)->looks ? w->agents.id[player] : 0;
    agents_wake(&w->agents, slot);
    cue(w, slot, CROWD_EVENT_ACT);
    if (gesture == CROWD_GESTURE_YELL)
        cue(w, slot, CROWD_EVENT_SHOUT);
}

/* In every tick, since a player is through the smallest zone in less time than a thought. */
static void set_off_those_near(world *w, uint32_t player)
{
    const actors *all = actors_of(w);
    const agents *a = &w->agents;
    const grid *g = &w->space->grid;
    float reach = a->radius[player] + g->largest_radius + 1, widest = 0;
    for (uint32_t i = 0; i < ZONES; i++)
        widest = max_f(widest, all->model.zones[i]);
    uint32_t rank;
    for (rank_walk walk = ranks_in(g, box_round(flat(a->position[player]), reach + widest));
         next_rank(&walk, &rank);) {
        uint32_t slot = grid_slot(g, rank);
        if (slot != player && a->role[slot] == CROWD_ROLE_ACTOR &&
            !acting_of(w, slot)->performance.player && a->health[slot] == CROWD_HEALTH_HEALTHY &&
            is_in_zone_of(w, slot, player) &&
            space_is_clear(w->space, a->position[slot], a->position[player]))
            begin(w, slot, player);
    }
}

static void move_on(world *w, uint32_t slot)
{
    const actors *all = actors_of(w);
    performance *own = &acting_of(w, slot)->performance;
    uint32_t player = agents_slot(&w->agents, own->player);
    if (acting_of(w, slot)->performing) {
        if (w->tick < own->ends_at && player != NO_SLOT &&
            w->agents.health[slot] == CROWD_HEALTH_HEALTHY)
            return;
        acting_of(w, slot)->performing = false;
        acting_of(w, slot)->gaze = 0;
        own->ends_at = w->tick;
        cue(w, slot, CROWD_EVENT_ACT_END);
    } else if (w->tick - own->ends_at >= ticks_in(all->model.again_after) &&
               (player == NO_SLOT || !is_in_zone_of(w, slot, player))) {
        own->player = 0;
    }
}

static void advance(world *w)
{
    for (uint32_t slot = 0; holders_of(&w->parts, PART_ACTING) && slot < w->agents.count; slot++) {
        if (acting_of(w, slot)->performance.player)
            move_on(w, slot);
        if (audience_of(w, slot)->player)
            set_off_those_near(w, slot);
    }
}

static intent walk_of(const thought *t, uint32_t player)
{
    const world *w = t->world;
    const actors *all = actors_of(w);
    intent walk = {.kind = INTENT_TO_POINT,
                   .focus = at_height(acting_of(w, t->slot)->performance.place, t->position.z),
                   .pace = all->model.pace,
                   .flags = INTENT_IS_QUIET | INTENT_IN_COMPANY};
    if (acting_of(w, t->slot)->gesture == CROWD_GESTURE_WALK_TOWARDS) {
        /* Towards where the player is about to be, or one set off at arm's length would not stir.
         */
        vec3 there = w->agents.position[player];
        vec2 soon = add_scaled(flat(there), velocity_of(w, player), all->model.foresight);
        vec2 outwards = unit_or(subtract(flat(t->position), flat(there)), (vec2){1, 0});
        float apart = w->agents.radius[t->slot] + w->agents.radius[player] + all->model.closest;
        walk.focus = at_height(clamp_to_world(add_scaled(soon, outwards, apart)), there.z);
    }
    return walk;
}

static verdict do_perform(thought *t, const node *n)
{
    const world *w = t->world;
    const actors *all = actors_of(w);
    performance *own = &acting_of(w, t->slot)->performance;
    uint32_t player = agents_slot(&w->agents, own->player),
             gesture = acting_of(w, t->slot)->gesture;
    if (!acting_of(w, t->slot)->performing || player == NO_SLOT)
        return FAILURE;
    const kept_intent *now = own_intent(t, n);
    intent wanted = is_a_walk(gesture) ? walk_of(t, player) : (intent){.kind = INTENT_STAY};
    if (acting_of(w, t->slot)->looks)
        wanted.way = way_to(t, flat(w->agents.position[player]));
    /* Having got there, it holds the pose for a moment. */
    if (now && is_a_walk(gesture) && gesture != CROWD_GESTURE_WALK_TOWARDS &&
        (w->agents.travel[t->slot] == CROWD_TRAVEL_ARRIVED || (now->flags & INTENT_HAS_FAILED)))
        own->ends_at = min_u(own->ends_at, w->tick + ticks_in(all->model.gesture_lasts.low / 2));
    intend(t, n, wanted);
    return RUNNING;
}

/* Only once the player has gone by, or the act would seem to be played twice. */
static verdict do_go_back(thought *t, const node *n)
{
    const world *w = t->world;
    const actors *all = actors_of(w);
    const performance *own = &acting_of(w, t->slot)->performance;
    if (!own->player)
        return FAILURE;
    uint32_t player = agents_slot(&w->agents, own->player);
    bool is_clear = player == NO_SLOT || !is_within(w->agents.position[player], own->home,
                                                    2 * all->model.zones[CROWD_PROXIMITY_SOCIAL]);
    intend(t, n,
           is_clear ? (intent){.kind = INTENT_TO_POINT,
                               .focus = own->home,
                               .way = own->home_facing,
                               .pace = personal(t, n->pace),
                               .flags = INTENT_IS_QUIET}
                    : (intent){.kind = INTENT_STAY});
    return RUNNING;
}

static void turn_head(const world *w, uint32_t slot, vec3 *point)
{
    uint32_t player = agents_slot(&w->agents, acting_of(w, slot)->gaze);
    if (player != NO_SLOT)
        *point = w->agents.position[player];
}

static bool is_sound(const world *w)
{
    for (uint32_t slot = 0; slot < w->agents.count; slot++) {
        const performance *own = &acting_of(w, slot)->performance;
        if (!is_in_world(own->home) || !is_in_world(at_height(own->place, 0)) ||
            !(length_of(own->home_facing) < 2))
            return false;
    }
    return true;
}

static const part_type casting_parts[] = {
    {PART(PART_ACTING, acting, ACTING_FIELDS), ROLE_BIT(ACTOR), .needs = PART_ATTENTION},
    {PART(PART_AUDIENCE, audience, AUDIENCE_FIELDS), 0, ANY_ROLE, .outlasts_role = true},
    {0},
};

const pack casting_pack = {
    .name = "casting",
    .number = CASTING_PACK,
    .state_size = sizeof(actors),
    .parts = casting_parts,
    .scenario = &casting_scenario,
    .model = casting_json,
    .parameter_sets =
        (const parameter_set[]){{"boon2012", "{\"roles\": {\"actor\": {\"emotions\": false}}}"},
                                {0}},
    .nodes = (const node_type[]){{"perform", LASTING_ACTION, do_perform, "",
                                  .doc = "Plays an actor's act for the player"},
                                 {"go_back", LASTING_ACTION, do_go_back, "pace",
                                  .doc = "Takes an actor back to where they were cast"},
                                 {0}},
    .outcomes = (const outcome[]){{"acts", total_of_events, CROWD_EVENT_ACT}, {0}},
    .create = create,
    .advance = advance,
    .turn_head = turn_head,
    .is_sound = is_sound,
};
