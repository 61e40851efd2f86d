/* The actions that leave an intent. */
#include "mind/mind.h"

#define LAST_STRIDES 4.0F  /* m that anyone covers between two thoughts */
#define AT_THE_CORNER 0.5F /* m */

const kept_intent *own_intent(const thought *t, const node *n)
{
    const kept_intent *now = &t->world->mind->intent[t->slot];
    return now->node == n->number + 1 ? now : NULL;
}

bool is_impossible(const thought *t, const node *n)
{
    const kept_intent *now = own_intent(t, n);
    return keeps_failing(t, n, now && (now->flags & INTENT_HAS_FAILED));
}

static vec2 way_to_face(thought *t, const node *n)
{
    target found;
    if (!n->face || !n->face->find(t, n, &found))
        return (vec2){0, 0};
    return way_to(t, flat(found.point));
}

static intent walk_to(thought *t, const node *n, vec3 point)
{
    intent walk = {.kind = INTENT_TO_POINT,
                   .focus = point,
                   .way = way_to_face(t, n),
                   .pace = personal(t, n->pace),
                   .skirt = personal(t, n->skirt)};
    if (n->is_together && has_companions(t->world, t->slot)) {
        keep_company(t, &walk);
        t->may_be_steady = false;
    }
    return walk;
}

bool trail_of(const thought *t, const kept_intent *now, intent *trail)
{
    const world *w = t->world;
    if (!now || !now->subject || (now->flags & INTENT_HAS_FAILED))
        return false;
    *trail = intent_from(now);
    if (now->kind != INTENT_TO_AGENT)
        return now->kind == INTENT_TO_POINT && !has_arrived(t) &&
               w->agents.travel[t->slot] != CROWD_TRAVEL_BLOCKED;
    return trail_behind(t, intent_from(now), trail);
}

bool trail_behind(const thought *t, intent following, intent *trail)
{
    const world *w = t->world;
    uint32_t lost = agents_slot(&w->agents, following.subject);
    *trail = following;
    if (lost == NO_SLOT)
        return false;
    /* They were in sight a thought ago, so this is the corner, unless they were teleported. */
    if (squared_distance_in_space(w->agents.position[lost], following.focus) <
        LAST_STRIDES * LAST_STRIDES)
        trail->focus = w->agents.position[lost];
    trail->kind = INTENT_TO_POINT;
    trail->distance = AT_THE_CORNER;
    trail->flags = INTENT_IS_QUIET | INTENT_PASSES_THROUGH;
    return true;
}

static verdict follow_trail(thought *t, const node *n)
{
    intent trail;
    if (!trail_of(t, own_intent(t, n), &trail))
        return FAILURE;
    intend(t, n, trail);
    return RUNNING;
}

static verdict do_go_to(thought *t, const node *n)
{
    target found;
    if (!n->target->find(t, n, &found))
        return follow_trail(t, n);
    if (is_impossible(t, n))
        return FAILURE;
    intent wanted = walk_to(t, n, found.point);
    wanted.kind = found.area ? INTENT_TO_EXIT : found.agent ? INTENT_TO_AGENT : INTENT_TO_POINT;
    wanted.subject = found.area ? found.area : found.agent;
    wanted.distance = personal(t, n->distance);
    wanted.flags |= take_retry_flag(t, n);
    intend(t, n, wanted);
    return has_arrived(t) ? SUCCESS : RUNNING;
}

static verdict do_stand(thought *t, const node *n)
{
    intend(t, n, (intent){.kind = INTENT_STAY, .way = way_to_face(t, n)});
    return RUNNING;
}

static void pass_through(thought *t, const node *n, vec3 point, float reach, bool is_new)
{
    intent wanted = walk_to(t, n, point);
    wanted.distance = reach;
    wanted.flags |= INTENT_PASSES_THROUGH | (is_new ? INTENT_IS_NEW : 0);
    intend(t, n, wanted);
}

static verdict do_roam(thought *t, const node *n)
{
    const world *w = t->world;
    const area *a = areas_find(&w->areas, w->agents.roam[t->slot]);
    const kept_intent *now = own_intent(t, n);
    if (!a)
        return FAILURE;
    uint32_t group = n->is_together ? group_of(w, t->slot) : 0;
    float reach = group ? w->mind->company.spread : personal(t, n->distance);
    if (now && !has_arrived(t) && !(now->flags & INTENT_HAS_FAILED) &&
        (group || w->agents.travel[t->slot] != CROWD_TRAVEL_BLOCKED)) {
        pass_through(t, n, now->focus, reach, false);
        return RUNNING;
    }
    t->may_be_steady = false;
    /* A group's members draw the same targets in the same order. */
    if (group && now)
        membership_of(w, t->slot)->legs_roamed++;
    dice shared = dice_for(luck_of(w), group, membership_of(w, t->slot)->legs_roamed, DICE_ROAM);
    vec3 next;
    if (!space_roll_free(w->space, a, t->position.z, group ? &shared : &t->dice, &next))
        return FAILURE;
    pass_through(t, n, next, reach, true);
    return RUNNING;
}

/* Those who have stopped at a waypoint may leave no room for the rest to reach it. */
static bool is_crowded_out(const thought *t, const kept_intent *now)
{
    return t->world->agents.travel[t->slot] == CROWD_TRAVEL_BLOCKED &&
           !t->world->handle->host.find_path &&
           distance_between(flat(t->position), flat(now->focus)) < now->distance + LAST_STRIDES &&
           can_go_straight(t->world, t->slot, flat(t->position), flat(now->focus));
}

/* Fails when there are none left, so that the next branch takes the agent on. */
static verdict do_waypoints(thought *t, const node *n)
{
    const world *w = t->world;
    uint32_t id = errand_of(w, t->slot)->itinerary,
             *passed = &errand_of(w, t->slot)->waypoints_passed;
    const itinerary *plan = id ? registry_find(&w->itineraries, id) : NULL;
    if (!plan || !plan->waypoint_count)
        return FAILURE;
    const kept_intent *now = own_intent(t, n);
    bool has_failed = now && (now->flags & INTENT_HAS_FAILED);
    /* A round can do without one that is shut off. On a route, the agent waits and tries again. */
    if (has_failed && !plan->is_loop) {
        intent again = walk_to(t, n, now->focus);
        again.distance = plan->reach;
        again.flags |= now->flags;
        if (roll_below(&t->dice, w->mind->retry_ticks) < w->mind->thought_ticks)
            again.flags = INTENT_PASSES_THROUGH | INTENT_IS_NEW | INTENT_IS_RETRY;
        t->may_be_steady = false;
        intend(t, n, again);
        return RUNNING;
    }
    bool is_past = now && (has_arrived(t) || has_failed || is_crowded_out(t, now));
    *passed += is_past;
    if (*passed >= plan->waypoint_count && !plan->is_loop)
        return FAILURE;
    pass_through(t, n, waypoint_at(plan, *passed, t->position.z), plan->reach, is_past);
    return RUNNING;
}

/* Stands, and now and then takes a few steps. */
static verdict do_mill(thought *t, const node *n)
{
    const world *w = t->world;
    attention *state = attention_of(w, t->slot);
    const kept_intent *now = own_intent(t, n);
    intent wanted =
        now && now->kind != INTENT_STAY ? walk_to(t, n, now->focus) : (intent){.kind = INTENT_STAY};
    wanted.flags = 0;
    wanted.way = way_to_face(t, n);
    if (!now || w->tick >= state->due) {
        state->due = w->tick + ticks_in(roll_in(&t->dice, n->seconds));
        vec2 step = roll_direction(&t->dice);
        step = add_scaled(step, wanted.way, (w->mind->milling.depth - 1) * dot(step, wanted.way));
        vec2 p = flat(t->position);
        vec2 next = clamp_to_world(add_scaled(p, step, roll_in(&t->dice, n->distance)));
        if (now && can_go_straight(w, t->slot, p, next)) {
            wanted = walk_to(t, n, at_height(next, t->position.z));
            wanted.flags = INTENT_IS_NEW | INTENT_IS_QUIET;
        }
    }
    intend(t, n, wanted);
    return RUNNING;
}

const node_type walk_nodes[] = {
    {"go_to", LASTING_ACTION, do_go_to, "target! distance pace skirt face together",
     .can_be_steady = true,
     .doc = "Walks there, or follows a person; if they go out of sight, to where they vanished, "
            "and then fails. Succeeds within `distance`"},
    {"avoid", LASTING_ACTION, do_avoid, "target! distance! pace skirt shun", .needs_target = true,
     .doc = "Takes the shortest way out; fails in a gap between effects that has no better. "
            "Succeeds at `distance`"},
    {"hide", LASTING_ACTION, do_hide, "target! within! seconds! pace", .part = PART_ATTENTION,
     .doc = "Goes to a place that near which the built-in walls hide from the target, and stays "
            "that long; fails with none, and afterwards"},
    {"roam", LASTING_ACTION, do_roam, "distance pace skirt together", .can_be_steady = true,
     .doc = "Walks to within `distance` of one random point of the agent's `roam` area after "
            "another; fails without one"},
    {"waypoints", LASTING_ACTION, do_waypoints, "pace skirt together", .can_be_steady = true,
     .doc = "Passes the agent's waypoints in order, waiting for any that it cannot reach unless "
            "they loop; fails when none are left"},
    {"mill", LASTING_ACTION, do_mill, "distance! seconds! pace skirt face", .part = PART_ATTENTION,
     .doc = "Stands, and strolls `distance` every `seconds`"},
    {"stand", LASTING_ACTION, do_stand, "face", .can_be_steady = true, .doc = "Stands"},
    {0},
};
