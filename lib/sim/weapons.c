#include "sim/sim.h"

static bool settle_def(const world *w, crowd_nlw_def *def)
{
    def->position = on_ground(w, def->position);
    def->target = on_ground(w, def->target);
    return weapon_check_def(&w->weapons, def, error_of(w)) &&
           (!def->force ||
            check_choice(error_of(w), "force", def->force, world_names(w, CROWD_NAMES_FORCE)));
}

crowd_nlw_id deploy_weapon(world *w, const crowd_nlw_def *given)
{
    crowd_nlw_def def = *given;
    if (!settle_def(w, &def))
        return 0;
    def.load = 0;
    crowd_nlw_id id = weapons_deploy(w, &def);
    if (!id)
        error_set(error_of(w), CROWD_ERROR_FULL,
                  "no room for another weapon: the capacity is %u; stop one, or create the world "
                  "with a higher max_nlws",
                  w->weapons.capacity);
    return id;
}

weapon *weapon_or_fail(const world *w, crowd_nlw_id id)
{
    weapon *h = weapons_find(&w->weapons, id);
    if (!h)
        error_set(error_of(w), CROWD_ERROR_STALE_ID,
                  "there is no weapon %llu: it has stopped, or never was", (unsigned long long)id);
    return h;
}

bool check_aim(const world *w, crowd_nlw_def *def, const vec3 *position, const vec3 *target)
{
    def->position = position ? *position : def->position;
    def->target = target ? *target : def->target;
    return settle_def(w, def);
}

bool aim_weapon(world *w, weapon *h, const vec3 *position, const vec3 *target)
{
    crowd_nlw_def def = h->def;
    if (!check_aim(w, &def, position, target))
        return false;
    h->def = def;
    weapon_shape(h, w->tick);
    return true;
}

bool set_wind(world *w, vec2 wind)
{
    error *e = error_of(w);
    if (!check_number(e, "the wind's x", wind.x, -STRONGEST_WIND, STRONGEST_WIND) ||
        !check_number(e, "the wind's y", wind.y, -STRONGEST_WIND, STRONGEST_WIND))
        return false;
    w->weapons.wind = wind;
    return true;
}
