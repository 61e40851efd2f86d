/* Checking what a snapshot held. */
#include "packs/forces/forces.h"

static bool is_near_world(vec2 p)
{
    return is_in_world(at_height(p, 0));
}

static bool is_direction(vec2 way)
{
    return dot(way, way) < 1.01F;
}

static bool is_sound_squad(const forces *f, const squad *s)
{
    return s->id > (s > f->squads ? s[-1].id : 0) && s->id <= f->tallies.last_squad &&
           s->task < CROWD_SQUAD_TASK_ARREST && s->ladder < f->model.ladder_names.count &&
           s->rung <= f->model.ladders[s->ladder].count &&
           (!is_somewhere(s->from) || (is_in_world(s->from) && is_in_world(s->to))) &&
           is_direction(s->front) && fabsf(s->to_go) <= 2 * CROWD_WORLD_EXTENT &&
           is_in_world(s->arrest_base) && is_near_world(s->escort_was);
}

static bool is_sound_compound(const world *w, const compound *c)
{
    if (!areas_find(&w->areas, c->area) || c->gate_count > MAX_GATES || c->wall > CROWD_WALL_NONE)
        return false;
    for (uint32_t i = 0; i < c->gate_count; i++)
        if (!is_near_world(c->gates[i].from) || !is_near_world(c->gates[i].to) ||
            !is_direction(c->outwards[i]))
            return false;
    return true;
}

static bool is_sound_deed(const deed *d)
{
    return d->kind < DEED_KINDS && isfinite(squared_distance_in_space(d->from, d->to)) &&
           isfinite(d->radius) && fabsf(d->strength) <= (float)MAX_AGENTS;
}

static bool is_sound_resolution(const resolution *r)
{
    return is_near_world(r->spot) && (r->threat.x == CROWD_NOWHERE || is_near_world(r->threat));
}

bool forces_are_sound(const world *w)
{
    const forces *f = forces_of(w);
    bool is_sound = isfinite(f->tallies.legitimacy_of_departed + f->tallies.crush_seconds);
    for (const squad *s = f->squads; s < f->squads + f->squad_count; s++)
        is_sound &= is_sound_squad(f, s);
    for (uint32_t i = 0; i < f->compound_count; i++)
        is_sound &= is_sound_compound(w, &f->compounds[i]);
    for (uint32_t i = 0; i < DEEDS_KEPT; i++)
        is_sound &= is_sound_deed(&f->deeds[i]);
    for (uint32_t slot = 0; slot < w->agents.count; slot++)
        is_sound &= is_sound_resolution(&f->resolution[slot]);
    return is_sound;
}
