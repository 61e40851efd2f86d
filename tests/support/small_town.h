/* A town of two blocks with a little of all that the civilians pack has. */
#ifndef TESTS_SMALL_TOWN_H
#define TESTS_SMALL_TOWN_H

#include "support/support.h"

/* clang-format off */
static const char small_town[] = JSON({
    "crowdsim": 1, "duration": 20, "atmosphere": "peacetime",
    "walkable": {"box": [-60, -35, 60, 35]},
    "obstacles": [{"box": [-41, -16, -9, 16]}, {"box": [9, 5, 41, 16]},
                  {"area": {"box": [15, -5, 20, -4]}, "low": true}],
    "roads": [{"points": [[-50, -25], [50, -25], [50, 25], [-50, 25], [-50, -25]]},
              {"points": [[0, -25], [0, 25]], "width": 6.5}],
    "zones": [{"kind": "exclusion", "area": {"circle": [36, -12, 2.5]}},
              {"kind": "weak_curiosity", "with": "patrol", "radius": 8}],
    "crowds": [
        {"name": "traffic", "role": "car", "count": 3, "area": {"box": [-60, -35, 60, 35]}},
        {"name": "residents", "role": "civilian", "count": 10, "women": 0.5, "age": [15, 80],
         "area": {"box": [9, -16, 41, 4]}, "roam": {"box": [-60, -35, 60, 35]}},
        {"name": "family", "role": "civilian", "count": 3, "family_size": 3,
         "area": {"box": [9, -16, 30, 4]}},
        {"name": "dog", "role": "animal", "positions": [[12, 0]]},
        {"name": "patrol", "role": "officer", "positions": [[10, -10]],
         "waypoints": [[30, 0], [10, -10]], "loop": true},
        {"name": "shoppers", "role": "civilian", "count": 50, "rate": 0.1, "period": 3600,
         "schedule": [1, 2, 0.5, 0.5], "area": {"box": [20, -35, 40, -31]},
         "roam": {"box": [9, -16, 30, 4]}, "stay": [10, 60], "exit": {"box": [57, -10, 60, 10]}}],
    "timeline": [
        {"at": 2, "do": "incident", "kind": "gunfire", "position": [25, -2.5]},
        {"at": 4, "do": "order", "crowd": "family", "order": "go_to", "waypoints": [[25, -10]],
         "area": {"circle": [12, -12, 2.5]}}]
});
/* clang-format on */

#endif
