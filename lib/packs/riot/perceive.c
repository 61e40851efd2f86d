/* What people make of leaders, officers and weapons. */
#include "packs/riot/riot.h"

#define PATCH 3.0F /* m of radius */

void riot_notice(thought *t)
{
    const world *w = t->world;
    const riot *r = riot_of(w);
    if (box_holds(box_widened(r->officers.bounds, t->view_range), flat(t->position)))
        thought_notice(t, GLIMPSE_OFFICER,
                       roster_nearest(w, &r->officers, t->position, t->view_range));
    leaders_notice(t);
}

typedef struct perception {
    thought *thought;
    const riot *riot;
    percepts *percepts;
    uint32_t first_percept;
    float seconds; /* since the last thought */
} perception;

static void note(const perception *p, uint32_t percept, float weight, float strength)
{
    perceive(p->percepts, p->first_percept + percept, weight, strength);
}

static void note_level(const perception *p, uint32_t percept, float level, danger source)
{
    sense(p->percepts, p->first_percept + percept, level, source);
}

static void note_leader(const perception *p, const glimpse *g, float weight, bool is_own)
{
    /* Or one who has gone home worn out would keep those beside them angry for ever. */
    float leadership = leadership_of(p->thought->world, g->slot) *
                       deference_of(p->thought->world, p->thought->slot) *
                       (1 - ringleader_of(p->thought->world, g->slot)->shown_tiredness / 100);
    uint32_t percept = is_own ? OWN_CALMING_LEADER : OTHER_CALMING_LEADER;
    if (p->thought->world->agents.exposed[p->thought->slot])
        weight *= p->riot->leader_under_weapon;
    float falloff = falloff_in_view(p->thought, g->distance);
    if (leadership == 0)
        return;
    if (is_own)
        riot_notes_of(p->thought)->sway = leadership;
    note(p, percept + (leadership < 0), weight * falloff, fabsf(leadership));
    note_level(p, percept + (leadership < 0), falloff * fabsf(leadership), (danger){0});
}

/* The share of its full sway that one's own leader had, midway since the last thought. */
static float warm_to_leader(const perception *p)
{
    const thought *t = p->thought;
    uint32_t *since = &rioter_of(t->world, t->slot)->led_since;
    if (!*since)
        *since = t->world->mind->thought_at[t->slot] + 1;
    float led_for = (float)(t->tick - (*since - 1)) * TICK_SECONDS - p->seconds / 2;
    return led_for < p->riot->leader_warm_up ? led_for / p->riot->leader_warm_up : 1;
}

/* What is felt only once, and is due in this thought. */
typedef struct police_news {
    bool is_first_show, is_warning;
} police_news;

static police_news take_police_news(const perception *p, const glimpse *officer)
{
    rioter *own = rioter_of(p->thought->world, p->thought->slot);
    if (!has_part(p->thought->world, p->thought->slot, PART_RIOTER))
        return (police_news){0};
    if (!may_be_seen(officer)) {
        own->marks &= (uint8_t)~WARNING_UNSETTLED;
        return (police_news){0};
    }
    uint32_t stance = policing_of(p->thought->world, officer->slot)->stance;
    uint32_t warned_at = policing_of(p->thought->world, officer->slot)->warned_at;
    /* One given since the last thought counts, and stays marked until the sight line is answered,
     * even if the officer has finished by then. */
    uint32_t thought_at = p->thought->world->mind->thought_at[p->thought->slot];
    if ((stance == CROWD_STANCE_WARNING || warned_at > thought_at) && warned_at > own->warning_at)
        own->marks |= WARNING_UNSETTLED;
    if (!is_seen(officer))
        return (police_news){0};
    police_news news = {stance == CROWD_STANCE_SHOW_OF_FORCE && !(own->marks & MET_SHOW_OF_FORCE),
                        (own->marks & WARNING_UNSETTLED) != 0};
    own->marks &= (uint8_t)~WARNING_UNSETTLED;
    own->marks |= news.is_first_show ? MET_SHOW_OF_FORCE : 0;
    if (news.is_warning)
        own->warning_at = max_u(own->warning_at, warned_at);
    return news;
}

static void note_officer(const perception *p, const glimpse *g, police_news news, float people)
{
    uint32_t stance = policing_of(p->thought->world, g->slot)->stance;
    float weight = people * falloff_in_view(p->thought, g->distance);
    float effectiveness = policing_of(p->thought->world, g->slot)->vigour;
    if (stance == CROWD_STANCE_HAILING || stance == CROWD_STANCE_SHOW_OF_FORCE) {
        uint32_t percept = stance == CROWD_STANCE_HAILING ? HAILING : SHOW_OF_FORCE;
        note(p, percept, weight * p->seconds, effectiveness);
        note_level(p, percept, falloff_in_view(p->thought, g->distance) * effectiveness,
                   (danger){0});
    }
    if (stance == CROWD_STANCE_SHOW_OF_FORCE && news.is_first_show)
        note(p, FIRST_SHOW_OF_FORCE, weight, effectiveness);
    if (news.is_warning && (g->kind == GLIMPSE_OFFICER || stance == CROWD_STANCE_WARNING))
        note(p, WARNING, weight, effectiveness);
}

static void note_people(const perception *p)
{
    const thought *t = p->thought;
    const agents *a = &t->world->agents;
    const glimpse *leader = thought_glimpse(t, GLIMPSE_LEADER);
    if (is_seen(leader) && is_own_leader(t, leader) && has_part(t->world, t->slot, PART_RIOTER))
        note_leader(p, leader, p->seconds * warm_to_leader(p), true);
    const glimpse *officer = thought_glimpse(t, GLIMPSE_OFFICER);
    police_news news = take_police_news(p, officer);
    if (is_seen(officer) && a->role[t->slot] != CROWD_ROLE_OFFICER)
        note_officer(p, officer, news, 1);
    if (!a->count_by_role[CROWD_ROLE_LEADER] && !p->riot->counts_every_officer)
        return;
    for (uint32_t i = t->crowd.first; i < t->crowd.first + t->crowd.count; i++) {
        const glimpse *g = &t->glimpses[i];
        if (!is_seen(g)) /* as when they have left while the host took its time */
            continue;
        uint32_t role_number = a->role[g->slot];
        if ((role_number != CROWD_ROLE_LEADER && role_number != CROWD_ROLE_OFFICER) ||
            a->health[g->slot] == CROWD_HEALTH_DEAD)
            continue;
        if (role_number == CROWD_ROLE_LEADER && !is_own_leader(t, g)) {
            sample_weight each = weigh_sample(t, &t->crowd);
            note_leader(p, g, each.people * each.seconds, false);
        } else if (role_number == CROWD_ROLE_OFFICER && p->riot->counts_every_officer &&
                   !(officer && officer->slot == g->slot)) {
            note_officer(p, g, news, weigh_sample(t, &t->crowd).people);
        }
    }
}

static void note_weapons_seen(const perception *p)
{
    const thought *t = p->thought;
    const weapons *all = &t->world->weapons;
    for (const glimpse *g = t->glimpses; g < t->glimpses + t->crowd.first; g++) {
        if (g->kind != GLIMPSE_WEAPON || !is_seen(g))
            continue;
        if (all->items[g->slot].def.nlw_class != CROWD_NLW_BARRIER)
            undergo(p->percepts, p->first_percept + NEAR_WEAPON,
                    min_f(weapon_strength(&all->items[g->slot]), 1) *
                        falloff_in_view(t, max_f(g->distance, 0)),
                    p->seconds, (danger){0});
        if (known_of_weapon(t->world, t->slot, g->slot) ||
            (contact_of(all, t->slot, g->slot) & CONTACT_UNTESTED))
            continue;
        learn_of_weapon(t->world, t->slot, g->slot, WEAPON_NOTICED, 0);
        note(p, WEAPON_SEEN, falloff_in_view(t, max_f(g->distance, 0)),
             weapon_strength(&all->items[g->slot]));
    }
}

/* Of a long shape, only the part that reached them, as wide as it sweeps there. */
static danger danger_of(const thought *t, const weapon *h)
{
    if (h->def.shape == CROWD_SHAPE_DISC)
        return (danger){flat(h->def.position), max_f(h->radius, 1)};
    vec2 p = flat(t->position), source = flat(h->def.position);
    float distance = distance_between(p, source);
    if (h->def.sweep > 0)
        return (danger){
            clamp_to_world(add_scaled(
                source, unit_or(subtract(flat(h->def.target), source), h->direction), distance)),
            distance * direction_of(min_f(h->def.sweep, (float)PI / 2)).y + PATCH};
    return (danger){add_scaled(p, weapon_edge_from(h, p).outwards, -PATCH), PATCH};
}

static void note_contact(const perception *p, const weapon *h, uint32_t contact, uint32_t feeling)
{
    float falloff = weapon_falloff(h, flat(p->thought->position));
    bool is_area = h->def.nlw_class == CROWD_NLW_AREA;
    if (h->def.nlw_class == CROWD_NLW_DIRECT) {
        if (!(feeling & WEAPON_UNFELT))
            return;
        note(p, DIRECT_HIT, falloff, weapon_strength(h));
        note_level(p, DIRECT_HIT, weapon_strength(h), danger_of(p->thought, h));
        return;
    }
    if (contact & CONTACT_EXPOSED)
        note_level(p, is_area ? INSIDE_AREA : AT_BARRIER, weapon_strength(h),
                   danger_of(p->thought, h));
    if (!(feeling & WEAPON_FELT))
        note(p, is_area ? AREA_ENTERED : BARRIER_MET, falloff, weapon_strength(h));
    if (contact & CONTACT_EXPOSED)
        note(p, is_area ? INSIDE_AREA : AT_BARRIER, falloff * p->seconds, weapon_strength(h));
}

static void feel_contacts(const perception *p)
{
    const thought *t = p->thought;
    const weapons *all = &t->world->weapons;
    if (!(t->world->agents.exposure[t->slot] & (HAS_BEEN_HIT | HAS_MET_HAZARD)))
        return;
    for (uint32_t place = 0; place < all->used; place++) {
        uint32_t contact = contact_of(all, t->slot, place),
                 feeling = known_of_weapon(t->world, t->slot, place);
        if (!(feeling & WEAPON_UNFELT) && !(contact & CONTACT_EXPOSED))
            continue;
        note_contact(p, &all->items[place], contact, feeling);
        learn_of_weapon(t->world, t->slot, place, WEAPON_FELT, WEAPON_UNFELT);
    }
}

void riot_perceive(thought *t, percepts *s)
{
    const mind *m = t->world->mind;
    perception p = {t, riot_of(t->world), s, m->packs[RIOT_PACK].first_percept,
                    seconds_since_thought(t)};
    riot_notes_of(t)->sway = 0;
    if (has_part(t->world, t->slot, PART_RIOTER))
        leaders_heed(t);
    if (!s)
        return;
    feel_contacts(&p);
    note_people(&p);
    note_weapons_seen(&p);
}
