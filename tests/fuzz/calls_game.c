/* Calls for viewers, the player and places, and those that build the world again. */
#include "fuzz/draws.h"

static crowd_status set_viewers(caller *c)
{
    crowd_viewer_def defs[BATCH];
    for (crowd_viewer_def *def = defs; def < defs + BATCH; def++) {
        *def = crowd_viewer_def_default();
        def->position = some_point(c);
        def->agent = one_in(c, 4) ? some_agent(c) : 0;
        def->zoom = one_in(c, 2) ? 0.05F : 1;
        VARY(c, *def, crowd, zoom);
    }
    return crowd_set_viewers(c->world, defs, below(c, 3));
}

static crowd_status provoke(caller *c)
{
    crowd_provocation_def def = crowd_provocation_def_default();
    def.kind = some_whole(c, 5);
    def.agent = some_agent(c);
    def.by = some_agent(c);
    VARY(c, def, kind, impulse);
    return crowd_provoke(c->world, &def);
}

static crowd_status add_place(caller *c)
{
    crowd_place_def def = crowd_place_def_default();
    def.kind = some_whole(c, 6);
    def.position = some_point(c);
    def.to = one_in(c, 4) ? some_point(c) : def.to;
    VARY(c, def, kind, is_open);
    return crowd_add_place(c->world, &def, NULL);
}

static crowd_status remove_place(caller *c)
{
    return crowd_remove_place(c->world, some_whole(c, 4));
}

static crowd_status rebuild(caller *c)
{
    static const char *const changes[] = {
        "{\"trees\": {\"vent\": {\"do\": \"stand\"}}}",
        "{\"trees\": {\"pastime\": {\"do\": \"use\", \"within\": 90}}}",
        "{\"places\": {\"bench\": {\"width\": 2}}}",
        "{\"places\": {\"stall\": null}}",
        "{\"variables\": [\"morale\", \"thirst\"]}",
        "{\"base\": \"boon2012\"}",
    };
    crowd_vec2 to = some_spot(c);
    return one_in(c, 2) ? crowd_shift_origin(c->world, &to)
                        : crowd_change_model(c->world, changes[below(c, COUNT_OF(changes))]);
}

static crowd_status look_ahead(caller *c)
{
    return one_in(c, 2) ? crowd_branch(c->world, below(c, 9))
                        : crowd_world_make_room(c->world, (double)some_number(c, 0, 20));
}

static crowd_status ask_of_map(caller *c)
{
    crowd_ground_def ground = crowd_ground_def_default();
    uint32_t rivals[BATCH], count;
    crowd_vec2 place = some_spot(c);
    assert_ok(c->world, crowd_get_ground(c->world, &ground));
    return one_in(c, 2) ? crowd_from_lonlat(c->world, (double)place.x, (double)place.y, &place)
                        : crowd_list_rivals(c->world, some_whole(c, 4), rivals, BATCH, &count);
}

call_fn *const game_calls[] = {set_viewers, provoke,    add_place,  remove_place,
                               rebuild,     look_ahead, ask_of_map, NULL};
