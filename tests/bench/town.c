/* A generated town of civilians and cars, and an explosion in the middle of it. */
#include "bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define BLOCK_SIDE 80 /* m, from one road to the next */
#define FRONTAGE 9    /* m from a road's centre line to the buildings */
#define PEOPLE_PER_BLOCK 100
#define PEOPLE_PER_CAR 40 /* at that density; the roads of a busier town hold no more */

enum { BLAST_TICK = 1200, TEXT_ROOM = 1 << 16, MOST_PEOPLE = 100000 /* that the text can hold */ };

#define SAY(...) (end += snprintf(end, (size_t)(text + TEXT_ROOM - end), __VA_ARGS__))

static void describe_town(char *text, uint32_t people, uint32_t per_block)
{
    int blocks = (int)sqrt((double)people / per_block), side = blocks * BLOCK_SIDE;
    char *end = text, area[80];
    snprintf(area, sizeof area, "{\"box\": [%d, %d, %d, %d]}", -FRONTAGE, -FRONTAGE,
             side + FRONTAGE, side + FRONTAGE);
    SAY("{\"crowdsim\": 1, \"walkable\": %s, \"obstacles\": [", area);
    for (int i = 0; i < blocks * blocks; i++) {
        int x = i % blocks * BLOCK_SIDE, y = i / blocks * BLOCK_SIDE;
        if (i != blocks / 2 * (blocks + 1))
            SAY("{\"box\": [%d, %d, %d, %d]},", x + FRONTAGE, y + FRONTAGE,
                x + BLOCK_SIDE - FRONTAGE, y + BLOCK_SIDE - FRONTAGE);
    }
    SAY("], \"roads\": [");
    for (int at = 0; at <= side; at += BLOCK_SIDE)
        SAY("{\"points\": [[0, %d], [%d, %d]]}, {\"points\": [[%d, 0], [%d, %d]]},", at, side, at,
            at, at, side);
    SAY("], \"crowds\": [{\"name\": \"cars\", \"role\": \"car\", \"count\": %u, \"area\": %s},",
        people / (per_block / PEOPLE_PER_BLOCK) / PEOPLE_PER_CAR, area);
    SAY("{\"name\": \"families\", \"role\": \"civilian\", \"family_size\": [2, 4], \"count\": %u, "
        "\"area\": %s},",
        people / 5, area);
    SAY("{\"name\": \"adults\", \"role\": \"civilian\", \"women\": 0.5, \"age\": [15, 80], "
        "\"count\": %u, \"area\": %s}],",
        people - people / 5, area);
    int square = blocks / 2 * BLOCK_SIDE + BLOCK_SIDE / 2;
    SAY("\"timeline\": [{\"at\": %g, \"do\": \"incident\", \"kind\": \"explosion\", \"size\": "
        "\"large\", \"lethal_radius\": 15, \"position\": [%d, %d]}]}",
        (BLAST_TICK + 1) * TICK, square, square);
}

static crowd_world *make(const request *r, uint32_t per_block)
{
    require(r->people >= per_block && r->people <= MOST_PEOPLE,
            "a town has from one block of people to 100,000");
    char *text = allocate(TEXT_ROOM, 1);
    describe_town(text, r->people, per_block);
    crowd_world *world = load(r, text);
    free(text);
    return world;
}

crowd_world *make_town(const request *r)
{
    return make(r, PEOPLE_PER_BLOCK);
}

/* 40,000 people take 800 m. */
crowd_world *make_busy_town(const request *r)
{
    return make(r, 4 * PEOPLE_PER_BLOCK);
}
