#include "sim/script.h"

static bool is_as_in_blank(const world *w, const column *c, const unsigned char *value)
{
    const unsigned char *blank = w->parts.items[bit_of_part(&w->parts, c->field.part)].blank;
    return memcmp(value, blank + c->field.offset, c->field.size) == 0;
}

/* Blanks, and zeros at the end, are left out, so that no capacity shows, nor an unused column or
 * part. */
static uint64_t hash_column(uint64_t hash, const world *w, const column *c)
{
    const agents *a = &w->agents;
    if (c->field.part && !holders_of(&w->parts, c->field.part))
        return hash;
    for (uint32_t index = 0; index < a->indices_used; index++) {
        if (a->slot_of_index[index] == NO_SLOT)
            continue;
        const unsigned char *value = column_at(w, c, a->slot_of_index[index]);
        size_t size = c->field.size;
        while (size && !value[size - 1])
            size--;
        if (c->field.part ? !is_as_in_blank(w, c, value) : size > 0)
            hash =
                hash_bytes(hash_with(hash, (uint64_t)c->field.number << 32 | index), value, size);
    }
    return hash;
}

typedef struct hasher {
    serializer serializer;
    uint64_t hash;
} hasher;

static void hash_rows(serializer *k, rows kept)
{
    hasher *h = (hasher *)k;
    for (size_t i = 0; i < kept.count; i++)
        h->hash = hash_bytes(h->hash, (const char *)kept.data + i * kept.size, kept.size);
}

static uint64_t hash_packs(uint64_t hash, const world *w)
{
    hasher h = {{hash_rows}, hash};
    stimuli_serialize((world *)w, &h.serializer);
    EACH_PACK (link, w->mind)
        if (link->pack->serialize)
            link->pack->serialize((world *)w, &h.serializer);
    return h.hash;
}

uint64_t world_hash(const world *w)
{
    uint64_t totals[] = {luck_of(w),      w->tick,        w->exited, w->weapons.people_exposed,
                         w->script->next, w->toll.injured};
    uint64_t hash = hash_bytes(0, totals, sizeof totals);
    for (uint32_t place = 0; place < w->weapons.used; place++)
        hash = hash_bytes(hash, &w->weapons.items[place], offsetof(weapon, tip));
    for (uint32_t i = 0; i < w->sources.count; i++)
        hash = hash_with(hash, ((const source *)w->sources.entries[i].item)->spawned + 1);
    for (uint32_t i = 0; i < w->flow_caps.count; i++)
        hash = hash_bytes(hash, w->flow_caps.entries[i].item, sizeof(flow_cap));
    for (uint32_t i = 0; i < w->queues.count; i++) {
        const crowd_queue_def *q = w->queues.entries[i].item;
        hash = hash_bytes(hash_bytes(hash, q, offsetof(crowd_queue_def, points)), q->points,
                          q->point_count * sizeof *q->points);
    }
    for (uint32_t i = 0; i < w->signs.count; i++)
        hash = hash_bytes(hash, w->signs.entries[i].item, sizeof(crowd_sign_def));
    for (uint32_t place = 0; place < w->zones.count; place++)
        hash = hash_bytes(hash, zone_at(w, place), sizeof(zone));
    for (uint32_t i = 0; i < w->viewers.count; i++)
        hash = hash_bytes(hash, &w->viewers.given[i], sizeof(crowd_viewer_def));
    if (w->space->roads)
        hash = hash_bytes(hash, w->space->roads->given,
                          w->space->roads->given_count * sizeof(crowd_road_def));
    hash = hash_packs(hash_bytes(hash, &w->weapons.wind, sizeof w->weapons.wind), w);
    floor_plan plan = space_plan(w->space);
    hash = plan.surface ? hash_with(hash, plan.surface->hash) : hash;
    hash = hash_bytes(hash_with(hash, plan.walkable), plan.obstacles,
                      plan.obstacle_count * sizeof(obstacle));
    for (const column *c = w->columns.items; c < w->columns.items + w->columns.count; c++)
        if (column_is_state(c))
            hash = hash_column(hash, w, c);
    return scramble(hash);
}
