/* A scenario's viewers. */
#include "io/scenario.h"

static crowd_viewer_def read_viewer(loader *l, const json *given)
{
    crowd_viewer_def def = viewer_default_def();
    if (given->type == JSON_OBJECT && !json_get(given, "lonlat")) {
        json_has_only(l->error, given, NAMES("with"));
        def.crowd = scenario_read_crowd(l, json_need(l->error, given, "with"));
    } else {
        def.position = scenario_read_point(l, given);
        def.position = failed(l->error) ? def.position : on_ground(l->world, def.position);
    }
    return def;
}

bool scenario_read_viewers(loader *l, const json *root)
{
    const json *list = json_get(root, "viewers");
    viewers *all = &l->world->viewers;
    if (json_is(l->error, list, JSON_ARRAY) && list->count > CROWD_MAX_VIEWERS)
        return json_fail(l->error, list, "a world has at most %d viewers", CROWD_MAX_VIEWERS);
    JSON_EACH (item, failed(l->error) ? NULL : list)
        all->given[all->count++] = read_viewer(l, item);
    JSON_EACH (crowd, all->count ? NULL : json_get(root, "crowds"))
        if (json_get(crowd, "around"))
            scenario_warn(l, json_get(crowd, "around"),
                          "this brings nobody until there are \"viewers\"");
    return !failed(l->error);
}
