/* The node "use": choosing a place, going to it, waiting for a slot and spending a while in it. An
 * agent's intent says which place it is, and the place says which seat. */
#include "packs/places/places.h"

#define CLAIMED_WITHIN 4.0F /* m from the seat, so that those who are there are served first */
#define IN_PLACE 0.5F       /* m */
#define PAST_KERB 1.0F      /* m */

static place_notes *notes_for(const thought *t)
{
    return notes_of(t, PLACES_PACK);
}

static const place *place_meant(const thought *t, const node *n)
{
    const kept_intent *now = own_intent(t, n);
    const places *all = places_of(t->world);
    if (!now || now->subject)
        return now ? find_place(t->world, (crowd_place_id)now->subject) : NULL;
    /* An intent that was put aside, as at a red light, has lost its subject. */
    for (const place *p = all->items; p < all->items + all->count; p++)
        if (is_crossing(t->world, p) &&
            distance_to_segment(flat(now->focus), flat(p->def.position), flat(p->def.to)) <
                kind_of(t->world, p)->width / 2 + PAST_KERB)
            return p;
    return NULL;
}

/* The nearer and the more appealing are the likelier. */
static const place *choose_place(thought *t, const node *n)
{
    const world *w = t->world;
    const places *all = places_of(w);
    const place *chosen = NULL;
    float reach = personal(t, n->within), total = 0;
    for (const place *p = all->items; p < all->items + all->count; p++) {
        float distance = distance_in_space(t->position, p->def.position);
        if (distance >= reach || (n->choice != NOT_FOUND && n->choice != p->def.kind) ||
            (!is_crossing(w, p) && free_seat(w, p) == NOT_FOUND))
            continue;
        float weight =
            (n->choice == NOT_FOUND ? kind_of(w, p)->appeal : 1) / (distance + CLAIMED_WITHIN);
        total += weight;
        chosen = roll_share(&t->dice) * total < weight ? p : chosen;
    }
    return chosen;
}

static intent walk_for(const thought *t, const node *n, const place *p, vec3 point)
{
    return (intent){subject_for(p),
                    point,
                    .pace = personal(t, n->pace),
                    .skirt = personal(t, n->skirt),
                    .kind = INTENT_TO_POINT,
                    .flags = INTENT_IS_QUIET};
}

static void show(const thought *t, uint32_t activity)
{
    t->world->mind->intent[t->slot].activity = (uint8_t)activity;
}

/* To the nearer end, and then to the other; each keeps to a line of their own. */
static verdict go_across(thought *t, const node *n, const place *p, const kept_intent *now)
{
    vec3 ends[] = {p->def.position, p->def.to};
    vec2 way = unit_or(subtract(flat(ends[1]), flat(ends[0])), (vec2){1, 0});
    vec2 aside = scale(left_of(way), (t->character - 0.5F) * 0.8F * kind_of(t->world, p)->width);
    vec3 nearer_to = now ? now->focus : t->position;
    bool is_second = squared_distance_in_space(nearer_to, ends[1]) <
                     squared_distance_in_space(nearer_to, ends[0]);
    bool is_over = now && !(now->flags & INTENT_PASSES_THROUGH);
    if (now && has_arrived(t)) {
        if (is_over)
            return SUCCESS;
        is_second = !is_second;
        is_over = true;
    }
    vec2 spot = clamp_to_world(
        add_scaled(add(flat(ends[is_second]), aside), way, is_second ? PAST_KERB : -PAST_KERB));
    intent wanted =
        walk_for(t, n, p,
                 can_stand_at(t->world, t->slot, spot) ? at_height(spot, ends[is_second].z)
                                                       : ends[is_second]);
    wanted.distance = IN_PLACE;
    wanted.flags |= is_over ? 0 : INTENT_PASSES_THROUGH;
    intend(t, n, wanted);
    if (is_over)
        show(t, kind_of(t->world, p)->activity);
    return RUNNING;
}

static uint32_t seat_held(const thought *t, const place *p)
{
    for (uint32_t number = 0; number < seats_of(p); number++)
        if (first_seat_of(t->world, p)[number].agent == t->id)
            return number;
    return NOT_FOUND;
}

static verdict spend_time(thought *t, const place *p, seat *own)
{
    const world *w = t->world;
    const place_kind *kind = kind_of(w, p);
    notes_for(t)->visited = p;
    if (!own->until) {
        notes_for(t)->begins = own;
    } else if (w->tick >= own->until && place_serves(w, p, t->character)) {
        notes_for(t)->ends = own;
        return kind->leaves ? RUNNING : SUCCESS;
    } else if (kind->clip_name && !clip_playing(w, t->slot) &&
               roll_share(&t->dice) * kind->clip_every <
                   (float)seconds_of(w->mind->thought_ticks)) {
        uint32_t clip = name_number(&w->mind->animation.clip_names, kind->clip_name);
        clip_play(w, t->slot, clip == NOT_FOUND ? 0 : clip, 0);
    }
    return RUNNING;
}

static verdict visit(thought *t, const node *n, const place *p)
{
    const world *w = t->world;
    uint32_t held = seat_held(t, p), number = held == NOT_FOUND ? free_seat(w, p) : held;
    if (number == NOT_FOUND)
        return FAILURE;
    intent wanted = walk_for(t, n, p, seat_position(w, p, number));
    bool is_near = is_within(t->position, wanted.focus, CLAIMED_WITHIN);
    /* From afar it makes for the place itself, and not for a seat that keeps changing. */
    if (held == NOT_FOUND && !is_near && !is_within(t->position, p->def.position, CLAIMED_WITHIN))
        wanted.focus = p->def.position;
    else if (held == NOT_FOUND)
        notes_for(t)->claims = p;
    wanted.way = direction_of(p->def.heading);
    intend(t, n, wanted);
    seat *own = first_seat_of(w, p) + number;
    bool is_there =
        is_within(t->position, wanted.focus, IN_PLACE) ||
        (is_near && (has_arrived(t) || w->agents.travel[t->slot] == CROWD_TRAVEL_BLOCKED));
    if (held != NOT_FOUND && own->until && !is_near) /* it has been swept or taken away */
        return FAILURE;
    if (held == NOT_FOUND || (held < slots_of(p) && !own->until && !is_there))
        return w->agents.travel[t->slot] == CROWD_TRAVEL_BLOCKED && !is_near ? FAILURE : RUNNING;
    show(t, held < slots_of(p) ? kind_of(w, p)->activity : places_of(w)->queuing);
    return held < slots_of(p) ? spend_time(t, p, own) : RUNNING;
}

/* The node's `seconds` are those that pass, on average, before the agent thinks of it. */
verdict do_use(thought *t, const node *n)
{
    const world *w = t->world;
    if (!places_of(w)->count || w->agents.role[t->slot] == CROWD_ROLE_ANIMAL ||
        is_vehicle(w, t->slot) || is_impossible(t, n))
        return FAILURE;
    const place *p = was_left_running(&w->mind->tree_state[t->slot], n) ? place_meant(t, n) : NULL;
    const kept_intent *now = p ? own_intent(t, n) : NULL;
    double between = seconds_of(w->mind->thought_ticks << w->agents.detail[t->slot]);
    if (!p && roll_share(&t->dice) * personal(t, n->seconds) < between)
        p = choose_place(t, n);
    return !p ? FAILURE : is_crossing(w, p) ? go_across(t, n, p, now) : visit(t, n, p);
}

void visits_conclude(thought *t)
{
    world *w = t->world;
    const place_notes *notes = notes_for(t);
    const place *p = notes->visited;
    uint32_t number = notes->claims ? free_seat(w, notes->claims) : NOT_FOUND;
    if (number != NOT_FOUND)
        first_seat_of(w, notes->claims)[number] = (seat){t->id};
    if (notes->begins) {
        notes->begins->until = w->tick + 1 + ticks_in(roll_in(&t->dice, kind_of(w, p)->seconds));
        events_emit(w, t->slot, (crowd_event){CROWD_EVENT_USE, p->id, .target = p->def.position});
    }
    if (notes->ends) {
        end_visit(w, p, notes->ends);
        w->agents.signals[t->slot] |= kind_of(w, p)->leaves ? SIGNAL_EXITED : 0;
    }
}
