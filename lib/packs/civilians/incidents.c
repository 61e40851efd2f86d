#include "packs/civilians/commands.h"

crowd_incident_def incident_default_def(void)
{
    return (crowd_incident_def){.size = sizeof(crowd_incident_def), .shooter.x = CROWD_NOWHERE};
}

bool check_incident(const crowd_incident_def *def, error *e)
{
    if (!check_choice(e, "kind", def->kind, fixed_names(CROWD_NAMES_INCIDENT)) ||
        !check_choice(e, "magnitude", def->magnitude, fixed_names(CROWD_NAMES_MAGNITUDE)) ||
        !check_number(e, "lethal_radius", def->lethal_radius, 0, MAX_LETHAL_RADIUS) ||
        !check_point(e, "position", def->position) ||
        (is_somewhere(def->shooter) && !check_point(e, "shooter", def->shooter)))
        return false;
    return def->lethal_radius == 0 || def->kind == CROWD_INCIDENT_EXPLOSION ||
           fail(e, CROWD_ERROR_ARGUMENT, "only an explosion has a lethal_radius");
}

stimulus incident_from(const world *w, const crowd_incident_def *def)
{
    return (stimulus){def->position,
                      def->shooter,
                      .strength = 1,
                      .reach = civilians_of(w)->model.charts[def->kind].radius[def->magnitude],
                      .pack = CIVILIANS_PACK,
                      .kind = (uint8_t)def->kind,
                      .grade = (uint8_t)def->magnitude};
}

bool incident_is_sound(const stimulus *incident)
{
    return incident->kind <= RAMMING && incident->grade < MAGNITUDES &&
           is_in_world(incident->place) &&
           (!is_somewhere(incident->source) || is_in_world(incident->source));
}

/* One for each stretch of the vehicle's path, however many it strikes there. */
void report_ramming(world *w, vec3 place)
{
    const civilians *c = civilians_of(w);
    stimulus_ring *heard = &w->mind->stimuli.heard;
    const stimulus *last = heard->count ? stimulus_numbered(heard, heard->count - 1) : NULL;
    if (!stimuli_have_room(w, heard) ||
        (last && last->pack == CIVILIANS_PACK && last->kind == RAMMING &&
         w->tick - last->born_at < ticks_in(c->model.alarm.burst) &&
         is_within(last->place, place, c->model.alarm.same_source)))
        return;
    crowd_incident_def def = incident_default_def();
    def.kind = RAMMING;
    def.position = place;
    stimulus_raise(w, heard, incident_from(w, &def));
}

bool report_incident(world *w, crowd_incident_def def)
{
    def.position = on_ground(w, def.position);
    def.shooter = on_ground(w, def.shooter);
    if (!check_incident(&def, error_of(w)))
        return false;
    civilians *c = civilians_of(w);
    stimulus_ring *heard = &w->mind->stimuli.heard;
    if (!stimuli_have_room(w, heard))
        return fail(error_of(w), CROWD_ERROR_FULL,
                    "%u incidents are yet to be heard by everyone; raise max_incidents",
                    heard->capacity);
    events_emit(w, NO_SLOT,
                (crowd_event){.kind = CROWD_EVENT_INCIDENT,
                              .value = def.kind,
                              .position = def.position,
                              .target = is_somewhere(def.shooter) ? def.shooter : def.position,
                              .amount = c->model.charts[def.kind].radius[def.magnitude]});
    if (def.lethal_radius > 0)
        harm_by_explosion(w, def.position, def.lethal_radius);
    stimulus_raise(w, heard, incident_from(w, &def));
    mind_rouse_near(w, def.position, c->model.charts[def.kind].radius[def.magnitude]);
    return true;
}

bool set_atmosphere(world *w, uint32_t atmosphere)
{
    if (!check_choice(error_of(w), "atmosphere", atmosphere, fixed_names(CROWD_NAMES_ATMOSPHERE)))
        return false;
    civilians_set_atmosphere(w, atmosphere);
    return true;
}
