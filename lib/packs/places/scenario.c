/* A scenario's "places". */
#include "io/scenario.h"
#include "packs/places/places.h"

/* What each kind takes is not yet known, so any place may be as large as a stage. */
static uint32_t plan(loader *l, const json *root, world_recipe *recipe)
{
    enum { USUAL_MOST = 128 };
    (void)recipe;
    const json *list = json_get(root, "places");
    double room = 0;
    list = json_is(l->error, list, JSON_ARRAY) ? list : NULL;
    JSON_EACH (item, list)
        room += 1 + (json_number(l->error, json_get(item, "slots"), 1, MOST_SEATS, USUAL_MOST) +
                     json_number(l->error, json_get(item, "queue"), 0, MOST_SEATS, 0)) /
                        SEATS_PER_PLACE;
    return (uint32_t)fmin(ceil(room), MOST_PLACES);
}

static void read_place(loader *l, const json *item)
{
    error *e = l->error;
    crowd_place_def def = place_default_def();
    if (!json_has_only(e, item,
                       NAMES("kind", "position", "facing", "to", "slots", "queue", "offset")))
        return;
    def.kind = scenario_read_word(l, json_need(e, item, "kind"), CROWD_NAMES_PLACE);
    def.position = scenario_read_point(l, json_need(e, item, "position"));
    def.to = scenario_read_point(l, json_get(item, "to"));
    vec3 facing = scenario_read_point(l, json_get(item, "facing"));
    def.heading = is_somewhere(facing) ? angle_of(subtract(flat(facing), flat(def.position))) : 0;
    def.slots = json_float(e, json_get(item, "slots"), 1, MOST_SEATS, CROWD_AUTO);
    def.queue = json_float(e, json_get(item, "queue"), 0, MOST_SEATS, CROWD_AUTO);
    def.offset = json_float(e, json_get(item, "offset"), 0, 1e5F, 0);
    if (!failed(e) && !add_place(l->world, def))
        json_blame(e, item);
}

static void read_places(loader *l, const json *root)
{
    JSON_EACH (item, json_get(root, "places"))
        if (!failed(l->error))
            read_place(l, item);
}

const scenario_part places_scenario = {KEYS("places"), .plan = plan,
                                       .stages[STAGE_SET_SCENE] = read_places};
