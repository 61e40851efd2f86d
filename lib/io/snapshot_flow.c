/* Itineraries, sources, flow caps, zones, roads, queues, signs and counters. Reading adds each as
 * the host would, which checks it. */
#include "io/snapshot_stream.h"

/* `kept` is NULL when reading. */
typedef void item_fn(stream *s, world *w, const void *kept);

static const saved_member saved_itinerary[] = {
    SAVED(crowd_itinerary_def, 1, is_loop),
    SAVED(crowd_itinerary_def, 2, reach),
    {0},
};

/* Its pointers mean nothing in another process. A member added after them needs a number. */
static const saved_member saved_agent_def[] = {
    {1, 0, offsetof(crowd_agent_def, tree), POINTS_MATTER | POINT_AT(crowd_agent_def, goal)},
    SAVED(crowd_agent_def, 2, mobility),
    SAVED(crowd_agent_def, 3, persona),
    SAVED(crowd_agent_def, 4, force),
    {0},
};

static const saved_member saved_source[] = {
    SAVED(source, 1, area),       SAVED(source, 2, rate),
    SAVED(source, 3, first_tick), SAVED(source, 4, count),
    SAVED(source, 5, spawned),    SAVED(source, 6, period),
    SAVED(source, 7, around),     {0},
};

static const saved_member saved_flow_cap[] = {
    SAVED_POINTS(flow_cap, 1, def,
                 POINTS_MATTER | POINT_AT(crowd_flow_cap_def, from) |
                     POINT_AT(crowd_flow_cap_def, to)),
    SAVED(flow_cap, 2, allowance),
    {0},
};

static const saved_member saved_queue[] = {
    SAVED(crowd_queue_def, 1, seconds),
    SAVED(crowd_queue_def, 2, spacing),
    SAVED(crowd_queue_def, 3, reach),
    {0},
};

static const saved_member saved_zone[] = {
    SAVED_POINTS(zone, 1, def, POINT_AT(crowd_zone_def, position)),
    SAVED(zone, 2, first_tick),
    SAVED(zone, 3, end_tick),
    {0},
};

static const saved_member saved_counter[] = {
    SAVED(counter, 1, forward),  SAVED(counter, 2, backward),
    SAVED(counter, 3, area),     SAVED_POINT(counter, 4, from),
    SAVED_POINT(counter, 5, to), SAVED(counter, 6, present),
    SAVED(counter, 7, most),     {0},
};

static void pass_itinerary(stream *s, world *w, const void *kept)
{
    itinerary plan = kept ? *(const itinerary *)kept : (itinerary){0};
    crowd_area_id exits[MAX_EXIT_OPTIONS];
    for (uint32_t i = 0; i < plan.exit_count; i++)
        exits[i] = plan.exits[i].area;
    crowd_itinerary_def def = {sizeof def, plan.waypoint_count, plan.exit_count, plan.is_loop,
                               plan.reach};
    PASS_RECORD(s, def, saved_itinerary);
    def.waypoints = pass_points(s, plan.waypoints, &def.waypoint_count, sizeof *def.waypoints, 1);
    def.exits = pass_array(s, exits, &def.exit_count, sizeof *exits);
    if (has_read(s))
        add_itinerary(w, &def);
}

static void pass_agent_def(stream *s, crowd_agent_def *def)
{
    PASS_RECORD(s, *def, saved_agent_def);
    const char *tree_name = pass_text(s, def->tree);
    def->tree = tree_name && *tree_name ? tree_name : NULL;
}

static bool read_agent_def(const void *from, uint32_t number, crowd_agent_def *def, error *e)
{
    (void)number;
    *def = agent_default_def();
    pass_agent_def((stream *)from, def);
    def->size = sizeof *def;
    return !failed(e);
}

static void pass_source(stream *s, world *w, const void *kept)
{
    source stored = kept ? *(const source *)kept : (source){0};
    PASS_RECORD(s, stored, saved_source);
    stored.schedule = pass_array(s, stored.schedule, &stored.schedule_count, sizeof(float));
    PASS(s, stored.agent_count);
    for (uint32_t i = 0; s->out && i < stored.agent_count; i++)
        pass_agent_def(s, &stored.agents[i]);
    crowd_source_def def = {sizeof def,
                            stored.area,
                            stored.rate,
                            0,
                            stored.count,
                            stored.agent_count,
                            stored.schedule_count,
                            stored.period,
                            stored.schedule,
                            .around = stored.around};
    source *made =
        has_read(s) ? registry_find(&w->sources, list_source(w, &def, read_agent_def, s)) : NULL;
    if (made) {
        made->first_tick = stored.first_tick;
        made->spawned = stored.spawned;
    }
}

static void pass_flow_cap(stream *s, world *w, const void *kept)
{
    flow_cap stored = kept ? *(const flow_cap *)kept : (flow_cap){0};
    PASS_RECORD(s, stored, saved_flow_cap);
    if (!isfinite(stored.allowance))
        malformed(s);
    flow_cap *made =
        has_read(s) ? registry_find(&w->flow_caps, add_flow_cap(w, &stored.def)) : NULL;
    if (made)
        made->allowance = stored.allowance;
}

static void pass_queue(stream *s, world *w, const void *kept)
{
    crowd_queue_def def = kept ? *(const crowd_queue_def *)kept : (crowd_queue_def){sizeof def};
    PASS_RECORD(s, def, saved_queue);
    def.points = pass_points(s, def.points, &def.point_count, sizeof *def.points, 1);
    if (has_read(s))
        add_queue(w, &def);
}

static void pass_sign(stream *s, world *w, const void *kept)
{
    crowd_sign_def def = kept ? *(const crowd_sign_def *)kept : (crowd_sign_def){0};
    PASS_RECORD(s, def,
                SAVED_WHOLE(crowd_sign_def, 1, POINTS_MATTER | POINT_AT(crowd_sign_def, position)));
    if (has_read(s))
        add_sign(w, &def);
}

static void pass_counter(stream *s, world *w, const void *kept)
{
    counter stored = kept ? *(const counter *)kept : (counter){0};
    PASS_RECORD(s, stored, saved_counter);
    crowd_counter_def def = {sizeof def, stored.area, .name = pass_text(s, stored.name)};
    if (!stored.area) {
        def.from = stored.from;
        def.to = stored.to;
    }
    counter *made = has_read(s) ? registry_find(&w->counters, list_counter(w, &def)) : NULL;
    if (made) {
        stored.name = made->name;
        *made = stored;
    }
}

static void pass_zone(stream *s, world *w, const void *kept)
{
    zone stored = kept ? *(const zone *)kept : (zone){zone_default_def()};
    PASS_RECORD(s, stored, saved_zone);
    zone *made = has_read(s) ? registry_find(&w->zones, list_zone(w, stored.def)) : NULL;
    if (made) {
        made->first_tick = stored.first_tick;
        made->end_tick = stored.end_tick;
        made->def.is_active = stored.def.is_active != 0;
    }
}

static void pass_roads(stream *s, world *w)
{
    uint32_t count = w->space->roads ? w->space->roads->given_count : 0;
    crowd_road_def *defs = count ? w->space->roads->given : NULL;
    PASS(s, count);
    if (!s->out && has_left(s, count, sizeof(uint32_t)))
        defs = ARENA_NEW(s->memory, crowd_road_def, count);
    if (!failed(s->error))
        pass_rows(s, ROWS(defs, count,
                          SAVED_WHOLE(crowd_road_def, 1,
                                      POINTS_MATTER | POINT_AT(crowd_road_def, from) |
                                          POINT_AT(crowd_road_def, to))));
    if (has_read(s))
        set_roads(w, defs, count);
}

static void pass_viewers(stream *s, viewers *all)
{
    PASS(s, all->count);
    if (all->count > CROWD_MAX_VIEWERS) {
        malformed(s);
        return;
    }
    pass_rows(s, ROWS(all->given, all->count,
                      SAVED_WHOLE(crowd_viewer_def, 1, POINT_AT(crowd_viewer_def, position))));
    for (uint32_t i = 0; has_read(s) && i < all->count; i++)
        check_viewer(s->error, &all->given[i]);
}

static void pass_registry(stream *s, world *w, registry *all, item_fn *pass_item)
{
    uint32_t count = all->count, last_id = all->last_id;
    PASS(s, count);
    PASS(s, last_id);
    for (uint32_t i = 0; i < count && !failed(s->error); i++) {
        uint32_t id = s->out ? all->entries[i].id : 0;
        PASS(s, id);
        if (!s->out && (id <= all->last_id || id > last_id))
            malformed(s);
        all->last_id = id - 1; /* so that adding it gives the same id */
        pass_item(s, w, s->out ? all->entries[i].item : NULL);
    }
    all->last_id = last_id;
}

void pass_flow(stream *s, world *w)
{
    arena *kept = s->memory, scratch = new_arena(w);
    s->memory = &scratch;
    pass_registry(s, w, &w->itineraries, pass_itinerary);
    pass_registry(s, w, &w->sources, pass_source);
    pass_registry(s, w, &w->flow_caps, pass_flow_cap);
    pass_registry(s, w, &w->zones, pass_zone);
    if (has_read(s))
        zones_settle(w);
    pass_roads(s, w);
    if (s->format >= 2) {
        pass_registry(s, w, &w->queues, pass_queue);
        pass_registry(s, w, &w->signs, pass_sign);
        pass_viewers(s, &w->viewers);
        pass_registry(s, w, &w->counters, pass_counter);
    }
    arena_release(&scratch);
    s->memory = kept;
}
