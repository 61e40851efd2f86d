#include "api/call.h"

void crowd_nlw_def_init(crowd_nlw_def *def, uint32_t size)
{
    crowd_nlw_def defaults = weapon_default_def();
    give_def(def, size, &defaults, sizeof defaults);
}

static void fill_from_preset(const call *c, const char *name, crowd_nlw_def *theirs)
{
    const weapons *all = &c->world->weapons;
    crowd_nlw_def before = weapon_default_def();
    uint32_t preset = name_number(&all->preset_names, name);
    if (preset == NOT_FOUND)
        name_unknown(c->error, CROWD_ERROR_ARGUMENT, "weapon", name, names_of(&all->preset_names));
    if (preset == NOT_FOUND || !TAKE_DEF(c->error, crowd_nlw_def, &before, theirs))
        return;
    crowd_nlw_def ours = all->presets[preset];
    ours.position = before.position;
    ours.target = before.target;
    GIVE_STRUCT(c, crowd_nlw_def, theirs, &ours);
}

crowd_status crowd_nlw_preset(crowd_world *world, const char *name, crowd_nlw_def *def)
{
    call c = enter_to_read(world);
    if (GIVEN(&c, name))
        fill_from_preset(&c, name, def);
    return leave(&c);
}

crowd_status crowd_deploy_nlw(crowd_world *world, const crowd_nlw_def *def, crowd_nlw_id *id)
{
    call c = enter(world);
    crowd_nlw_def ours = weapon_default_def();
    crowd_nlw_id deployed =
        c.world && TAKE_DEF(c.error, crowd_nlw_def, &ours, def) ? deploy_weapon(c.world, &ours) : 0;
    if (deployed && id)
        *id = deployed;
    return leave(&c);
}

static weapon *find(const call *c, crowd_nlw_id id)
{
    return c->world ? weapon_or_fail(c->world, id) : NULL;
}

typedef struct new_aim {
    crowd_nlw_id id;
    vec3 position, target;
    bool has_position, has_target;
} new_aim;

static void take_aim(world *w, const void *details)
{
    const new_aim *given = details;
    weapon *h = weapons_find(&w->weapons, given->id);
    if (h)
        aim_weapon(w, h, given->has_position ? &given->position : NULL,
                   given->has_target ? &given->target : NULL);
}

crowd_status crowd_aim_nlw(crowd_world *world, crowd_nlw_id id, const crowd_vec3 *position,
                           const crowd_vec3 *target)
{
    call c = enter_to_read(world);
    const weapon *h = find(&c, id);
    crowd_nlw_def aimed = h ? h->def : weapon_default_def();
    if (h && check_aim(c.world, &aimed, position, target)) {
        new_aim given = {id, aimed.position, aimed.target, position != NULL, target != NULL};
        CARRY_OUT(&c, take_aim, given);
    }
    return leave(&c);
}

crowd_status crowd_stop_nlw(crowd_world *world, crowd_nlw_id id)
{
    call c = enter(world);
    weapon *h = find(&c, id);
    if (h)
        weapons_stop(c.world, h);
    return leave(&c);
}

static void list_nlws(const world *w, listing *out)
{
    for (uint32_t i = 0; i < w->weapons.active_count; i++) {
        crowd_nlw_id id = weapons_id(&w->weapons, w->weapons.active[i]);
        LIST(out, id);
    }
}

crowd_status crowd_list_nlws(crowd_world *world, crowd_nlw_id *ids, uint32_t capacity,
                             uint32_t *count)
{
    return LIST_IDS(world, list_nlws, ids, capacity, count);
}

crowd_status crowd_get_nlw(crowd_world *world, crowd_nlw_id id, crowd_nlw_def *def)
{
    call c = enter_to_read(world);
    const weapon *h = find(&c, id);
    if (h) {
        crowd_nlw_def ours = h->def;
        ours.radius = h->radius;
        ours.thickness = h->thickness;
        if (ours.sweep > 0)
            ours.target = h->tip;
        GIVE_STRUCT(&c, crowd_nlw_def, def, &ours);
    }
    return leave(&c);
}

crowd_status crowd_set_wind(crowd_world *world, const crowd_vec2 *wind)
{
    call c = enter(world);
    if (GIVEN(&c, wind))
        set_wind(c.world, *wind);
    return leave(&c);
}

crowd_status crowd_get_wind(crowd_world *world, crowd_vec2 *wind)
{
    call c = enter_to_read(world);
    if (GIVEN(&c, wind))
        *wind = c.world->weapons.wind;
    return leave(&c);
}
