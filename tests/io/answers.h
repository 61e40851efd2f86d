/* Putting every question of the API to two worlds. */
#ifndef TESTS_IO_ANSWERS_H
#define TESTS_IO_ANSWERS_H

#include "support/support.h"

#include <string.h>

enum { MOST_LISTED = 4096, ANSWER_BYTES = 32 * MOST_LISTED };

static inline void assert_same_bytes(const crowd_world *world, const char *what, const void *a,
                                     const void *b, size_t size)
{
    if (memcmp(a, b, size) != 0)
        fail_msg("%s differs in \"%s\"", what, crowd_scenario_title(world));
}

/* `call` asks `world`, which is each of `a` and `b` in turn, for a `type` in `answer`. The first
 * `bytes` must agree, which leaves pointers out. */
#define ASK_BOTH(type, answers, call, bytes)                                                       \
    type answers[2];                                                                               \
    memset(answers, 0, sizeof(answers));                                                           \
    for (int side = 0; side < 2; side++) {                                                         \
        crowd_world *world = side ? b : a;                                                         \
        void *answer = &(answers)[side];                                                           \
        memcpy(answer, &(uint32_t){sizeof(type)}, sizeof(uint32_t));                               \
        assert_ok(world, call);                                                                    \
    }                                                                                              \
    assert_same_bytes(a, #call, answers, (answers) + 1, bytes)

#define SAME(type, call)                                                                           \
    do {                                                                                           \
        ASK_BOTH(type, both, call, sizeof(type));                                                  \
    } while (0)

typedef struct listing {
    uint32_t count;
    union {
        uint32_t ids[MOST_LISTED];
        uint64_t long_ids[MOST_LISTED];
        unsigned char bytes[ANSWER_BYTES];
    } items;
} listing;

#define LISTED(answer) ((void *)&((listing *)(answer))->items)
#define COUNTED(answer) (&((listing *)(answer))->count)

/* Too large for some stacks. */
#define LIST_BOTH(answers, call) static ASK_BOTH(listing, answers, call, sizeof(listing))

static inline void assert_same_model_and_names(crowd_world *a, crowd_world *b)
{
    size_t size;
    LIST_BOTH(models, crowd_get_model(world, LISTED(answer), ANSWER_BYTES, &size));
    assert_string_equal(crowd_scenario_title(a), crowd_scenario_title(b));
    for (uint32_t names = CROWD_NAMES_TREE; names <= CROWD_NAMES_LADDER; names++) {
        uint32_t i = 0;
        for (; crowd_name(a, names, i); i++)
            assert_string_equal(crowd_name(a, names, i), crowd_name(b, names, i));
        assert_null(crowd_name(b, names, i));
    }
}

static inline void assert_same_totals(crowd_world *a, crowd_world *b)
{
    crowd_world_info infos[] = {info_of(a), info_of(b)};
    infos[1].memory_bytes = infos[0].memory_bytes;
    infos[1].max_agents = infos[0].max_agents; /* the larger is kept */
    assert_memory_equal(infos, infos + 1, sizeof *infos);
    for (uint32_t i = 0; crowd_name(a, CROWD_NAMES_OUTCOME, i); i++)
        SAME(double, crowd_get_outcome(world, i, answer));
    SAME(crowd_vec2, crowd_get_wind(world, answer));
    if (crowd_get_atmosphere(a, &(uint32_t){0}) == CROWD_OK)
        SAME(uint32_t, crowd_get_atmosphere(world, answer));
}

static inline void assert_same_area(crowd_world *a, crowd_world *b, crowd_area_id id)
{
    if (!id)
        return;
    ASK_BOTH(crowd_area_def, defs, crowd_get_area(world, id, answer),
             offsetof(crowd_area_def, points));
    assert_memory_equal(defs[0].points, defs[1].points, defs->point_count * sizeof(crowd_vec2));
    assert_memory_equal(defs[0].rings, defs[1].rings, defs->ring_count * sizeof(crowd_ring));
}

static inline void assert_same_agents(crowd_world *a, crowd_world *b)
{
    static listing values[2];
    assert_int_equal(crowd_field_count(a), crowd_field_count(b));
    for (uint32_t i = 0; i < crowd_field_count(a); i++) {
        crowd_field_info info = {.size = sizeof info};
        assert_ok(a, crowd_get_field(a, i, &info));
        memset(values, 0, sizeof values);
        uint32_t count = get_column(a, info.field, info.type, &values[0].items, MOST_LISTED);
        get_column(b, info.field, info.type, &values[1].items, MOST_LISTED);
        assert_same_bytes(a, info.name, values, values + 1, sizeof *values);
        for (uint32_t k = 0; k < count; k++) {
            if (info.field == CROWD_FIELD_ID)
                SAME(crowd_explanation, crowd_explain(world, values->items.long_ids[k], answer));
            if (info.field == CROWD_FIELD_EXIT || info.field == CROWD_FIELD_ROAM)
                assert_same_area(a, b, values->items.ids[k]);
        }
    }
}

static inline void assert_same_ground(crowd_world *a, crowd_world *b)
{
    ASK_BOTH(crowd_area_id, walkable, crowd_get_walkable(world, answer), sizeof *walkable);
    assert_same_area(a, b, *walkable);
    LIST_BOTH(obstacles, crowd_list_obstacles(world, LISTED(answer), MOST_LISTED, COUNTED(answer)));
    for (uint32_t i = 0; i < obstacles->count; i++) {
        ASK_BOTH(crowd_obstacle_def, defs,
                 crowd_get_obstacle(world, obstacles->items.ids[i], answer), sizeof *defs);
        assert_same_area(a, b, defs->area);
    }
    LIST_BOTH(zones, crowd_list_zones(world, LISTED(answer), MOST_LISTED, COUNTED(answer)));
    for (uint32_t i = 0; i < zones->count; i++)
        SAME(crowd_zone_def, crowd_get_zone(world, zones->items.ids[i], answer));
    assert_int_equal(crowd_road_count(a), crowd_road_count(b));
    for (uint32_t i = 0; i < crowd_road_count(a); i++)
        SAME(crowd_road_def, crowd_get_road(world, i, answer));
}

static inline void assert_same_weapons(crowd_world *a, crowd_world *b)
{
    LIST_BOTH(weapons, crowd_list_nlws(world, LISTED(answer), MOST_LISTED, COUNTED(answer)));
    for (uint32_t i = 0; i < weapons->count; i++)
        SAME(crowd_nlw_def, crowd_get_nlw(world, weapons->items.long_ids[i], answer));
    LIST_BOTH(missiles, crowd_list_missiles(world, LISTED(answer), sizeof(crowd_missile),
                                            MOST_LISTED / 2, COUNTED(answer)));
}

static inline void assert_same_forces(crowd_world *a, crowd_world *b)
{
    LIST_BOTH(squads, crowd_list_squads(world, LISTED(answer), MOST_LISTED, COUNTED(answer)));
    for (uint32_t i = 0; i < squads->count; i++) {
        ASK_BOTH(crowd_squad_info, infos, crowd_get_squad(world, squads->items.ids[i], answer),
                 offsetof(crowd_squad_info, rung_name));
    }
    LIST_BOTH(compounds, crowd_list_compounds(world, LISTED(answer), MOST_LISTED, COUNTED(answer)));
    for (uint32_t i = 0; i < compounds->count; i++) {
        ASK_BOTH(crowd_compound_def, defs,
                 crowd_get_compound(world, compounds->items.ids[i], answer),
                 offsetof(crowd_compound_def, gates));
        assert_memory_equal(defs[0].gates, defs[1].gates, defs->gate_count * sizeof(crowd_segment));
    }
}

static inline void assert_same_search(crowd_world *a, crowd_world *b)
{
    LIST_BOTH(signals, crowd_list_signals(world, LISTED(answer), sizeof(crowd_signal), MOST_LISTED,
                                          COUNTED(answer)));
    LIST_BOTH(links, crowd_list_links(world, LISTED(answer), sizeof(crowd_link), MOST_LISTED,
                                      COUNTED(answer)));
}

/* All but the state hash, which covers caches too, and the memory in use. */
static inline void assert_same_answers(crowd_world *a, crowd_world *b)
{
    assert_same_model_and_names(a, b);
    assert_same_totals(a, b);
    assert_same_agents(a, b);
    assert_same_ground(a, b);
    assert_same_weapons(a, b);
    assert_same_forces(a, b);
    assert_same_search(a, b);
}

#endif
