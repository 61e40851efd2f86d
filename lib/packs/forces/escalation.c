/* Rules of engagement. A squad climbs its ladder one rung at a time while any higher rung is called
 * for, and comes down likewise once nothing has called for its own for a while. */
#include "packs/forces/forces.h"

enum { THROWER_RECALLED_TICKS = 10 * CROWD_TICKS_PER_SECOND };

static const rung *rung_of(const forces *f, const squad *s)
{
    return &f->model.ladders[s->ladder].rungs[s->rung];
}

/* Visits those free to act in front of a squad's line, or all round a patrol. */
typedef struct watch {
    const world *world;
    const squad *squad;
    crowd_segment line;
    float range, z;
    rank_walk ranks;
} watch;

static watch watch_from(const world *w, const squad *s, float range)
{
    const forces *f = forces_of(w);
    vec3 first = w->agents.position[officer_mustered(f, call_of(f, s)->in_line.begin)];
    vec2 middle = flat(is_ring(s) ? s->centre : first);
    crowd_segment line =
        has_line(s) ? (crowd_segment){flat(s->from), flat(s->to)} : (crowd_segment){middle, middle};
    range += is_ring(s) ? s->radius : 0;
    return (watch){
        w,     s,       line,
        range, first.z, ranks_in(&w->space->grid, box_widened(box_of(line.from, line.to), range))};
}

/* INFINITY for someone who is none of the squad's concern. */
static float distance_in_watch(const watch *v, uint32_t slot)
{
    const world *w = v->world;
    vec3 p = w->agents.position[slot];
    if (!is_protester(&w->agents, slot) || w->agents.health[slot] != CROWD_HEALTH_HEALTHY ||
        bystander_of(w, slot)->held_by || fabsf(p.z - v->z) >= STOREY_HEIGHT ||
        (has_line(v->squad) && !faces(v->squad, flat(p))))
        return INFINITY;
    vec2 nearest = nearest_on_segment(flat(p), v->line.from, v->line.to);
    float distance = distance_between(flat(p), nearest);
    return distance <= v->range ? distance : INFINITY;
}

static bool next_in_watch(watch *v, uint32_t *slot, float *distance)
{
    for (uint32_t rank; next_rank(&v->ranks, &rank);) {
        *slot = grid_slot(&v->world->space->grid, rank);
        *distance = distance_in_watch(v, *slot);
        if (*distance < INFINITY)
            return true;
    }
    return false;
}

static bool is_called_for(const world *w, const squad *s, const rung *r)
{
    if ((r->throws && sum_of(&s->recent_throws) >= r->throws) ||
        (r->breaches && sum_of(&s->recent_breaches) >= r->breaches))
        return true;
    uint32_t slot, count = 0;
    float distance;
    for (watch v = watch_from(w, s, r->within);
         count < r->people && next_in_watch(&v, &slot, &distance);)
        count++;
    return r->people && count == r->people;
}

static void step_to(world *w, squad *s, uint32_t number)
{
    s->rung = number;
    s->rung_since = s->provoked_at = s->ready_at = w->tick;
    events_emit(w, NO_SLOT,
                (crowd_event){.kind = CROWD_EVENT_RUNG,
                              .value = s->id,
                              .position = w->agents.position[officer_mustered(
                                  forces_of(w), call_of(forces_of(w), s)->in_line.begin)],
                              .amount = (float)number});
}

/* Returns whether the rung that it is now on, or a higher, is called for. */
static bool climb(world *w, squad *s)
{
    const ladder *l = &forces_of(w)->model.ladders[s->ladder];
    uint32_t highest = l->count;
    while (highest >= max_u(s->rung, 1) && !is_called_for(w, s, &l->rungs[highest]))
        highest--;
    if (highest >= s->rung)
        s->provoked_at = w->tick;
    if (highest > s->rung && w->tick - s->rung_since >= l->rungs[s->rung + 1].wait_ticks) {
        step_to(w, s, s->rung + 1);
    } else if (highest < s->rung && w->tick - s->provoked_at >= l->rungs[s->rung].ease_ticks) {
        step_to(w, s, s->rung - 1);
        return false;
    }
    return highest >= s->rung;
}

uint32_t squad_choose_mark(const world *w, const squad *s, uint32_t aim, float range)
{
    uint32_t first = officer_mustered(forces_of(w), call_of(forces_of(w), s)->in_line.begin);
    watch v = watch_from(w, s, min_f(range, attention_of(w, first)->view_range));
    uint32_t slot = agents_slot(&w->agents, s->thrower), chosen = NO_SLOT;
    if (aim == AIM_THROWER)
        return slot != NO_SLOT && w->tick - s->thrown_at < THROWER_RECALLED_TICKS &&
                       distance_in_watch(&v, slot) < INFINITY && !passes_for_child(w, slot)
                   ? slot
                   : NO_SLOT;
    float distance, least = INFINITY;
    while (next_in_watch(&v, &slot, &distance)) {
        dice d = dice_now(w, w->agents.id[slot], DICE_AIM);
        /* One drawn at random is likely to stand where the crowd is thick. */
        float cost = aim == AIM_CROWD ? roll_share(&d) : distance;
        bool is_wanted = aim == AIM_INCITER    ? leadership_of(w, slot) < 0
                         : aim == AIM_OFFENDER ? bystander_of(w, slot)->violent_for > 0
                                               : true;
        if (is_wanted && cost < least && !passes_for_child(w, slot) &&
            space_is_clear(w->space, at_height(middle_of(v.line), v.z), w->agents.position[slot])) {
            least = cost;
            chosen = slot;
        }
    }
    return chosen;
}

/* The nearest officer is to look, so that the host's sight lines and smoke have their say. */
static void take_aim(world *w, squad *s, const rung *r)
{
    const forces *f = forces_of(w);
    span officers = call_of(f, s)->in_line;
    uint32_t mark = squad_choose_mark(w, s, r->aim, r->range), gunner = NO_SLOT;
    if (r->spares_penned && w->tick < s->pens_until)
        return;
    float least = INFINITY;
    for (uint32_t place = officers.begin; mark != NO_SLOT && place < officers.end; place++) {
        uint32_t slot = officer_mustered(f, place);
        float squared =
            squared_distance_in_space(w->agents.position[slot], w->agents.position[mark]);
        if (squared < least && w->agents.moved_by[slot] == CROWD_MOVED_BY_LIBRARY) {
            least = squared;
            gunner = slot;
        }
    }
    if (gunner == NO_SLOT)
        return;
    s->gunner = w->agents.id[gunner];
    s->mark = w->agents.id[mark];
    agents_wake(&w->agents, gunner);
}

/* In a charge, each in turn goes for whoever is within their reach. */
static void lay_about(world *w, squad *s)
{
    const forces *f = forces_of(w);
    const rung *r = &f->model.tasks.charge;
    span officers = call_of(f, s)->in_line;
    uint32_t count = officers.end - officers.begin, rank;
    for (uint32_t i = 0; r->preset != NOT_FOUND && w->tick >= s->ready_at && i < count; i++) {
        uint32_t officer = officer_mustered(f, officers.begin + (w->tick + i) % count);
        vec3 p = w->agents.position[officer];
        for (rank_walk walk = ranks_in(&w->space->grid, box_round(flat(p), r->range));
             w->agents.moved_by[officer] == CROWD_MOVED_BY_LIBRARY && next_rank(&walk, &rank);) {
            uint32_t slot = grid_slot(&w->space->grid, rank);
            if (is_protester(&w->agents, slot) && !is_down(&w->agents, slot) &&
                !passes_for_child(w, slot) && is_within(p, w->agents.position[slot], r->range)) {
                s->gunner = w->agents.id[officer];
                s->mark = w->agents.id[slot];
                agents_wake(&w->agents, officer);
                return;
            }
        }
    }
}

static void take_stance(const world *w, const squad *s)
{
    const forces *f = forces_of(w);
    for (uint32_t place = call_of(f, s)->in_line.begin; place < call_of(f, s)->away.end; place++) {
        uint32_t slot = officer_mustered(f, place);
        if (w->agents.moved_by[slot] == CROWD_MOVED_BY_LIBRARY)
            policing_of(w, slot)->stance = (uint8_t)rung_of(f, s)->stance;
    }
}

void squads_escalate(world *w)
{
    forces *f = forces_of(w);
    for (squad *s = f->squads; s < f->squads + f->squad_count; s++) {
        uint32_t spell = spell_at(w->tick);
        if (spell != spell_at(w->tick - 1))
            s->recent_throws.counts[spell] = s->recent_breaches.counts[spell] = 0;
        span officers = call_of(f, s)->in_line;
        if (s->charge_until && officers.begin < officers.end)
            lay_about(w, s);
        if (!s->ladder || s->charge_until || officers.begin == officers.end ||
            (w->tick + s->id) % w->mind->thought_ticks)
            continue;
        s->gunner = s->mark = 0;
        bool is_provoked = climb(w, s);
        take_stance(w, s);
        const rung *r = rung_of(f, s);
        if (is_provoked && w->tick >= s->ready_at && s->spent[s->rung] < r->ammunition &&
            !(r->arrests && s->suspect))
            take_aim(w, s, r);
    }
}

void squads_note_throw(world *w, uint32_t thrower, crowd_agent_id thrown_at)
{
    const forces *f = forces_of(w);
    uint32_t officer = agents_slot(&w->agents, thrown_at);
    squad *s = officer == NO_SLOT ? NULL : squad_find(f, duty_of(w, officer)->squad);
    if (!s)
        return;
    s->recent_throws.counts[spell_at(w->tick)]++;
    s->thrower = w->agents.id[thrower];
    s->thrown_at = w->tick;
}

static squad *squad_of_gunner(const thought *t)
{
    const forces *f = forces_of(t->world);
    squad *s = squad_find(f, duty_of(t->world, t->slot)->squad);
    return s && s->gunner == t->id ? s : NULL;
}

void gunner_notice(thought *t)
{
    const squad *s = squad_of_gunner(t);
    if (s)
        thought_notice(t, GLIMPSE_MARK, agents_slot(&t->world->agents, s->mark));
}

static vec3 ahead_of(const world *w, const squad *s, vec3 p)
{
    return at_height(
        clamp_to_world(add_scaled(flat(p), s->front, forces_of(w)->model.squads.barrier_ahead)),
        p.z);
}

static bool fire(const thought *t, const squad *s, const rung *r, vec3 mark)
{
    world *w = t->world;
    crowd_nlw_def def = w->weapons.presets[r->preset];
    def.position = def.shape == CROWD_SHAPE_DISC ? mark : t->position;
    def.target = mark;
    def.force = s->force;
    def.onset += TICK_SECONDS; /* this tick's hits have already been dealt */
    if (def.shape == CROWD_SHAPE_SEGMENT && has_line(s)) {
        def.position = ahead_of(w, s, s->from);
        def.target = ahead_of(w, s, s->to);
    }
    if (def.duration == CROWD_CONTINUOUS && def.half_life == 0 &&
        def.nlw_class != CROWD_NLW_BARRIER)
        def.duration = (float)seconds_of(r->every_ticks);
    if (!weapon_check_def(&w->weapons, &def, &(error){0}))
        return false;
    if (weapons_deploy(w, &def))
        return true;
    if (!forces_of(w)->has_told_of_full)
        world_log(w,
                  "a squad is holding its fire, for the world is full of weapons; raise max_nlws");
    forces_of(w)->has_told_of_full = true;
    return false;
}

void gunner_fire(thought *t)
{
    world *w = t->world;
    squad *s = squad_of_gunner(t);
    const glimpse *g = s ? thought_glimpse(t, GLIMPSE_MARK) : NULL;
    if (!is_seen(g) || w->agents.id[g->slot] != s->mark)
        return;
    const rung *r = s->charge_until ? &forces_of(w)->model.tasks.charge : rung_of(forces_of(w), s);
    s->gunner = 0;
    if (r->arrests) {
        s->team = s->suspect ? s->team : 0;
        s->suspect = s->suspect ? s->suspect : s->mark;
    } else if (r->preset != NOT_FOUND && fire(t, s, r, w->agents.position[g->slot])) {
        s->rounds_fired++;
        forces_of(w)->tallies.rounds_fired++;
    } else {
        return;
    }
    s->spent[s->rung] += !s->charge_until;
    s->ready_at = w->tick + r->every_ticks;
}
