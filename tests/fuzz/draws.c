#include "fuzz/draws.h"

#include <float.h>
#include <string.h>

enum { NONSENSE_ONE_IN = 24 };

uint32_t below(caller *c, uint32_t limit)
{
    return draw_below(&c->seed, limit);
}

bool one_in(caller *c, uint32_t times)
{
    return below(c, times) == 0;
}

static uint32_t odd_whole(caller *c)
{
    static const uint32_t edges[] = {0,   1,     2,     31,       32,         64,        255,
                                     256, 65535, 65536, 1U << 24, 0x80000000, UINT32_MAX};
    return edges[below(c, COUNT_OF(edges))];
}

static float odd_number(caller *c)
{
    static const float edges[] = {0,       1e-42F, 1e-30F,  1e-9F,    1e-4F, 0.01F, 0.05F,
                                  0.5F,    1,      2,       10,       50,    100,   1000,
                                  7999.9F, 8000,   8001,    86400,    1e6F,  1e8F,  1e9F,
                                  5e9F,    1e30F,  FLT_MAX, INFINITY, NAN};
    float edge = edges[below(c, COUNT_OF(edges))];
    return one_in(c, 5) ? -edge : edge;
}

uint32_t some_whole(caller *c, uint32_t usual_limit)
{
    return one_in(c, NONSENSE_ONE_IN) ? odd_whole(c) : below(c, usual_limit);
}

/* Round numbers make things coincide, touch and line up. */
float some_number(caller *c, float usual_low, float usual_high)
{
    if (one_in(c, NONSENSE_ONE_IN))
        return odd_number(c);
    return one_in(c, 3) ? usual_low + (usual_high - usual_low) * (float)below(c, 5) / 4
                        : draw_between(&c->seed, usual_low, usual_high);
}

crowd_vec2 some_spot(caller *c)
{
    float x = some_number(c, -12, 12);
    return (crowd_vec2){x, some_number(c, -12, 12)};
}

crowd_vec3 some_point(caller *c)
{
    crowd_vec2 spot = some_spot(c);
    return (crowd_vec3){spot.x, spot.y, one_in(c, 8) ? some_number(c, -4, 4) : 0};
}

crowd_agent_id some_agent(caller *c)
{
    if (one_in(c, NONSENSE_ONE_IN)) {
        uint64_t generation = odd_whole(c);
        return generation << 32 | some_whole(c, ROOM);
    }
    return one_in(c, 2) ? c->agents[below(c, KEPT_IDS)] : 1 + below(c, 24);
}

crowd_area_id some_area(caller *c)
{
    return one_in(c, 2) ? c->latest_area : some_whole(c, 12);
}

const char *some_name(caller *c, uint32_t names)
{
    uint32_t count = 0;
    while (crowd_name(c->world, names, count))
        count++;
    return one_in(c, NONSENSE_ONE_IN) ? "\xff%s%n"
                                      : crowd_name(c->world, names, below(c, count + 1));
}

void vary(caller *c, void *first, void *end)
{
    uint32_t words = (uint32_t)((char *)end - (char *)first) / sizeof words;
    while (one_in(c, 2)) {
        uint32_t whole = some_whole(c, 4);
        float number = one_in(c, 2) ? odd_number(c) : some_number(c, 0, 1);
        void *value = one_in(c, 3) ? (void *)&whole : &number;
        memcpy((char *)first + below(c, words) * sizeof words, value, sizeof words);
    }
}

crowd_agent_def some_agent_def(caller *c)
{
    crowd_agent_def def = crowd_agent_def_default();
    def.role = below(c, CROWD_ROLE_ACTOR + 1);
    def.position = some_point(c);
    def.goal = one_in(c, 3) ? some_point(c) : def.goal;
    def.exit = one_in(c, 6) ? some_area(c) : 0;
    def.roam = one_in(c, 6) ? some_area(c) : 0;
    def.itinerary = one_in(c, 8) ? some_whole(c, 3) : 0;
    def.group = below(c, 3);
    def.age = one_in(c, 3) ? some_number(c, 0, 40) : 0;
    def.unit = one_in(c, 8) ? below(c, CROWD_UNIT_CONVOY + 1) : def.unit;
    def.squad = def.role == CROWD_ROLE_OFFICER ? below(c, 3) : 0;
    def.guardian = one_in(c, 12) ? some_agent(c) : 0;
    def.player = def.role == CROWD_ROLE_EXTERNAL && one_in(c, 2);
    def.tree = one_in(c, 4) ? some_name(c, CROWD_NAMES_TREE) : NULL;
    def.crowd = below(c, 4);
    def.persona = one_in(c, 4) ? some_whole(c, 8) : 0;
    def.mobility = one_in(c, 12) ? some_whole(c, CROWD_MOBILITY_HORSE + 1) : 0;
    if (one_in(c, 3))
        VARY(c, def, role, detail);
    return def;
}

const crowd_filter *some_filter(caller *c, crowd_filter *filter)
{
    static crowd_agent_id ids[BATCH];
    *filter = crowd_filter_default();
    if (one_in(c, 2)) {
        filter->ids = ids;
        filter->id_count = one_in(c, 2) ? 1 : below(c, BATCH + 1);
        for (uint32_t i = 0; i < filter->id_count; i++)
            ids[i] = some_agent(c);
    } else {
        filter->roles = one_in(c, 2) ? 1U << below(c, CROWD_ROLE_ACTOR + 1) : 0;
        filter->area = one_in(c, 4) ? some_area(c) : 0;
        filter->radius = one_in(c, 4) ? some_number(c, 0, 20) : 0;
        VARY(c, *filter, roles, radius);
    }
    return one_in(c, 6) ? NULL : filter;
}
