/* Calls that only look. Each buffer is just as long as is claimed, for the sanitizer to guard. */
#include "fuzz/draws.h"

static void query(caller *c, uint32_t capacity)
{
    crowd_field_info info = {.size = sizeof info};
    crowd_get_field(c->world, some_whole(c, crowd_field_count(c->world)), &info);
    crowd_column column = {info.field, info.type, calloc(capacity, sizeof(crowd_vec3))};
    column.stride = below(c, sizeof(crowd_vec3) + 1);
    crowd_filter room;
    crowd_query(c->world, some_filter(c, &room), &column, 1, capacity, NULL);
    free(column.data);
}

static void list(caller *c, uint32_t capacity)
{
    static crowd_status (*const listers[])(crowd_world *, uint32_t *, uint32_t, uint32_t *) = {
        crowd_list_obstacles, crowd_list_zones, crowd_list_compounds, crowd_list_squads,
        crowd_list_places};
    uint32_t count, *ids = calloc(capacity, sizeof *ids);
    crowd_nlw_id *weapons = calloc(capacity, sizeof *weapons);
    size_t stride = below(c, 2 * sizeof(crowd_event));
    void *records = calloc(capacity, stride);
    listers[below(c, COUNT_OF(listers))](c->world, ids, capacity, &count);
    crowd_list_nlws(c->world, weapons, capacity, &count);
    crowd_list_missiles(c->world, records, stride, capacity, &count);
    crowd_list_signals(c->world, records, stride, capacity, &count);
    crowd_list_links(c->world, records, stride, capacity, &count);
    crowd_list_viewers(c->world, records, stride, capacity, &count);
    crowd_filter room;
    uint32_t sketch = some_whole(c, 4);
    crowd_list_debug_lines(c->world, sketch, some_filter(c, &room), records, stride, capacity,
                           &count);
    crowd_poll_events(c->world, records, stride, capacity, &count);
    crowd_get_model(c->world, records, capacity * stride, &(size_t){0});
    crowd_save(c->world, records, capacity * stride, &(size_t){0});
    free(records);
    free(weapons);
    free(ids);
}

#define SIZED(type) (&(type){.size = sizeof(type)})

static void get(caller *c, uint32_t number)
{
    crowd_get_area(c->world, number, SIZED(crowd_area_def));
    crowd_get_obstacle(c->world, number, SIZED(crowd_obstacle_def));
    crowd_get_zone(c->world, number, SIZED(crowd_zone_def));
    crowd_get_road(c->world, number, SIZED(crowd_road_def));
    crowd_get_compound(c->world, number, SIZED(crowd_compound_def));
    crowd_get_squad(c->world, number, SIZED(crowd_squad_info));
    crowd_get_place(c->world, number, SIZED(crowd_place_def));
    crowd_listen(c->world, NULL, number, SIZED(crowd_sound));
    crowd_get_nlw(c->world, c->weapons[below(c, 4)], SIZED(crowd_nlw_def));
    crowd_explain(c->world, some_agent(c), SIZED(crowd_explanation));
    crowd_get_outcome(c->world, number, &(double){0});
    crowd_get_phase_time(c->world, number, &(double){0});
    uint32_t names = some_whole(c, CROWD_NAMES_LADDER + 2);
    crowd_name(c->world, names, number);
    crowd_lookup(c->world, names, some_name(c, names), &number);
}

void inspect(caller *c)
{
    if (one_in(c, 3))
        query(c, below(c, ROOM));
    else if (one_in(c, 2))
        list(c, below(c, BATCH));
    else
        get(c, some_whole(c, 4));
}
