/* Who of a squad stands where. Posts are dealt out afresh in each tick, in the order in which the
 * officers stand, so that ranks close when one falls out and nobody crosses in front of another. */
#include "packs/forces/forces.h"

#define AT_POST 0.2F  /* m */
#define PRESSED 1.25F /* m from a line, within which people fill the metre before its officers */
#define STEPS_PER_METRE 256.0F

enum { RUN_SHIFT = 2 * SLOT_BITS, DRESSING_TICKS = 2 };
enum { OWN_CROWD = 60 }; /* m; a line looks further for people to face only if there are none */

/* For so long a line waits for a few who are stuck, and for so long before it gives up. */
enum { STRAGGLER_TICKS = 8 * CROWD_TICKS_PER_SECOND, HALT_TICKS = 30 * CROWD_TICKS_PER_SECOND };

squad *squad_find(const forces *f, crowd_squad_id id)
{
    uint32_t low = 0, high = f->squad_count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (f->squads[middle].id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low < f->squad_count && f->squads[low].id == id ? &f->squads[low] : NULL;
}

static uint64_t muster_key(const world *w, const squad *s, uint32_t slot)
{
    const forces *f = forces_of(w);
    float along = way_along_line(s, flat(w->agents.position[slot]));
    if (is_ring(s) && s->is_formed)
        along = angle_of(subtract(flat(w->agents.position[slot]), flat(s->centre))) * s->radius;
    uint64_t order = has_line(s) || (is_ring(s) && s->is_formed)
                         ? (uint32_t)((along + 4 * CROWD_WORLD_EXTENT) * STEPS_PER_METRE)
                         : index_of(w->agents.id[slot]);
    bool is_away =
        (s->suspect && duty_of(w, slot)->suspect == s->suspect) || is_talking(w, s, slot);
    uint64_t run = 2 * (uint64_t)(s - f->squads) + is_away;
    return run << RUN_SHIFT | order << SLOT_BITS | slot;
}

static void call_roll(world *w)
{
    forces *f = forces_of(w);
    const roster *officers = &riot_of(w)->officers;
    uint32_t count = 0;
    f->muster = part_list(&w->parts, PART_DUTY);
    f->spare_muster = f->muster + holders_of(&w->parts, PART_DUTY);
    for (uint32_t i = 0; i < officers->count; i++) {
        uint32_t slot = slot_in_key(officers->keys[i]);
        const squad *s = squad_find(f, duty_of(w, slot)->squad);
        duty_of(w, slot)->post = (post){.number = NOT_FOUND};
        w->motion->bearing[slot] &= (uint8_t)~BEARING_IS_IN_STEP;
        if (s && w->agents.health[slot] == CROWD_HEALTH_HEALTHY)
            f->muster[count++] = muster_key(w, s, slot);
    }
    sort_keys(f->muster, f->spare_muster, count);
    for (uint32_t i = 0, begin = 0; i < f->squad_count; i++) {
        uint32_t middle = lower_bound(f->muster, begin, count, (2 * (uint64_t)i + 1) << RUN_SHIFT);
        uint32_t end = lower_bound(f->muster, middle, count, (2 * (uint64_t)i + 2) << RUN_SHIFT);
        f->calls[i] = (roll_call){{begin, middle}, {middle, end}};
        f->squads[i].officers = end - begin;
        for (uint32_t place = begin; place < middle; place++)
            duty_of(w, officer_mustered(f, place))->post.number = place - begin;
        begin = end;
    }
}

static vec3 furthest_from(const world *w, span officers, vec3 p)
{
    vec3 furthest = p;
    for (uint32_t place = officers.begin; place < officers.end; place++) {
        vec3 there = w->agents.position[officer_mustered(forces_of(w), place)];
        if (squared_distance_in_space(p, there) > squared_distance_in_space(p, furthest))
            furthest = there;
    }
    return furthest;
}

/* Half a spacing longer at each end, so that officers who stand evenly are already at their posts.
 */
static void draw_line_through(const world *w, squad *s, span officers)
{
    uint32_t first = officer_mustered(forces_of(w), officers.begin);
    float count = (float)(officers.end - officers.begin);
    vec3 from = furthest_from(w, officers, w->agents.position[first]);
    vec3 to = furthest_from(w, officers, from);
    vec2 along = subtract(flat(to), flat(from));
    vec2 beyond = scale(unit_or(along, left_of(w->motion->facing[first])),
                        max_f(length_of(along) / max_f(count - 1, 1) / 2, w->agents.radius[first]));
    s->from = at_height(clamp_to_world(subtract(flat(from), beyond)), from.z);
    s->to = at_height(clamp_to_world(add(flat(to), beyond)), to.z);
}

static void face_the_crowd(const world *w, squad *s)
{
    vec2 left = left_of(along_line(s));
    if (is_somewhere(s->facing)) {
        s->front = scale(left, dot(subtract(flat(s->facing), flat(s->from)), left) < 0 ? -1 : 1);
        return;
    }
    const grid *g = &w->space->grid;
    int64_t balance = 0, people = 0;
    bool is_anyone_there = w->agents.count > w->agents.count_by_role[CROWD_ROLE_OFFICER];
    for (uint32_t reach = OWN_CROWD;
         is_anyone_there && !people && (float)(float)reach < 8 * CROWD_WORLD_EXTENT; reach *= 4) {
        uint32_t rank;
        box near = box_widened(box_of(flat(s->from), flat(s->to)), (float)reach);
        for (rank_walk walk = ranks_in(g, near); next_rank(&walk, &rank);) {
            if (w->agents.role[grid_slot(g, rank)] == CROWD_ROLE_OFFICER)
                continue;
            people++;
            balance +=
                dot(subtract((vec2){g->x[rank], g->y[rank]}, flat(s->from)), left) > 0 ? 1 : -1;
        }
    }
    if (people)
        s->front = scale(left, balance < 0 ? -1 : 1);
}

static float lag_of(const world *w, const squad *s, uint32_t slot)
{
    float ahead = ahead_of_line(s, flat(w->agents.position[slot])) + duty_of(w, slot)->post.behind;
    return max_f(-copysignf(1, s->to_go) * ahead,
                 distance_from_post(w, s, slot) - forces_of(w)->model.squads.most_lag);
}

/* Bodies give when pressed, so a line could otherwise pack a dead end without limit. */
static bool is_crowd_jammed(const world *w, const squad *s, span officers)
{
    const forces *f = forces_of(w);
    float width = 0, people = 0;
    for (uint32_t place = officers.begin; place < officers.end; place++) {
        uint32_t slot = officer_mustered(f, place);
        const post *own = &duty_of(w, slot)->post;
        if (!own->is_present || own->behind > 0)
            continue;
        if (can_go_straight(
                w, slot, point_by_line(s, own->along, 0),
                point_by_line(s, own->along, copysignf(f->model.squads.dead_end, s->to_go))))
            return false;
        width += own->spacing;
    }
    range whole = {0, length_of_line(s)};
    uint32_t rank;
    for (rank_walk walk = people_along(w, s, whole, PRESSED); next_rank(&walk, &rank);) {
        uint32_t slot = grid_slot(&w->space->grid, rank);
        vec3 p = w->agents.position[slot];
        float ahead = copysignf(1, s->to_go) * ahead_of_line(s, flat(p));
        if (w->agents.role[slot] != CROWD_ROLE_OFFICER && ahead > 0 && ahead < PRESSED &&
            is_abreast(w, s, slot, whole) && fabsf(p.z - s->from.z) < STOREY_HEIGHT)
            people++;
    }
    return people > width * w->motion->model.jam_density * (1 + w->motion->model.hasty_density);
}

/* The share of its pace at which a line can go, and keep those who are with it. */
static float readiness_of(const world *w, squad *s, span officers)
{
    const forces *f = forces_of(w);
    float allowed_lag = f->model.squads.most_lag;
    float crawl = f->model.squads.crawl;
    uint32_t walking = 0, lagging = 0;
    float most_lag = 0;
    for (uint32_t place = officers.begin; place < officers.end; place++) {
        uint32_t slot = officer_mustered(f, place);
        if (!duty_of(w, slot)->post.is_present || w->agents.moved_by[slot] == CROWD_MOVED_BY_HOST)
            continue;
        float lag = lag_of(w, s, slot);
        walking++;
        lagging += lag > allowed_lag / 2;
        most_lag = max_f(most_lag, lag);
    }
    bool is_jammed = is_crowd_jammed(w, s, officers);
    float readiness = is_jammed ? 0 : clamp_f(2 - 2 * most_lag / allowed_lag, 0, 1);
    if (readiness < crawl && !is_jammed && s->held_up >= STRAGGLER_TICKS && 3 * lagging <= walking)
        return 1;
    /* Only a spell of headway makes up for waiting, or inching on would never be given up. */
    s->held_up = readiness < crawl ? s->held_up + 1
                                   : s->held_up - min_u(s->held_up, (uint32_t)(readiness / crawl));
    return readiness;
}

static void halt(squad *s)
{
    if (s->task == CROWD_SQUAD_TASK_ADVANCE || s->task == CROWD_SQUAD_TASK_WITHDRAW)
        s->task = CROWD_SQUAD_TASK_HOLD;
    s->to_go = 0;
    s->held_up = 0;
}

static void move_line(const world *w, squad *s, roll_call *call)
{
    float speed = forces_of(w)->model.squads.pace * readiness_of(w, s, call->in_line);
    float step = clamp_f(s->to_go, -speed * TICK_SECONDS, speed * TICK_SECONDS);
    s->from = at_height(clamp_to_world(add_scaled(flat(s->from), s->front, step)), s->from.z);
    s->to = at_height(clamp_to_world(add_scaled(flat(s->to), s->front, step)), s->to.z);
    s->to_go -= step;
    call->speed = step * CROWD_TICKS_PER_SECOND;
    if (s->to_go == 0 || s->held_up >= HALT_TICKS)
        halt(s);
}

/* Ahead of a moving post by as much as slowing for a goal would make the officer lag. */
static intent walk_in_line(const world *w, const squad *s, uint32_t slot)
{
    const forces *f = forces_of(w);
    const post *own = &duty_of(w, slot)->post;
    float speed = call_of(f, s)->speed, most = fabsf(s->to_go);
    float lead = clamp_f(speed * w->motion->model.arrival_time, -most, most);
    float z = range_at((range){s->from.z, s->to.z}, own->along / max_f(length_of_line(s), AT_POST));
    bool is_late = distance_from_post(w, s, slot) > f->model.squads.hurry_from ||
                   (s->to_go != 0 && !own->is_present);
    bool faces_back = s->task == CROWD_SQUAD_TASK_SEPARATE && own->number % 2;
    return (intent){.kind = INTENT_TO_POINT,
                    .focus = at_height(point_by_line(s, own->along, lead - own->behind), z),
                    .way = scale(s->front, faces_back ? -1 : 1),
                    .pace = s->charge_until ? f->model.tasks.charge_pace
                            : is_late       ? f->model.squads.hurried_pace
                                            : 1};
}

/* A line would come apart if each noticed that their post had shifted only in their own time. */
static void dress_line(world *w, const squad *s, span officers)
{
    for (uint32_t place = officers.begin; place < officers.end; place++) {
        uint32_t slot = officer_mustered(forces_of(w), place);
        const kept_intent *now = &w->mind->intent[slot];
        if (!duty_of(w, slot)->post.is_present)
            continue;
        if (distance_from_post(w, s, slot) < forces_of(w)->model.squads.in_step)
            w->motion->bearing[slot] |= BEARING_IS_IN_STEP;
        if (w->tick % DRESSING_TICKS == 0 && now->kind == INTENT_TO_POINT &&
            (now->flags & INTENT_IS_QUIET) &&
            distance_between(flat(now->focus), flat(walk_in_line(w, s, slot).focus)) > AT_POST / 4)
            agents_wake(&w->agents, slot);
    }
}

static void keep_line(world *w, squad *s, roll_call *call)
{
    call->line_was = flat(s->from);
    if (call->in_line.begin == call->in_line.end)
        return;
    line_state state = posts_deal(w, s);
    if (s->charge_until)
        return;
    if (s->to_go != 0 && has_front(s) && state == LINE_HAS_NO_ROOM)
        halt(s);
    else if (s->to_go != 0 && has_front(s) && state == LINE_IS_FORMED)
        move_line(w, s, call);
    dress_line(w, s, call->in_line);
}

/* Barriers are the forces' own, so a line takes down any that it comes up against. A barricade
 * takes a while. */
void squads_clear_fences(world *w)
{
    const forces *f = forces_of(w);
    weapons *all = &w->weapons;
    for (const squad *s = f->squads; s < f->squads + f->squad_count; s++) {
        for (uint32_t i = 0; s->to_go != 0 && has_front(s) && all->barrier_count && i < all->used;
             i++) {
            weapon *h = &all->items[i];
            if (h->state != WEAPON_ACTIVE || !weapon_is_solid(h) ||
                fabsf(h->def.position.z - s->from.z) >= STOREY_HEIGHT)
                continue;
            range across = shadow_on_line(s, (crowd_segment){flat(h->def.position), flat(h->tip)},
                                          depth_of_line(s, 0));
            if (min_f(across.high, length_of_line(s)) - max_f(across.low, 0) <= AT_POST)
                continue;
            if (h->def.is_hazard)
                h->end_tick = min_u(h->end_tick, w->tick + ticks_in(f->model.tasks.clearing));
            else
                weapons_stop(w, h);
        }
    }
}

/* CROWD_NOWHERE if the patrol has none. */
static vec3 next_on_patrol(const world *w, const squad *s, uint32_t slot)
{
    const itinerary *plan = registry_find(&w->itineraries, s->itinerary);
    return plan && plan->waypoint_count
               ? waypoint_at(plan, s->waypoints_passed, w->agents.position[slot].z)
               : (vec3){CROWD_NOWHERE, 0, 0};
}

/* The first officer leads, and leaves out a waypoint that cannot be reached. */
static void go_on_patrol(const world *w, squad *s, span officers)
{
    uint32_t first = officer_mustered(forces_of(w), officers.begin);
    vec3 next = next_on_patrol(w, s, first);
    vec2 here = flat(w->agents.position[first]);
    const kept_intent *in = &w->mind->intent[first];
    bool is_there =
        distance_between(here, flat(next)) < forces_of(w)->model.squads.waypoint_reach &&
        can_go_straight(w, first, here, flat(next));
    bool is_done =
        (in->flags & INTENT_HAS_FAILED) || w->agents.travel[first] == CROWD_TRAVEL_ARRIVED;
    if (is_somewhere(next) &&
        (is_there || (is_done && distance_squared(flat(in->focus), flat(next)) == 0)))
        s->waypoints_passed++;
}

static box box_of_line(const void *squads, uint32_t place)
{
    const squad *s = (const squad *)squads + place;
    return has_front(s) ? box_of(flat(s->from), flat(s->to)) : box_empty();
}

void squads_muster(world *w)
{
    forces *f = forces_of(w);
    call_roll(w);
    bool has_new_line = false;
    for (squad *s = f->squads; s < f->squads + f->squad_count; s++) {
        span officers = call_of(f, s)->in_line;
        if (officers.begin == officers.end)
            continue;
        if (s->task == CROWD_SQUAD_TASK_PATROL)
            go_on_patrol(w, s, officers);
        if (!stands_in_a_line(s))
            continue;
        has_new_line |= !has_line(s);
        if (!has_line(s))
            draw_line_through(w, s, officers);
        if (!has_front(s))
            face_the_crowd(w, s);
    }
    if (has_new_line)
        call_roll(w);
    tasks_advance(w);
    squads_support(w);
    for (uint32_t i = 0; i < f->squad_count; i++)
        if (has_line(&f->squads[i]))
            keep_line(w, &f->squads[i], &f->calls[i]);
    box_tree_build(&f->lines, box_of_line, f->squads, f->squad_count);
}

/* In pairs, each behind the pair in front. */
static intent walk_on_patrol(const thought *t, const squad *s, uint32_t place)
{
    const world *w = t->world;
    const forces *f = forces_of(w);
    vec3 next = next_on_patrol(w, s, t->slot);
    if (!is_somewhere(next))
        return (intent){.kind = INTENT_STAY};
    if (!place)
        return (intent){.kind = INTENT_TO_POINT, .focus = next, .pace = 1};
    uint32_t ahead =
        officer_mustered(f, call_of(f, s)->in_line.begin + (place == 1 ? 0 : place - 2));
    vec2 there = flat(w->agents.position[ahead]), way = w->motion->facing[ahead];
    vec2 station = scale(place == 1 ? left_of(way) : way, -f->model.squads.file_spacing);
    bool has_room = can_go_straight(w, t->slot, there, clamp_to_world(add(there, station)));
    return (intent){.kind = INTENT_TO_AGENT,
                    .subject = w->agents.id[ahead],
                    .focus = has_room ? at_height(station, 0) : w->agents.position[ahead],
                    .distance = f->model.squads.file_spacing,
                    .pace = f->model.squads.hurried_pace,
                    .flags = INTENT_IN_COMPANY | (has_room ? INTENT_KEEPS_STATION : 0)};
}

verdict if_charging(thought *t, const node *n)
{
    (void)n;
    return verdict_of(policing_of(t->world, t->slot)->manner == CHARGES);
}

verdict do_take_post(thought *t, const node *n)
{
    const world *w = t->world;
    const forces *f = forces_of(w);
    const squad *s = squad_find(f, duty_of(w, t->slot)->squad);
    if (!s || w->agents.role[t->slot] != CROWD_ROLE_OFFICER)
        return FAILURE;
    uint32_t place = duty_of(w, t->slot)->post.number;
    intent wanted = place == NOT_FOUND                   ? (intent){.kind = INTENT_STAY}
                    : has_line(s)                        ? walk_in_line(t->world, s, t->slot)
                    : is_ring(s)                         ? walk_on_ring(t, s, place)
                    : s->task == CROWD_SQUAD_TASK_ESCORT ? walk_as_escort(t, place)
                                                         : walk_on_patrol(t, s, place);

    const kept_intent *now = own_intent(t, n);
    /* A post shifts by less than an intent notices, and a line needs it to the centimetre. */
    if (wanted.kind == INTENT_TO_POINT && now &&
        (distance_between(flat(now->focus), flat(wanted.focus)) > AT_POST / 4 ||
         (w->agents.travel[t->slot] == CROWD_TRAVEL_ARRIVED &&
          distance_between(flat(t->position), flat(wanted.focus)) > AT_POST)))
        wanted.flags |= INTENT_IS_NEW;
    wanted.flags |= INTENT_IS_QUIET;
    intend(t, n, wanted);
    return RUNNING;
}
