/* The ABI, but for the packs' own structs. Each size is the sum of the struct's members, so none
 * has hidden padding, for 32-bit pointers or for 64. A def may only grow; the rest may not change
 * at all. */
#include "api/call.h"

LAYOUT(crowd_world_def, 160, 8);
LAYOUT(crowd_world_info, 120, 0);
LAYOUT(crowd_agent_def, 272, 2);
LAYOUT(crowd_itinerary_def, 24, 2);
LAYOUT(crowd_source_def, 40, 3);
LAYOUT(crowd_flow_cap_def, 32, 0);
LAYOUT(crowd_queue_def, 24, 2);
LAYOUT(crowd_sign_def, 24, 0);
LAYOUT(crowd_counter_def, 32, 2);
LAYOUT(crowd_count, 136, 0);
LAYOUT(crowd_clearance, 32, 0);
LAYOUT(crowd_column, 8, 2);
LAYOUT(crowd_filter, 40, 2);
LAYOUT(crowd_event_info, 16, 2);
LAYOUT(crowd_field_info, 24, 2);
LAYOUT(crowd_nlw_def, 152, 0);
LAYOUT(crowd_event, 80, 0);
LAYOUT(crowd_explanation, 704, 0);
LAYOUT(crowd_stimulus_def, 32, 0);
LAYOUT(crowd_ring, 8, 0);
LAYOUT(crowd_area_def, 48, 4);
LAYOUT(crowd_obstacle_def, 24, 0);
LAYOUT(crowd_floor, 16, 0);
LAYOUT(crowd_stair, 40, 0);
LAYOUT(crowd_ground_link, 48, 0);
LAYOUT(crowd_ground_def, 32, 6);
LAYOUT(crowd_ground_query, 32, 0);
LAYOUT(crowd_line_query, 64, 0);
LAYOUT(crowd_path_query, 152, 0);
LAYOUT(crowd_wall_query, 168, 0);
LAYOUT(crowd_host_def, 48, 8);
LAYOUT(crowd_profiler_def, 8, 2);
LAYOUT(crowd_scenario_def, 8, 4);
LAYOUT(crowd_zone_def, 72, 0);
LAYOUT(crowd_road_def, 24, 0);
LAYOUT(crowd_viewer_def, 40, 0);
LAYOUT(crowd_sound, 24, 0);
LAYOUT(crowd_debug_line, 40, 0);
