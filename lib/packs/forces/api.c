#include "packs/forces/commands.h"

#include "api/call.h"

void crowd_compound_def_init(crowd_compound_def *def, uint32_t size)
{
    give_def(def, size, &(crowd_compound_def){0}, sizeof *def);
}

void crowd_squad_def_init(crowd_squad_def *def, uint32_t size)
{
    crowd_squad_def defaults = squad_default_def();
    give_def(def, size, &defaults, sizeof defaults);
}

crowd_status crowd_add_compound(crowd_world *world, const crowd_compound_def *def,
                                crowd_compound_id *id)
{
    call c = enter(world);
    crowd_compound_def ours = crowd_compound_def_default();
    if (c.world && TAKE_DEF(c.error, crowd_compound_def, &ours, def))
        give_id(id, add_compound(c.world, &ours));
    return leave(&c);
}

crowd_status crowd_remove_compound(crowd_world *world, crowd_compound_id id)
{
    call c = enter(world);
    compound *found = c.world ? compound_or_fail(c.world, id) : NULL;
    const obstacle *wall =
        found ? geometry_find_obstacle(c.world->space->geometry, found->obstacle) : NULL;
    crowd_area_id panels = wall ? wall->def.area : 0;
    if (found && remove_compound(c.world, found) && panels && !user_of_area(c.world, panels))
        areas_remove(&c.world->areas, panels);
    return leave(&c);
}

static void list_compounds(const world *w, listing *out)
{
    const forces *f = forces_of(w);
    for (uint32_t i = 0; i < f->compound_count; i++)
        LIST(out, f->compounds[i].id);
}

crowd_status crowd_list_compounds(crowd_world *world, crowd_compound_id *ids, uint32_t capacity,
                                  uint32_t *count)
{
    return LIST_IDS(world, list_compounds, ids, capacity, count);
}

crowd_status crowd_get_compound(crowd_world *world, crowd_compound_id id, crowd_compound_def *def)
{
    call c = enter_to_read(world);
    const compound *found = c.world ? compound_or_fail(c.world, id) : NULL;
    if (found) {
        crowd_compound_def ours = {0, found->area, found->wall, found->gate_count, found->gates};
        GIVE_STRUCT(&c, crowd_compound_def, def, &ours);
    }
    return leave(&c);
}

static bool take_order(const call *c, const crowd_squad_def *def, squad_order *order)
{
    crowd_squad_def ours = squad_default_def();
    return c->world && TAKE_DEF(c->error, crowd_squad_def, &ours, def) &&
           order_from_def(c->world, &ours, order);
}

crowd_status crowd_add_squad(crowd_world *world, const crowd_squad_def *def, crowd_squad_id *id)
{
    call c = enter(world);
    squad_order order;
    if (take_order(&c, def, &order))
        give_id(id, add_squad(c.world, &order));
    return leave(&c);
}

static squad *find(const call *c, crowd_squad_id id)
{
    return c->world ? squad_or_fail(c->world, id) : NULL;
}

crowd_status crowd_command_squad(crowd_world *world, crowd_squad_id id, const crowd_squad_def *def)
{
    call c = enter(world);
    squad *s = find(&c, id);
    squad_order order;
    if (s && take_order(&c, def, &order))
        command_squad(c.world, s, &order);
    return leave(&c);
}

crowd_status crowd_remove_squad(crowd_world *world, crowd_squad_id id)
{
    call c = enter(world);
    squad *s = find(&c, id);
    if (s)
        remove_squad(c.world, s);
    return leave(&c);
}

static void list_squads(const world *w, listing *out)
{
    const forces *f = forces_of(w);
    for (uint32_t i = 0; i < f->squad_count; i++)
        LIST(out, f->squads[i].id);
}

crowd_status crowd_list_squads(crowd_world *world, crowd_squad_id *ids, uint32_t capacity,
                               uint32_t *count)
{
    return LIST_IDS(world, list_squads, ids, capacity, count);
}

crowd_status crowd_get_squad(crowd_world *world, crowd_squad_id id, crowd_squad_info *info)
{
    call c = enter_to_read(world);
    const squad *s = find(&c, id);
    if (s) {
        const rung *r = &forces_of(c.world)->model.ladders[s->ladder].rungs[s->rung];
        crowd_squad_info ours = {
            .task = s->charge_until || s->to_charge > 0 ? CROWD_SQUAD_TASK_CHARGE : s->task,
            .officers = s->officers,
            .ladder = s->ladder,
            .rung = s->rung,
            .ammunition = r->arrests ? 0 : r->ammunition - min_u(s->spent[s->rung], r->ammunition),
            .rounds_fired = s->rounds_fired,
            .breaches = s->breaches,
            .suspect = is_rescuing(c.world, s) ? 0 : s->suspect,
            .from = s->from,
            .to = has_line(s) ? s->to : s->from,
            .front = s->front,
            .rung_name = r->name,
            .load = s->load,
            .force = s->force};
        GIVE_STRUCT(&c, crowd_squad_info, info, &ours);
    }
    return leave(&c);
}

void crowd_announcement_def_init(crowd_announcement_def *def, uint32_t size)
{
    crowd_announcement_def defaults = announcement_default_def();
    give_def(def, size, &defaults, sizeof defaults);
}

crowd_status crowd_announce(crowd_world *world, const crowd_announcement_def *def)
{
    call c = enter(world);
    crowd_announcement_def ours = announcement_default_def();
    if (c.world && TAKE_DEF(c.error, crowd_announcement_def, &ours, def))
        announce(c.world, &ours);
    return leave(&c);
}

LAYOUT(crowd_announcement_def, 48, 0);
LAYOUT(crowd_compound_def, 16, 2);
LAYOUT(crowd_squad_def, 96, 2);
LAYOUT(crowd_squad_info, 80, 2);
