#include "support/support.h"

#include <string.h>

void assert_contains(const char *text, const char *part)
{
    if (!strstr(text, part))
        fail_msg("\"%s\" is not in \"%s\"", part, text);
}

crowd_world_def test_world_def(void)
{
    crowd_world_def def = crowd_world_def_default();
    def.event_mask = CROWD_EVENTS_ALL;
    def.max_events = 20000;
    return def;
}

crowd_world *load_with(crowd_world_def def, const char *source, const char *const *overrides)
{
    char message[640];
    def.error = message;
    def.error_capacity = sizeof message;
    crowd_scenario_def scenario = crowd_scenario_def_default();
    if (strchr(source, '{'))
        scenario.text = source;
    else
        scenario.source = source;
    scenario.overrides = overrides;
    while (overrides && overrides[scenario.override_count])
        scenario.override_count++;
    crowd_world *world = NULL;
    if (crowd_world_load(&scenario, &def, &world) != CROWD_OK)
        fail_msg("%s", message);
    return world;
}

crowd_world *load(const char *source)
{
    return load_with(test_world_def(), source, NULL);
}

void step(crowd_world *world, double seconds)
{
    assert_ok(world, crowd_step(world, seconds));
}

crowd_world_info info_of(crowd_world *world)
{
    crowd_world_info info = {.size = sizeof info};
    assert_ok(world, crowd_get_info(world, &info));
    return info;
}

double outcome_of(crowd_world *world, const char *name)
{
    uint32_t number = 0;
    double value = 0;
    assert_ok(world, crowd_lookup(world, CROWD_NAMES_OUTCOME, name, &number));
    assert_ok(world, crowd_get_outcome(world, number, &value));
    return value;
}

uint64_t hash_of(crowd_world *world)
{
    uint64_t hash = 0;
    assert_ok(world, crowd_state_hash(world, &hash));
    return hash;
}

static crowd_filter only(const crowd_agent_id *id)
{
    crowd_filter filter = crowd_filter_default();
    filter.ids = id;
    filter.id_count = 1;
    return filter;
}

void get_field(crowd_world *world, crowd_agent_id id, uint32_t field, uint32_t type, void *value)
{
    crowd_filter filter = only(&id);
    assert_ok(world, crowd_query(world, &filter, &(crowd_column){field, type, value}, 1, 1, NULL));
}

void set_field(crowd_world *world, crowd_agent_id id, uint32_t field, uint32_t type,
               const void *value)
{
    crowd_filter filter = only(&id);
    assert_ok(world,
              crowd_write(world, &filter, &(crowd_column){field, type, (void *)value}, 1, 1));
}

float f32_of(crowd_world *world, crowd_agent_id id, uint32_t field)
{
    float value = 0;
    get_field(world, id, field, CROWD_TYPE_F32, &value);
    return value;
}

uint8_t u8_of(crowd_world *world, crowd_agent_id id, uint32_t field)
{
    uint8_t value = 0;
    get_field(world, id, field, CROWD_TYPE_U8, &value);
    return value;
}

crowd_vec3 position_of(crowd_world *world, crowd_agent_id id)
{
    crowd_vec3 value = {0};
    get_field(world, id, CROWD_FIELD_POSITION, CROWD_TYPE_VEC3, &value);
    return value;
}

uint32_t get_column(crowd_world *world, uint32_t field, uint32_t type, void *values,
                    uint32_t capacity)
{
    uint32_t count = 0;
    assert_ok(world,
              crowd_query(world, NULL, &(crowd_column){field, type, values}, 1, capacity, &count));
    return count;
}

uint32_t count_events(crowd_world *world, uint32_t kind)
{
    crowd_event events[256];
    uint32_t total = 0, count = 0;
    do {
        assert_ok(world, crowd_poll_events(world, events, sizeof *events, 256, &count));
        for (uint32_t i = 0; i < count; i++)
            total += events[i].kind == kind;
    } while (count);
    return total;
}

float apart(crowd_vec3 a, crowd_vec3 b)
{
    return hypotf(a.x - b.x, a.y - b.y);
}

/* Knuth's 64-bit linear congruential generator; its high half is good enough for tests. */
static uint32_t draw(uint64_t *seed)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*seed >> 32);
}

uint32_t draw_below(uint64_t *seed, uint32_t limit)
{
    return (uint32_t)((uint64_t)draw(seed) * limit >> 32);
}

float draw_between(uint64_t *seed, float low, float high)
{
    return low + (high - low) * ((float)(draw(seed) >> 8) / 16777216);
}
