/* Being provoked, and replying. Offence builds up with each provocation and wears off, and the
 * reply goes by how much there is. */
#include "packs/player/player.h"

#define ASSAULT_OF_SHOVE 0.2F /* as a share of aiming at someone */

crowd_provocation_def provocation_default_def(void)
{
    return (crowd_provocation_def){sizeof(crowd_provocation_def), CROWD_PROVOCATION_SHOVE,
                                   .impulse = CROWD_AUTO};
}

bool check_provocation(const world *w, const crowd_provocation_def *def)
{
    error *e = error_of(w);
    return check_choice(e, "kind", def->kind, fixed_names(CROWD_NAMES_PROVOCATION)) &&
           (def->impulse == CROWD_AUTO ||
            check_number(e, "impulse", def->impulse, 0, STRONGEST_BLOW)) &&
           (def->impulse == CROWD_AUTO || def->kind == CROWD_PROVOCATION_SHOVE ||
            fail(e, CROWD_ERROR_ARGUMENT, "only a shove has an impulse"));
}

static grudge *grudge_of(const world *w, uint32_t slot)
{
    players *all = players_of(w);
    for (grudge *g = all->grudges; g < all->grudges + all->grudge_count; g++)
        if (g->agent == w->agents.id[slot])
            return g;
    return NULL;
}

static float seconds_since(const world *w, const grudge *g)
{
    return (float)seconds_of(w->tick - g->at);
}

static float offence_now(const world *w, const grudge *g)
{
    return max_f(g->offence - players_of(w)->model.forgets * seconds_since(w, g), 0);
}

/* With no room, the one that has waited longest is forgotten. */
static grudge *new_grudge(world *w, uint32_t slot)
{
    players *all = players_of(w);
    grudge *taken = all->grudges;
    if (all->grudge_count < MAX_GRUDGES)
        taken += all->grudge_count++;
    else
        for (grudge *g = all->grudges; g < all->grudges + MAX_GRUDGES; g++)
            taken = g->at < taken->at ? g : taken;
    *taken = (grudge){w->agents.id[slot]};
    return taken;
}

bool provoke(world *w, uint32_t slot, uint32_t by, uint32_t kind)
{
    const agents *a = &w->agents;
    const player_settings *model = &players_of(w)->model;
    if (a->role[slot] == CROWD_ROLE_EXTERNAL || is_vehicle(w, slot) || !is_alive(w, slot))
        return false;
    /* Cazzolato and Levesque's animals know nothing of traffic. */
    if (a->role[slot] == CROWD_ROLE_ANIMAL && kind == CROWD_PROVOCATION_DRIVE_AT)
        return false;
    grudge *g = grudge_of(w, slot);
    /* A shove comes with a bump, and neither that nor the like puts a worse thing out of mind. */
    if (g && g->by == a->id[by] &&
        (g->kind == kind ||
         model->provocations[kind].offence < model->provocations[g->kind].offence) &&
        seconds_since(w, g) < model->provocations[kind].again_after)
        return false;
    g = g ? g : new_grudge(w, slot);
    *g = (grudge){g->agent,
                  a->id[by],
                  offence_now(w, g) + model->provocations[kind].offence,
                  w->tick,
                  (uint8_t)kind,
                  true,
                  (uint8_t)(g->unfelt | 1U << kind)};
    events_emit(
        w, slot,
        (crowd_event){CROWD_EVENT_BUMP + kind, .other = a->id[by], .target = a->position[by]});
    if (kind == CROWD_PROVOCATION_SHOVE || kind == CROWD_PROVOCATION_AIM)
        stimulus_raise(w, &w->mind->stimuli.seen,
                       (stimulus){a->position[by], a->position[slot],
                                  kind == CROWD_PROVOCATION_AIM ? 1 : ASSAULT_OF_SHOVE,
                                  model->witnessed_within, .pack = PLAYER_PACK});
    return true;
}

void provoke_as(world *w, const crowd_provocation_def *def)
{
    const agents *a = &w->agents;
    uint32_t slot = agents_slot(a, def->agent), by = agents_slot(a, def->by);
    if (slot == NO_SLOT || by == NO_SLOT || slot == by || !provoke(w, slot, by, def->kind) ||
        def->kind != CROWD_PROVOCATION_SHOVE)
        return;
    vec2 away =
        unit_or(subtract(flat(a->position[slot]), flat(a->position[by])), w->motion->facing[by]);
    body_blow(w, slot,
              scale(away, def->impulse == CROWD_AUTO ? players_of(w)->model.shove : def->impulse));
}

static uint32_t reply_due(const world *w, const grudge *g, uint32_t slot, uint32_t by)
{
    const player_settings *model = &players_of(w)->model;
    float character = character_of(w, slot);
    bool is_beast = w->agents.role[slot] == CROWD_ROLE_ANIMAL;
    bool stands_ground = role_of(w, slot)->is_protected;
    if (g->kind == CROWD_PROVOCATION_DRIVE_AT)
        return CROWD_REPLY_STEP_ASIDE;
    if (g->kind == CROWD_PROVOCATION_AIM && !stands_ground)
        return !is_beast && is_within(w->agents.position[slot], w->agents.position[by],
                                      model->surrenders_within)
                   ? CROWD_REPLY_SURRENDER
                   : CROWD_REPLY_FLEE;
    stands_ground |= w->mind->emotion[slot] == CROWD_EMOTION_ANGRY;
    if (g->offence < range_at(model->protests_from, character))
        return w->agents.travel[slot] == CROWD_TRAVEL_MOVING || g->kind != CROWD_PROVOCATION_BUMP ||
                       stands_ground
                   ? CROWD_REPLY_GLARE
                   : CROWD_REPLY_STEP_ASIDE;
    return is_beast || is_afraid(w, slot) ||
                   (!stands_ground && g->offence >= range_at(model->flees_from, character))
               ? CROWD_REPLY_FLEE
               : CROWD_REPLY_PROTEST;
}

/* The nearest point of the line that the player is on, or a little to one side of it. */
static vec2 point_on_course(const world *w, uint32_t slot, uint32_t by)
{
    vec2 p = flat(w->agents.position[slot]), from = flat(w->agents.position[by]);
    vec2 left = left_of(unit_or(velocity_of(w, by), w->motion->facing[by]));
    return add_scaled(p, left, dot(subtract(p, from), left) < 0 ? 10 : -10);
}

static void reply(world *w, const grudge *g, uint32_t slot, uint32_t by)
{
    static const uint32_t urgency_of[] = {[CROWD_REPLY_STEP_ASIDE] = STEP_ASIDE,
                                          [CROWD_REPLY_PROTEST] = PROTEST,
                                          [CROWD_REPLY_SURRENDER] = SURRENDER,
                                          [CROWD_REPLY_FLEE] = FLEE_PLAYER};
    uint32_t chosen = reply_due(w, g, slot, by);
    vec2 there = flat(w->agents.position[by]);
    /* Whoever is held up wants to get on, and so only calls out. */
    bool takes_body = chosen != CROWD_REPLY_GLARE && g->kind != CROWD_PROVOCATION_OBSTRUCT;
    chosen = takes_body ? chosen : min_u(chosen, CROWD_REPLY_PROTEST);
    uint32_t urgency = g->kind == CROWD_PROVOCATION_DRIVE_AT ? LEAP_ASIDE : urgency_of[chosen];
    if (takes_body &&
        !startle(w, slot, players_of(w)->urgencies[urgency],
                 chosen == CROWD_REPLY_STEP_ASIDE ? point_on_course(w, slot, by) : there,
                 CROWD_AUTO)) {
        /* Something more pressing has the body, which leaves the head, the hands and the voice. */
        if (chosen == CROWD_REPLY_STEP_ASIDE)
            chosen = CROWD_REPLY_GLARE;
        else if (chosen == CROWD_REPLY_FLEE && w->agents.travel[slot] != CROWD_TRAVEL_MOVING)
            chosen = CROWD_REPLY_SURRENDER;
    } else if (takes_body && (chosen == CROWD_REPLY_PROTEST || chosen == CROWD_REPLY_SURRENDER)) {
        w->mind->intent[slot].way = to_fixed2(
            unit_or(subtract(there, flat(w->agents.position[slot])), (vec2){0, 0}), WAY_STEPS);
    }
    motion_disturb(w, slot);
    events_emit(
        w, slot,
        (crowd_event){CROWD_EVENT_REPLY, chosen, .other = g->by, .target = w->agents.position[by]});
}

void grudges_advance(world *w)
{
    players *all = players_of(w);
    uint32_t kept = 0;
    for (grudge *g = all->grudges; g < all->grudges + all->grudge_count; g++) {
        uint32_t slot = agents_slot(&w->agents, g->agent), by = agents_slot(&w->agents, g->by);
        if (slot == NO_SLOT || by == NO_SLOT ||
            (offence_now(w, g) == 0 && seconds_since(w, g) > all->model.stares_for))
            continue;
        if (g->is_unanswered && posture_of(&w->agents, slot) == CROWD_POSTURE_STANDING &&
            seconds_since(w, g) >= range_at(all->model.replies_in, character_of(w, slot))) {
            g->is_unanswered = false;
            reply(w, g, slot, by);
        }
        all->grudges[kept++] = *g;
    }
    all->grudge_count = kept;
}

static uint32_t percept_numbered(const world *w, uint32_t number)
{
    return w->mind->packs[PLAYER_PACK].first_percept + number;
}

void grudges_perceive(thought *t, percepts *s)
{
    static const uint32_t percept_of[PROVOCATIONS] = {JOSTLED, SHOVED, JOSTLED, AIMED_AT,
                                                      DRIVEN_AT};
    const world *w = t->world;
    grudge *own = s ? grudge_of(w, t->slot) : NULL;
    uint32_t by = own ? agents_slot(&w->agents, own->by) : NO_SLOT;
    if (by == NO_SLOT)
        return;
    for (uint32_t left = own->unfelt; left; left &= left - 1)
        if (lowest_bit(left) < PROVOCATIONS)
            undergo(s, percept_numbered(w, percept_of[lowest_bit(left)]), 1, 1,
                    (danger){flat(w->agents.position[by]), 2});
    own->unfelt = 0;
}

void grudges_turn_head(const world *w, uint32_t slot, vec3 *point)
{
    const grudge *own = grudge_of(w, slot);
    uint32_t by = own ? agents_slot(&w->agents, own->by) : NO_SLOT;
    if (by != NO_SLOT && seconds_since(w, own) < players_of(w)->model.stares_for)
        *point = w->agents.position[by];
}

float assault_salience(const thought *t, const stimulus *seen, vec3 *place)
{
    return seen->strength * max_f(1 - distance_in_space(t->position, *place) / seen->reach, 0);
}

void assault_take_in(thought *t, const stimulus *seen, percepts *s)
{
    vec3 place = seen->place;
    const grudge *own = s ? grudge_of(t->world, t->slot) : NULL;
    /* The victim has rules of their own. */
    if (s && !(own && seconds_since(t->world, own) < players_of(t->world)->model.stares_for))
        sense(s, percept_numbered(t->world, ASSAULT_SEEN), assault_salience(t, seen, &place),
              (danger){flat(place), 2});
}

bool assault_is_sound(const stimulus *seen)
{
    return is_in_world(seen->place) && seen->reach > 0 && seen->strength >= 0 &&
           seen->strength <= 1;
}
