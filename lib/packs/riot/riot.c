#include "packs/riot/riot.h"

extern const char riot_json[], boon2012_json[];

static const saved_member saved_order[] = {
    SAVED_POINT(order, 1, point),
    SAVED(order, 2, edge),
    SAVED(order, 3, until),
    SAVED(order, 4, kind),
    {0},
};

static const saved_member saved_missile[] = {
    SAVED(missile, 1, thrower),  SAVED_POINT(missile, 2, from),
    SAVED_POINT(missile, 3, to), SAVED(missile, 4, thrown_at),
    SAVED(missile, 5, lands_at), SAVED(missile, 6, object),
    UNSAVED(missile, reserved),  {0},
};

static const saved_member saved_upstart[] = {
    SAVED(upstart, 1, id),
    SAVED(upstart, 2, leadership),
    UNSAVED(upstart, reserved),
    {0},
};

static void create(world *w, const json *settings, uint32_t room)
{
    (void)room;
    error *e = error_of(w);
    riot *r = riot_of(w);
    json_has_only(e, settings,
                  NAMES("count_every_officer", "leader_under_weapon", "leader_warm_up",
                        "order_lasts", "throw_speed", "throw_scatter", "throw_reach",
                        "throw_height", "stone_injury", "petrol_bomb_injury", "hemmed_share",
                        "tired_vigour", "own_side_hit"));
    r->counts_every_officer = json_flag(e, json_get(settings, "count_every_officer"), false);
    r->leader_under_weapon = json_float(e, json_need(e, settings, "leader_under_weapon"), 0, 1, 0);
    r->leader_warm_up = json_float(e, json_need(e, settings, "leader_warm_up"), 0, 1e6F, 0);
    r->order_ticks = ticks_in(json_float(e, json_need(e, settings, "order_lasts"), 0, 1e6F, 0));
    r->hemmed_share =
        json_range(e, json_need(e, settings, "hemmed_share"), 0.01F, 0.5F, (range){0.5F, 0.5F});
    r->tired_vigour = json_float(e, json_need(e, settings, "tired_vigour"), 0, 1, 0);
    r->throwing.own_side = json_float(e, json_need(e, settings, "own_side_hit"), 0, 1, 0);
    r->throwing.fire = name_number(&w->weapons.preset_names, "petrol_fire");
    r->throwing.speed = json_float(e, json_need(e, settings, "throw_speed"), 1, 100, 1);
    r->throwing.scatter = json_float(e, json_need(e, settings, "throw_scatter"), 0, 1, 0);
    r->throwing.reach = json_float(e, json_need(e, settings, "throw_reach"), 0, 10, 0);
    r->throwing.height = json_float(e, json_need(e, settings, "throw_height"), 0, 10, 0);
    r->throwing.injury[CROWD_THROWN_STONE] =
        json_float(e, json_need(e, settings, "stone_injury"), 0, 1, 0);
    r->throwing.injury[CROWD_THROWN_PETROL_BOMB] =
        json_float(e, json_need(e, settings, "petrol_bomb_injury"), 0, 1, 0);
}

static float vigour_of(const world *w, uint32_t slot)
{
    if (is_afraid(w, slot) || w->agents.health[slot] != CROWD_HEALTH_HEALTHY)
        return 0;
    return policing_of(w, slot)->effectiveness *
           range_at((range){1, riot_of(w)->tired_vigour}, mood_of(w, slot)->tiredness / 100);
}

/* Lists the officers in the grid's order, and dates their warnings. */
static void prepare(world *w)
{
    riot *r = riot_of(w);
    r->officers = roster_of_part(w, PART_POLICING, is_alive);
    for (uint32_t i = 0; i < r->officers.count; i++) {
        uint32_t slot = slot_in_key(r->officers.keys[i]);
        policing *own = policing_of(w, slot);
        if (own->stance == CROWD_STANCE_WARNING && own->last_stance != CROWD_STANCE_WARNING)
            own->warned_at = w->tick + 1;
        own->last_stance = own->stance;
        own->manner = STANDS_OFF;
        own->vigour = vigour_of(w, slot);
        w->motion->bearing[slot] &= (uint8_t)~BEARING_IS_BRACED;
    }
    shoulders_brace(w);
    leaders_review(w);
}

/* Being appointed is news that only the follower has. */
static void tell_appointee(const thought *t)
{
    const world *w = t->world;
    riot *r = riot_of(w);
    if (!t->glimpse_count || !(rioter_of(w, t->slot)->marks & LEADER_IS_APPOINTED))
        return;
    uint32_t leader = agents_slot(&w->agents, rioter_of(w, t->slot)->leader);
    if (leader != NO_SLOT && has_part(w, leader, PART_RIOTER))
        rioter_of(w, leader)->appointed_until = w->tick + r->order_ticks;
}

static void conclude(thought *t)
{
    /* A copy, since followers read it while feelings are changing. */
    if (t->world->agents.role[t->slot] == CROWD_ROLE_LEADER)
        ringleader_of(t->world, t->slot)->shown_tiredness = mood_of(t->world, t->slot)->tiredness;
    tell_appointee(t);
    for (uint32_t i = 0; i < t->event_count; i++)
        if (t->events[i].kind == CROWD_EVENT_THROW)
            missile_launch(t, &t->events[i]);
}

static void advance(world *w)
{
    if (riot_of(w)->has_links)
        shoulders_hold(w);
    missiles_land(w);
}

static void serialize(world *w, serializer *k)
{
    riot *r = riot_of(w);
    SERIALIZE_LIST(k, r->missiles, r->missile_count, MAX_MISSILES, saved_missile);
    if (!k->is_of_format_1)
        SERIALIZE_LIST(k, r->upstarts, r->upstart_count, MAX_UPSTARTS, saved_upstart);
}

static bool is_sound(const world *w)
{
    const riot *r = riot_of(w);
    for (const missile *m = r->missiles; m < r->missiles + r->missile_count; m++)
        if (!is_in_world(m->from) || !is_in_world(m->to) || m->lands_at <= m->thrown_at ||
            m->object > CROWD_THROWN_PETROL_BOMB)
            return false;
    for (const upstart *u = r->upstarts; u < r->upstarts + r->upstart_count; u++)
        if (!(fabsf(u->leadership) <= 1))
            return false;
    return true;
}

static const part_type riot_parts[] = {
    {PART(PART_RIOTER, rioter, RIOTER_FIELDS), ROLE_BIT(DEMONSTRATOR) | ROLE_BIT(LEADER), ANY_ROLE},
    {PART(PART_RINGLEADER, ringleader, RINGLEADER_FIELDS), ROLE_BIT(LEADER), ANY_ROLE},
    {PART(PART_POLICING, policing, POLICING_FIELDS), ROLE_BIT(OFFICER),
     .list_bytes = sizeof(uint64_t)},
    {PART(PART_FOLLOWING, following, FOLLOWING_FIELDS), 0, ANY_ROLE},
    {0},
};

const pack riot_pack = {
    .name = "riot",
    .number = RIOT_PACK,
    .format_1_room = offsetof(crowd_world_def, max_nlws),
    .state_size = sizeof(riot),
    .parts = riot_parts,
    .model = riot_json,
    .parameter_sets = (const parameter_set[]){{"boon2012", boon2012_json}, {0}},
    .nodes = riot_nodes,
    .targets = riot_targets,
    .percepts = (const char *const[]){"own_calming_leader", "own_inciting_leader",
                                      "other_calming_leader", "other_inciting_leader", "hailing",
                                      "first_show_of_force", "show_of_force", "warning",
                                      "weapon_seen", "direct_hit", "area_entered", "inside_area",
                                      "barrier_met", "at_barrier", "near_weapon", NULL},
    .outcomes = (const outcome[]){{"shouts", total_of_events, CROWD_EVENT_SHOUT}, {0}},
    .notes_size = sizeof(riot_notes),
    .create = create,
    .prepare = prepare,
    .notice = riot_notice,
    .perceive = riot_perceive,
    .conclude = conclude,
    .advance = advance,
    .serialize = serialize,
    .is_sound = is_sound,
};
