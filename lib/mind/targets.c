/* The things that any agent's tree can be about. */
#include "mind/mind.h"

bool target_at_point(const thought *t, vec3 point, target *found)
{
    *found = (target){point, distance_between(flat(t->position), flat(point)), 0, 0};
    return true;
}

bool target_in_glimpse(const thought *t, const glimpse *g, target *found)
{
    if (!may_be_seen(g))
        return false;
    target_at_point(t, t->world->agents.position[g->slot], found);
    found->agent = t->world->agents.id[g->slot];
    return true;
}

static bool find_point(thought *t, const node *n, target *found)
{
    return target_at_point(t, level_with(n->point, t->position.z), found);
}

static bool find_goal(thought *t, const node *n, target *found)
{
    (void)n;
    vec3 goal = t->world->agents.goal[t->slot];
    return is_somewhere(goal) && target_at_point(t, goal, found);
}

bool find_exit(thought *t, const node *n, target *found)
{
    (void)n;
    const area *a = areas_find(&t->world->areas, t->world->agents.exit[t->slot]);
    if (!a)
        return false;
    target_at_point(t,
                    place_in_exit(t->world->space, a,
                                  area_nearest(a, flat(t->position), EXIT_INSET), t->position.z),
                    found);
    found->area = a->id;
    t->may_be_steady = false; /* its nearest point moves with the agent */
    return true;
}

/* Where the agent is bound, however that is given. */
static bool find_destination(thought *t, const node *n, target *found)
{
    return find_goal(t, n, found) || find_exit(t, n, found);
}

bool is_destination(const target_type *type)
{
    return type &&
           (type->find == find_goal || type->find == find_exit || type->find == find_destination);
}

bool target_at_weapon(const thought *t, const weapon *h, target *found)
{
    vec2 p = flat(t->position);
    if (h->def.shape == CROWD_SHAPE_DISC) {
        *found = (target){at_height(flat(h->def.position), t->position.z), weapon_distance(h, p)};
        return true;
    }
    weapon_edge edge = weapon_edge_from(h, p);
    vec2 heart = add_scaled(p, edge.outwards, -FLAT_EDGE_DEPTH);
    *found = (target){at_height(heart, t->position.z), edge.distance};
    return true;
}

bool find_effect(thought *t, const node *n, target *found)
{
    (void)n;
    const weapons *all = &t->world->weapons;
    bool is_found = false;
    for (uint32_t i = 0; t->world->agents.exposed[t->slot] && i < all->active_count; i++) {
        const weapon *h = &all->items[all->active[i]];
        target here;
        if (!(contact_of(all, t->slot, all->active[i]) & CONTACT_EXPOSED) ||
            h->def.nlw_class == CROWD_NLW_BARRIER)
            continue;
        target_at_weapon(t, h, &here);
        if (!is_found || here.distance < found->distance)
            *found = here;
        is_found = true;
    }
    return is_found;
}

static bool find_weapon_in_sight(const thought *t, bool is_barrier, target *found)
{
    for (const glimpse *g = t->glimpses; g < t->glimpses + t->crowd.first; g++) {
        if (g->kind != GLIMPSE_WEAPON || !may_be_seen(g))
            continue;
        const weapon *h = &t->world->weapons.items[g->slot];
        /* People walk close by a fire, where they would keep well off a weapon. */
        if (h->def.burn > 0 && h->def.is_hazard && weapon_distance(h, flat(t->position)) > 0)
            continue;
        if ((h->def.nlw_class == CROWD_NLW_BARRIER) == is_barrier)
            return target_at_weapon(t, h, found);
    }
    return false;
}

static bool find_weapon(thought *t, const node *n, target *found)
{
    (void)n;
    return find_weapon_in_sight(t, false, found);
}

static bool find_barrier(thought *t, const node *n, target *found)
{
    (void)n;
    return find_weapon_in_sight(t, true, found);
}

static bool find_danger(thought *t, const node *n, target *found)
{
    (void)n;
    danger recalled = danger_recalled(t->world, t->slot);
    target_at_point(t, at_height(recalled.place, t->position.z), found);
    found->distance -= recalled.radius;
    return recalled.radius > 0;
}

bool is_danger(const target_type *type)
{
    return type->find == find_danger;
}

static bool find_nearest_outside(const thought *t, uint32_t group, target *found)
{
    const glimpse *nearest = NULL;
    for (uint32_t i = t->crowd.first; i < t->crowd.first + t->crowd.count; i++) {
        const glimpse *g = &t->glimpses[i];
        if (is_seen(g) && (!nearest || g->distance < nearest->distance) &&
            (!group || group_of(t->world, g->slot) != group))
            nearest = g;
    }
    return target_in_glimpse(t, nearest, found);
}

static bool find_neighbour(thought *t, const node *n, target *found)
{
    (void)n;
    return find_nearest_outside(t, 0, found);
}

static bool find_stranger(thought *t, const node *n, target *found)
{
    (void)n;
    return find_nearest_outside(t, group_of(t->world, t->slot), found);
}

/* The middle of the members in sight. The nearest would split a group into pairs. */
static bool find_group(thought *t, const node *n, target *found)
{
    (void)n;
    vec2 sum = {0, 0};
    float count = 0, z = 0;
    for (uint32_t i = t->group.first; i < t->group.first + t->group.count; i++) {
        if (!may_be_seen(&t->glimpses[i]))
            continue;
        vec3 there = t->world->agents.position[t->glimpses[i].slot];
        sum = add(sum, subtract(flat(there), flat(t->position)));
        z = there.z;
        count++;
    }
    return count > 0 &&
           target_at_point(t, at_height(add_scaled(flat(t->position), sum, 1 / count), z), found);
}

const target_type fixed_point_target = {"point", find_point, SEES_NOTHING};

const target_type core_targets[] = {
    {"goal", find_goal, SEES_NOTHING, .doc = "The agent's own"},
    {"exit", find_exit, SEES_NOTHING, .doc = "The nearest point of its exit"},
    {"destination", find_destination, SEES_NOTHING, .doc = "Its goal, or else its exit"},
    {"effect", find_effect, SEES_NOTHING, FACT_IS_EXPOSED,
     .doc = "The weapon whose effect it is in, barriers apart"},
    {"weapon", find_weapon, SEES_KEY_THINGS, FACT_GLIMPSED(GLIMPSE_WEAPON),
     .doc = "The nearest in sight; a fire counts only for those in it"},
    {"barrier", find_barrier, SEES_KEY_THINGS, FACT_GLIMPSED(GLIMPSE_WEAPON),
     .doc = "The nearest in sight"},
    {"safe_exit", find_safe_exit, SEES_NOTHING,
     .doc = "Its exit, unless the way there leads past its `danger`, or through a cloud that "
            "reaches from wall to wall"},
    {"danger", find_danger, SEES_NOTHING,
     .doc = "The place that it last took fright at, while it is wary of it"},
    {"stimulus", find_raised, SEES_NOTHING, .part = PART_ATTENTION,
     .doc = "The strongest of the host's that reaches it"},
    {"neighbour", find_neighbour, SEES_CROWD_TOO,
     .doc = "The nearest of the people noticed in this thought"},
    {"stranger", find_stranger, SEES_CROWD_TOO,
     .doc = "The nearest of those noticed who is outside its group"},
    {"group", find_group, SEES_CROWD_TOO, FACT_GLIMPSED(GLIMPSE_GROUP),
     .doc = "The middle of the noticed members of its group"},
    {0},
};
