"""The C API as ctypes sees it, under C's own names.

Generated from include/crowdsim by `make bindings`. Do not edit.
"""

# fmt: off
# ruff: noqa: E501
import ctypes as ct
from typing import Any

CROWD_VERSION_MAJOR = 1
CROWD_VERSION_MINOR = 1
CROWD_VERSION_PATCH = 0
CROWD_VERSION = 10100
CROWD_TICKS_PER_SECOND = 20
CROWD_WORLD_EXTENT = 8000.0  # Positions are offsets from the world's origin, at most this many metres along each axis.
CROWD_NOWHERE = 1e+30  # As the x of an optional point: there is none.
CROWD_ON_GROUND = -1e+30  # As the z of a goal, a waypoint or a command's point: the height of the ground there. That is the walker's own for where it goes, and otherwise that of most who stand near.
CROWD_AUTO = -1.0  # As a value in a def, where its comment allows: let the model choose.
CROWD_CONTINUOUS = 0.0  # As the duration of a weapon or a zone: until it is stopped or removed.
CROWD_BUILTIN_ACTS = 34  # The built-in acts are numbered from 0, the same in every release.
CROWD_OWN_ACT = 4294967295  # In place of such a number: the act is the user's own.
CROWD_MAX_RATED_ACTS = 10000
CROWD_MAX_CAST = 10000
CROWD_NEVER = -1.0  # in place of a time
CROWD_EVENTS_ALL = 18446744073709551615
CROWD_PATH_POINTS = 8
CROWD_WALL_SEGMENTS = 8
CROWD_MAX_RULES = 128
CROWD_NO_RULE = 4294967295
CROWD_MAX_VIEWERS = 64


class crowd_vec2(ct.Structure):
    _fields_ = [
        ("x", ct.c_float),
        ("y", ct.c_float),
    ]


class crowd_vec3(ct.Structure):
    _fields_ = [
        ("x", ct.c_float),
        ("y", ct.c_float),
        ("z", ct.c_float),
    ]


class crowd_segment(ct.Structure):
    _fields_ = [
        ("from", crowd_vec2),  # m
        ("to", crowd_vec2),  # m
    ]


# Each member sets the field of the same name; fields.h says more.
class crowd_agent_def(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),  # set by crowd_agent_def_default
        ("role", ct.c_uint32),  # CROWD_ROLE_*; default walker
        ("user_data", ct.c_uint64),  # the host's own
        ("position", crowd_vec3),  # m
        ("heading", ct.c_float),  # rad from +x; default CROWD_NOWHERE: face the goal, if any
        ("goal", crowd_vec3),  # m; a point to go to and stay at; default x = CROWD_NOWHERE
        ("exit", ct.c_uint32),  # the agent walks here and leaves the world; default 0, none
        ("roam", ct.c_uint32),  # the agent walks to one random point of it after another
        ("speed", ct.c_float),  # m/s, walking; 0 pins the agent; default CROWD_AUTO
        ("radius", ct.c_float),  # m; default CROWD_AUTO
        ("view_range", ct.c_float),  # m; default CROWD_AUTO
        ("moved_by", ct.c_uint32),  # CROWD_MOVED_BY_*
        ("crowd", ct.c_uint32),  # a label for selecting and reporting, and for rivals and squads
        ("group", ct.c_uint32),  # those with the same number belong together; 0 is no group
        ("emotion", ct.c_uint32),  # CROWD_EMOTION_*
        ("risk", ct.c_float),  # 0 to 100; default CROWD_AUTO
        ("resolve", ct.c_float),  # 0 to 100; default CROWD_AUTO
        ("arousal", ct.c_float),  # 0 to 100; default CROWD_AUTO
        ("pain", ct.c_float),  # 0 to 100; default CROWD_AUTO
        ("temperament", crowd_vec2),  # lowest and highest threshold multiplier; default CROWD_AUTO
        ("age", ct.c_float),  # years; default 0, unstated
        ("sex", ct.c_uint32),  # CROWD_SEX_*
        ("armed", ct.c_uint32),  # 1: throws petrol bombs rather than stones
        ("leadership", ct.c_float),  # a leader's: -1 inciting to +1 calming
        ("stance", ct.c_uint32),  # an officer's: CROWD_STANCE_*
        ("effectiveness", ct.c_float),  # an officer's: 0 to 1; default 1
        ("itinerary", ct.c_uint32),  # waypoints and exits to choose from; default 0, none
        ("delay", ct.c_float),  # s to stand before setting off
        ("personal_distance", ct.c_float),  # m kept from other bodies, room allowing; default 0
        ("unit", ct.c_uint32),  # CROWD_UNIT_*
        ("hostile", ct.c_uint32),  # 1: civilians take this unit for an enemy
        ("weapon_drawn", ct.c_uint32),  # 1: civilians near it raise their hands or back away
        ("run_speed", ct.c_float),  # m/s, a civilian's or an animal's; default CROWD_AUTO
        ("stay", ct.c_float),  # s that a civilian wanders before making for its exit
        ("pause", crowd_vec2),  # s, least and most between strolls; default CROWD_AUTO
        ("keep_from_friendly_soldiers", ct.c_float),  # m; this and the next three default to CROWD_AUTO
        ("keep_from_hostile_soldiers", ct.c_float),
        ("keep_from_friendly_vehicles", ct.c_float),
        ("keep_from_hostile_vehicles", ct.c_float),
        ("guardian", ct.c_uint64),
        ("hostility", ct.c_float),  # 0 to 1; default CROWD_AUTO. Giving one makes "protester" the default tree
        ("identity", ct.c_uint32),
        ("squad", ct.c_uint32),
        ("injury", ct.c_float),  # 0 to 1
        ("sight_signal", ct.c_float),  # a target's; this and the next two are from 0 to 1, and by default 1
        ("sound_signal", ct.c_float),
        ("scent_signal", ct.c_float),
        ("sight_skill", ct.c_float),  # a seeker's; these three default to CROWD_AUTO, by the model's "team"
        ("sound_skill", ct.c_float),
        ("scent_skill", ct.c_float),
        ("faulty", ct.c_uint32),  # 1: a seeker who posts false tasks
        ("gesture", ct.c_uint32),  # an actor's: CROWD_GESTURE_*
        ("looks", ct.c_uint32),  # 1: the actor looks at the player meanwhile
        ("proximity", ct.c_uint32),  # CROWD_PROXIMITY_*: the zone that sets the actor off
        ("player", ct.c_uint32),  # 1: actors perform for this agent
        ("detail", ct.c_uint32),  # CROWD_DETAIL_*
        ("tree", ct.c_char_p),  # a behaviour tree of the model; default NULL, the role's own
        ("reserved_pointer", ct.c_void_p),
        ("mobility", ct.c_uint32),  # CROWD_MOBILITY_*
        ("persona", ct.c_uint32),  # gives the tree and the values that are left at their defaults
        ("force", ct.c_uint32),  # that answers for what this agent does
        ("reserved", ct.c_uint32),
    ]


class crowd_column(ct.Structure):
    _fields_ = [
        ("field", ct.c_uint32),  # CROWD_FIELD_*
        ("type", ct.c_uint32),  # CROWD_TYPE_*; must be the field's own
        ("data", ct.c_void_p),  # the first agent's value
        ("stride", ct.c_size_t),  # bytes from one agent's value to the next; 0 if they are packed
    ]


# Selects the agents that pass every test set here.
class crowd_filter(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),  # set by crowd_filter_default
        ("id_count", ct.c_uint32),  # entries at `ids`
        ("roles", ct.c_uint32),  # 1 << role for each role wanted; 0 is any
        ("emotions", ct.c_uint32),  # 1 << emotion for each emotion wanted; 0 is any
        ("crowd", ct.c_uint32),  # 0 is any
        ("group", ct.c_uint32),  # 0 is any
        ("area", ct.c_uint32),  # 0 is anywhere
        ("centre", crowd_vec2),  # m
        ("radius", ct.c_float),  # m round `centre`; 0 is anywhere
        ("ids", ct.POINTER(ct.c_uint64)),  # NULL is anyone; otherwise these, in this order
        ("reserved_pointer", ct.c_void_p),
    ]


class crowd_field_info(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),  # set to sizeof(crowd_field_info) before the call
        ("field", ct.c_uint32),
        ("type", ct.c_uint32),
        ("writable", ct.c_uint32),
        ("names", ct.c_uint32),  # the CROWD_NAMES_* that spell its values, or 0
        ("reserved", ct.c_uint32),
        ("name", ct.c_char_p),  # valid as long as the world, or until crowd_restore
        ("unit", ct.c_char_p),
    ]


class crowd_sound(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),  # set to sizeof(crowd_sound) before the call
        ("people", ct.c_uint32),  # who make this sound now
        ("centre", crowd_vec3),  # m; their middle, at which to play it
        ("spread", ct.c_float),  # m; their root mean square distance from that
    ]


# Returns memory aligned as malloc's is, or NULL.
crowd_allocate_fn = ct.CFUNCTYPE(ct.c_void_p, ct.c_void_p, ct.c_size_t)


crowd_release_fn = ct.CFUNCTYPE(None, ct.c_void_p, ct.c_void_p, ct.c_size_t)


# Hears of trouble that fails no call, such as dropped events or a host that stopped answering.
crowd_log_fn = ct.CFUNCTYPE(None, ct.c_void_p, ct.c_char_p)


# Calls task(context, i) once for each i below count, in any order and on any threads, and returns
# when all have finished.
crowd_task_fn = ct.CFUNCTYPE(None, ct.c_void_p, ct.c_uint32)


crowd_parallel_for_fn = ct.CFUNCTYPE(None, ct.c_void_p, crowd_task_fn, ct.c_void_p, ct.c_uint32)


class crowd_world_def(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),  # set by crowd_world_def_default
        ("max_agents", ct.c_uint32),  # default 1,000, at most 2^24; see crowd_world_reserve
        ("max_nlws", ct.c_uint32),  # weapons at once; default 16, at most 4,096
        ("max_events", ct.c_uint32),  # kept between polls; default 4,096, at most 2^26
        ("max_ticks_per_step", ct.c_uint32),  # time beyond this is dropped; default 0, no cap
        ("threads", ct.c_uint32),  # in the built-in pool, the caller's included; default 1
        ("simd", ct.c_uint32),  # CROWD_SIMD_*
        ("error_capacity", ct.c_uint32),  # bytes at `error`
        ("max_incidents", ct.c_uint32),  # in half a second; 0 stands for 256; at most 65,536
        ("max_squads", ct.c_uint32),  # 0 stands for 16; at most 4,096
        ("max_signals", ct.c_uint32),  # at once; 0 stands for 1,024; at most 2^20
        ("has_actors", ct.c_uint32),  # not read: a cast can perform in any world
        ("seed", ct.c_uint64),  # default 1
        ("event_mask", ct.c_uint64),  # CROWD_EVENT_BIT of each kind wanted; default 0, none
        ("origin_x", ct.c_double),  # m; where position (0, 0) lies on the map
        ("origin_y", ct.c_double),  # m; where position (0, 0) lies on the map
        ("model", ct.c_char_p),  # "default" (or NULL), "boon2012", or JSON text of overrides
        ("error", ct.POINTER(ct.c_char)),  # optional; receives the reason if creation fails
        ("allocate", crowd_allocate_fn),  # optional, together with release
        ("release", crowd_release_fn),
        ("log", crowd_log_fn),  # optional
        ("parallel_for", crowd_parallel_for_fn),  # optional; takes the place of the built-in pool
        ("user", ct.c_void_p),  # passed to the four hooks above
        ("reserved_pointer", ct.c_void_p),
        ("makes_room", ct.c_uint32),  # 1: the host calls crowd_world_make_room; default 0
        ("even_frames", ct.c_uint32),  # 1: spread the work of each tick over its frames; default 0
        ("max_by_role", ct.c_uint32 * 16),  # of max_agents, by CROWD_ROLE_*; the rest have room to be anyone
        ("max_places", ct.c_uint32),  # with 16 slots or queuers each; 0 stands for 64; at most 65,536
        ("reserved", ct.c_uint32),
    ]


class crowd_world_info(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),  # set to sizeof(crowd_world_info) before the call
        ("agents", ct.c_uint32),
        ("max_agents", ct.c_uint32),
        ("simd", ct.c_uint32),  # the level in use
        ("ticks", ct.c_uint64),
        ("exited", ct.c_uint64),  # agents who left by their exit
        ("events_dropped", ct.c_uint64),  # because max_events were waiting
        ("memory_bytes", ct.c_uint64),
        ("seed", ct.c_uint64),
        ("time", ct.c_double),  # s, at the latest tick
        ("duration", ct.c_double),  # s, that the scenario asks for; 0 without one
        ("origin_x", ct.c_double),  # m
        ("origin_y", ct.c_double),  # m
        ("waiting", ct.c_uint64),  # people who are due, but whom their source has no room for yet
        ("longitude", ct.c_double),  # degrees, of the map's (0, 0); CROWD_NOWHERE if it has none
        ("latitude", ct.c_double),  # degrees, of the map's (0, 0); CROWD_NOWHERE if it has none
        ("planned", ct.c_uint64),  # people in all the scenario's crowds, over the whole run
    ]


# With neither source nor text, this gives the built-in acts in the order of their numbers. Their
# ratings are model-labelled, not measured on people.
class crowd_ratings_def(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),  # set by crowd_ratings_def_default
        ("with_builtin", ct.c_uint32),  # 1: start from the built-in table, and lay the CSV over it
        ("error_capacity", ct.c_uint32),  # bytes at `error`
        ("reserved", ct.c_uint32),
        ("source", ct.c_char_p),  # the path of a CSV file of ratings or questionnaire answers
        ("text", ct.c_char_p),  # optional: the CSV itself, which `source` then only names
        ("error", ct.POINTER(ct.c_char)),  # optional; receives the reason if loading fails
        ("allocate", crowd_allocate_fn),  # optional, together with release; crowd_cast uses them too
        ("release", crowd_release_fn),
        ("user", ct.c_void_p),  # passed to those two
    ]


class crowd_act(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),  # set to sizeof(crowd_act) before the call
        ("number", ct.c_uint32),  # among the built-in acts, or CROWD_OWN_ACT
        ("gesture", ct.c_uint32),  # CROWD_GESTURE_*
        ("looks", ct.c_uint32),  # 1 if the character looks at the player
        ("proximity", ct.c_uint32),  # CROWD_PROXIMITY_*
        ("is_model_labelled", ct.c_uint32),  # 1 if the rating is our estimate, not measured on people
        ("rating", ct.c_double),  # how unsettling it is, from 0 to 1
        ("name", ct.c_char_p),  # valid as long as the table
        ("reserved_pointer", ct.c_void_p),
    ]


# A designer's own term, added to the cost of the cast in which character i plays rows[i]. The same
# cast must always cost the same. A value that is not finite fails the call.
crowd_cast_cost_fn = ct.CFUNCTYPE(ct.c_double, ct.c_void_p, ct.POINTER(ct.c_uint32), ct.c_uint32)


class crowd_cast_def(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),  # set by crowd_cast_def_default
        ("count", ct.c_uint32),  # characters; default 10
        ("error_capacity", ct.c_uint32),  # bytes at `error`
        ("reserved", ct.c_uint32),
        ("seed", ct.c_uint64),  # default 1
        ("target", ct.c_double),  # for the mean rating, from 0 to 1; default 0.5
        ("target_variance", ct.c_double),  # default 0.5; from 0.25 up it means as varied as possible
        ("affect_weight", ct.c_double),  # of the mean's distance from its target; default 1
        ("variance_weight", ct.c_double),  # of the variance's distance from its target; default 0.1
        ("duplicate_weight", ct.c_double),  # of the share of pairs that have the same act; default 0.1
        ("tolerance", ct.c_double),  # a mean this near the target has met it; default 0.02
        ("cost", crowd_cast_cost_fn),  # optional
        ("user", ct.c_void_p),  # passed to it
        ("error", ct.POINTER(ct.c_char)),  # optional; receives the reason if the call fails
        ("reserved_pointer", ct.c_void_p),
    ]


class crowd_cast_result(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),  # set to sizeof(crowd_cast_result) before the call
        ("reach", ct.c_uint32),  # CROWD_REACH_*
        ("mean", ct.c_double),  # of the cast's ratings
        ("variance", ct.c_double),  # of the cast's ratings
        ("duplicates", ct.c_double),  # the share of pairs that have the same act
        ("cost", ct.c_double),
    ]


class crowd_incident_def(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),  # set by crowd_incident_def_default
        ("kind", ct.c_uint32),  # CROWD_INCIDENT_*
        ("magnitude", ct.c_uint32),  # CROWD_MAGNITUDE_*; default small
        ("lethal_radius", ct.c_float),  # m at which an explosion harms 37%; default 0, harmless
        ("position", crowd_vec3),  # m
        ("shooter", crowd_vec3),  # m; whence an impact came; default x = CROWD_NOWHERE, unknown
    ]


class crowd_order_def(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),  # set by crowd_order_def_default
        ("kind", ct.c_uint32),  # CROWD_ORDER_*; default go to
        ("area", ct.c_uint32),  # becomes the agent's `roam`; default 0, none
        ("itinerary", ct.c_uint32),  # default 0, none
        ("followed", ct.c_uint64),  # for CROWD_ORDER_FOLLOW
        ("pause", crowd_vec2),  # s, least and most between strolls; default CROWD_AUTO, the model's
    ]


# A line, or else an area. It changes nothing that anyone does.
class crowd_counter_def(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),  # set by crowd_counter_def_default
        ("area", ct.c_uint32),  # default 0, for a line
        ("from", crowd_vec3),  # m; to one who looks from `from` to `to`, left to right is forward
        ("to", crowd_vec3),  # m; to one who looks from `from` to `to`, left to right is forward
        ("name", ct.c_char_p),  # of at most 63 bytes, and no other counter's
        ("reserved_pointer", ct.c_void_p),
    ]


class crowd_count(ct.Structure):
    _fields_ = [
        ("id", ct.c_uint32),  # 0 for an exit
        ("area", ct.c_uint32),  # 0 for a line
        ("present", ct.c_uint32),  # in an area now,
        ("most", ct.c_uint32),  # and at the most so far
        ("forward", ct.c_uint64),  # crossings of a line; entries to an area; those who left by an exit
        ("backward", ct.c_uint64),  # crossings the other way; departures from an area
        ("first_time", ct.c_double),  # s at which anyone first and last crossed, was in the area, or left; or CROWD_NEVER.
        ("last_time", ct.c_double),  # s at which anyone first and last crossed, was in the area, or left; or CROWD_NEVER.
        ("from", crowd_vec3),  # m; a line's ends, or two corners of the box round an area or exit
        ("to", crowd_vec3),  # m; a line's ends, or two corners of the box round an area or exit
        ("name", ct.c_char * 64),
    ]


# Of the people who have an exit, or a choice of them.
class crowd_clearance(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),  # set to sizeof(crowd_clearance) before the call
        ("remaining", ct.c_uint32),  # still there, the dead and the immobile included
        ("left", ct.c_uint64),
        ("to_come", ct.c_uint64),  # from sources; one that has no end counts as 1
        ("clear_time", ct.c_double),  # s at which the last left; CROWD_NEVER unless some have, and all have
    ]


class crowd_debug_line(ct.Structure):
    _fields_ = [
        ("from", crowd_vec3),  # m, on the ground
        ("to", crowd_vec3),  # m, on the ground
        ("agent", ct.c_uint64),  # whose it is, or 0
        ("value", ct.c_uint32),
        ("reserved", ct.c_uint32),
    ]


class crowd_event(ct.Structure):
    _fields_ = [
        ("kind", ct.c_uint32),  # CROWD_EVENT_*
        ("value", ct.c_uint32),
        ("time", ct.c_double),  # s
        ("agent", ct.c_uint64),  # to whom it happened, or 0
        ("user_data", ct.c_uint64),  # that agent's
        ("other", ct.c_uint64),
        ("nlw", ct.c_uint64),
        ("position", crowd_vec3),  # m; of the agent, or else where it happened
        ("target", crowd_vec3),  # m
        ("amount", ct.c_float),  # as its kind says; otherwise 0
        ("reserved", ct.c_uint32),
    ]


class crowd_event_info(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),  # set to sizeof(crowd_event_info) before the call
        ("has_value", ct.c_uint32),  # 0 if its `value` means nothing
        ("names", ct.c_uint32),  # the CROWD_NAMES_* that spell that, or 0
        ("reserved", ct.c_uint32),
        ("name", ct.c_char_p),
        ("amount", ct.c_char_p),  # a word for what its `amount` is; empty if it has none
    ]


# Is given `count` events, `stride` bytes apart, which last until it returns. It runs on the thread
# that called the world, and must not call the world itself.
crowd_events_fn = ct.CFUNCTYPE(None, ct.c_void_p, ct.POINTER(crowd_event), ct.c_size_t, ct.c_uint32)


# Any number of agents can share an itinerary, through their `itinerary` field.
class crowd_itinerary_def(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),  # set by crowd_itinerary_def_default
        ("waypoint_count", ct.c_uint32),
        ("exit_count", ct.c_uint32),  # at most 64
        ("is_loop", ct.c_uint32),  # 1: after the last waypoint, start again
        ("reach", ct.c_float),  # m from a waypoint that count as passing it; default 1
        ("reserved", ct.c_uint32),
        ("waypoints", ct.POINTER(crowd_vec3)),  # m; passed in order, before the agent's goal or exit
        ("exits", ct.POINTER(ct.c_uint32)),  # the agent's `exit` is kept at the quickest, queues included
    ]


# Spawns agents during the step, each with a CROWD_EVENT_SPAWNED. While its area or the world is
# full it waits, and later catches up.
class crowd_source_def(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),  # set by crowd_source_def_default
        ("area", ct.c_uint32),  # where they appear
        ("rate", ct.c_float),  # people per second; default 1
        ("delay", ct.c_float),  # s until the first
        ("count", ct.c_uint32),  # in all; default 0, no end
        ("agent_count", ct.c_uint32),  # entries at `agents`; default 1
        ("schedule_count", ct.c_uint32),  # entries at `schedule`, at most 1,440; default 0, a steady rate
        ("period", ct.c_float),  # s after which the schedule starts again; default 86,400, a day
        ("schedule", ct.POINTER(ct.c_float)),  # factors on the rate, for equal parts of the period from time 0
        ("agents", ct.POINTER(crowd_agent_def)),  # Used in turn; of a position only z counts. The stride is agents[0].size.
        ("reserved_pointer", ct.c_void_p),
        ("around", ct.c_float),  # m at which the viewers stop drawing people; default 0. Given one, `count` of the agents' * crowd are kept about so near a viewer: they appear out of sight, and are retired far off.
        ("reserved", ct.c_uint32),
    ]


# A line, drawn from wall to wall across a door, that only so many may cross.
class crowd_flow_cap_def(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),  # set by crowd_flow_cap_def_default
        ("flow", ct.c_float),  # people per second, both ways together; default 1
        ("from", crowd_vec3),  # m
        ("to", crowd_vec3),  # m
    ]


# Where people stand in file and take their turn: those whose next waypoint, exit or link lies
# within `reach` of its head. The hasty and the frightened do not.
class crowd_queue_def(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),  # set by crowd_queue_def_default
        ("point_count", ct.c_uint32),  # from 2 to 256
        ("seconds", crowd_vec2),  # least and most that each spends at the head; default 0
        ("spacing", ct.c_float),  # m between two who wait, from body to body; default 0.3
        ("reach", ct.c_float),  # m; default 1
        ("points", ct.POINTER(crowd_vec3)),  # m; the head first. The file runs on straight past the last
        ("reserved_pointer", ct.c_void_p),
    ]


# Tells a stranger who sees it of an exit of their itinerary.
class crowd_sign_def(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),  # set by crowd_sign_def_default
        ("exit", ct.c_uint32),
        ("position", crowd_vec3),  # m, on the ground below it
        ("range", ct.c_float),  # m from which it can be read; default 15
    ]


class crowd_compound_def(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),  # set by crowd_compound_def_default
        ("area", ct.c_uint32),
        ("wall", ct.c_uint32),  # CROWD_WALL_*; built as an obstacle, with a gap at each gate
        ("gate_count", ct.c_uint32),  # 1 to 32
        ("gates", ct.POINTER(crowd_segment)),  # from post to post, on the area's outline
        ("reserved_pointer", ct.c_void_p),
    ]


# Officers belong to a squad by their `squad` field. One whom the host moves is given a post like
# the others, but keeps their own stance, and neither fires nor arrests.
class crowd_squad_def(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),  # set by crowd_squad_def_default
        ("task", ct.c_uint32),  # CROWD_SQUAD_TASK_*
        ("from", crowd_vec3),  # m; a line to hold. Default x = CROWD_NOWHERE: the one it has, or else where its officers stand
        ("to", crowd_vec3),  # m; a line to hold. Default x = CROWD_NOWHERE: the one it has, or else where its officers stand
        ("facing", crowd_vec3),  # m; any point in front of it. Default x = CROWD_NOWHERE: the side with more people
        ("distance", ct.c_float),  # m to advance, withdraw, charge or disperse by
        ("compound", ct.c_uint32),  # to guard
        ("gate", ct.c_uint32),  # of that compound, from 0
        ("itinerary", ct.c_uint32),  # to patrol
        ("reserved", ct.c_uint32),
        ("suspect", ct.c_uint64),  # to arrest
        ("ladder", ct.c_char_p),  # of the model's, to start afresh, or "none"; default NULL, as it is
        ("reserved_pointer", ct.c_void_p),
        ("force", ct.c_uint32),  # see CROWD_NAMES_FORCE; default 0, as it is
        ("crowd", ct.c_uint32),  # values of CROWD_FIELD_CROWD
        ("other_crowd", ct.c_uint32),  # values of CROWD_FIELD_CROWD
        ("exit", ct.c_uint32),  # for those dispersed or filtered; default 0, their own
        ("rate", ct.c_float),  # people a second through a filter; default 0, the model's
        ("reserved_2", ct.c_uint32),
    ]


class crowd_squad_info(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),  # set to sizeof(crowd_squad_info) before the call
        ("task", ct.c_uint32),  # CROWD_SQUAD_TASK_*; an arrest or a snatch shows in `suspect`
        ("officers", ct.c_uint32),  # fit for duty, at the latest tick
        ("ladder", ct.c_uint32),  # see CROWD_NAMES_LADDER
        ("rung", ct.c_uint32),  # from 1; 0 is below the first
        ("ammunition", ct.c_uint32),  # left for that rung's weapon
        ("rounds_fired", ct.c_uint32),
        ("breaches", ct.c_uint32),  # of its line
        ("suspect", ct.c_uint64),  # being fetched, or 0
        ("from", crowd_vec3),  # m; its line now; x = CROWD_NOWHERE if it has none
        ("to", crowd_vec3),  # m; its line now; x = CROWD_NOWHERE if it has none
        ("front", crowd_vec2),  # the unit vector that the line faces; zero until that is known
        ("rung_name", ct.c_char_p),  # valid as long as the world, or until crowd_restore
        ("reserved_pointer", ct.c_void_p),
        ("load", ct.c_float),  # N/m with which people press on its line, over the last second or so
        ("force", ct.c_uint32),
    ]


class crowd_announcement_def(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),  # set by crowd_announcement_def_default
        ("say", ct.c_uint32),  # CROWD_SAY_*
        ("position", crowd_vec3),  # m; of the speaker
        ("reach", ct.c_float),  # m at which nobody hears it; default CROWD_AUTO
        ("target", crowd_vec3),  # m; default x = CROWD_NOWHERE
        ("exit", ct.c_uint32),
        ("force", ct.c_uint32),  # whose word it is; see CROWD_NAMES_FORCE
        ("reserved", ct.c_uint32),
    ]


# One closed outline; its last point need not repeat the first. A polygon is a ring followed by its
# holes, and an area is any number of polygons, which may overlap.
class crowd_ring(ct.Structure):
    _fields_ = [
        ("point_count", ct.c_uint32),
        ("is_hole", ct.c_uint32),
    ]


# Give exactly one of: points, text, a radius.
class crowd_area_def(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),  # set by crowd_area_def_default
        ("point_count", ct.c_uint32),  # in all rings together
        ("ring_count", ct.c_uint32),  # 0: the points are a single ring
        ("radius", ct.c_float),  # m; a circle round `centre`
        ("centre", crowd_vec2),  # m
        ("longitude", ct.c_double),  # degrees; where the map's (0, 0) lies, for GeoJSON text. By default,
        ("latitude", ct.c_double),  # CROWD_NOWHERE: the middle of the first GeoJSON that the world reads
        ("points", ct.POINTER(crowd_vec2)),  # m from the world's origin
        ("rings", ct.POINTER(crowd_ring)),
        ("text", ct.c_char_p),  # WKT in the map's own metres, or GeoJSON in degrees
        ("reserved_pointer", ct.c_void_p),
        ("z", ct.c_float),  # m; it lies on the surface nearest this height. Default CROWD_ON_GROUND, with which an obstacle stands on every storey, and an exit on the one nearest 0
        ("reserved", ct.c_uint32),
    ]


class crowd_obstacle_def(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),  # set by crowd_obstacle_def_default
        ("area", ct.c_uint32),
        ("is_low", ct.c_uint32),  # 1: stops walking, but neither sight nor weapons
        ("is_door", ct.c_uint32),  # 1: crowd_set_door can open and close it, quickly and without allocating
        ("is_open", ct.c_uint32),  # 1: a door that stops nothing for now
        ("ground", ct.c_uint32),  # if not 0, it is no solid but a patch of this kind; see CROWD_NAMES_GROUND
    ]


# The records of a crowd_ground_def never grow. Set their `reserved` to 0.
class crowd_floor(ct.Structure):
    _fields_ = [
        ("area", ct.c_uint32),  # those at one height are one floor
        ("z", ct.c_float),  # m
        ("is_low", ct.c_uint32),  # 1: its edges are railings, which stop neither sight nor weapons
        ("reserved", ct.c_uint32),
    ]


# It makes its own opening in each floor that it comes within 2 m of.
class crowd_stair(ct.Structure):
    _fields_ = [
        ("from", crowd_vec3),  # m; the middles of its ends, each on a floor's edge or within it
        ("to", crowd_vec3),  # m; the middles of its ends, each on a floor's edge or within it
        ("width", ct.c_float),  # m
        ("kind", ct.c_uint32),  # CROWD_GROUND_*: stair, ramp, or escalator, which runs towards `to`
        ("reserved", ct.c_uint32 * 2),
    ]


# People queue at one end, and are carried straight to the other.
class crowd_ground_link(ct.Structure):
    _fields_ = [
        ("from", crowd_vec3),  # m; each on free ground
        ("to", crowd_vec3),  # m; each on free ground
        ("kind", ct.c_uint32),  # CROWD_GROUND_*, or one of the model's
        ("seconds", ct.c_float),  # that it takes; 0 is the model's for its kind
        ("capacity", ct.c_uint32),  # people on it at once; 0 is the model's for its kind
        ("is_one_way", ct.c_uint32),
        ("reserved", ct.c_uint32 * 2),
    ]


# Give floors, with any stairs, or else triangles. Links go with either, or with flat ground.
class crowd_ground_def(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),  # set by crowd_ground_def_default
        ("floor_count", ct.c_uint32),
        ("stair_count", ct.c_uint32),
        ("link_count", ct.c_uint32),
        ("vertex_count", ct.c_uint32),
        ("triangle_count", ct.c_uint32),
        ("inset", ct.c_float),  # m by which the triangles' outer edges already allow for a body
        ("reserved", ct.c_uint32),
        ("floors", ct.POINTER(crowd_floor)),
        ("stairs", ct.POINTER(crowd_stair)),
        ("links", ct.POINTER(crowd_ground_link)),
        ("vertices", ct.POINTER(crowd_vec3)),  # m
        ("triangles", ct.POINTER(ct.c_uint32)),  # three vertices for each, in either order
        ("reserved_pointer", ct.c_void_p),
    ]


# For tools: reads a Wavefront OBJ file as a scenario's "navmesh" does, and gives each triangle as
# x, y and z three times, with z up. The def has the allocator and the error.
crowd_triangle_fn = ct.CFUNCTYPE(None, ct.c_void_p, ct.POINTER(ct.c_double))


# Is the line clear? A person's end is at their feet, so add eye height as you see fit. A weapon's
# is its own position.
class crowd_line_query(ct.Structure):
    _fields_ = [
        ("ticket", ct.c_uint64),
        ("agent", ct.c_uint64),  # who looks from `from`; in a hit test, who stands at `to`
        ("other", ct.c_uint64),  # who is looked at, or 0
        ("nlw", ct.c_uint64),  # the weapon looked at; in a hit test, the one at `from`; or 0
        ("from", crowd_vec3),  # m
        ("to", crowd_vec3),  # m
        ("answer", ct.c_uint32),
        ("reserved", ct.c_uint32),
    ]


# YES with the corners after `from`, ending with `to`, or NO if there is no way. Of a longer path
# give the first CROWD_PATH_POINTS, and the rest is asked for on the way. A shorter one that ends
# elsewhere than `to` means "this is as near as one can get". A leg that is too steep to walk is
# climbed as a ladder.
class crowd_path_query(ct.Structure):
    _fields_ = [
        ("ticket", ct.c_uint64),
        ("agent", ct.c_uint64),
        ("from", crowd_vec3),  # m
        ("to", crowd_vec3),  # m
        ("radius", ct.c_float),  # m, of the body
        ("answer", ct.c_uint32),
        ("point_count", ct.c_uint32),
        ("reserved", ct.c_uint32),
        ("points", crowd_vec3 * 8),
    ]


# YES with the walls within `range` of `position`, the nearest if there are too many.
class crowd_wall_query(ct.Structure):
    _fields_ = [
        ("ticket", ct.c_uint64),
        ("agent", ct.c_uint64),
        ("position", crowd_vec3),  # m
        ("range", ct.c_float),  # m
        ("answer", ct.c_uint32),
        ("segment_count", ct.c_uint32),
        ("segments", crowd_segment * 8),
    ]


# YES with `position.z` moved to the surface that is nearest to it. This one cannot wait.
class crowd_ground_query(ct.Structure):
    _fields_ = [
        ("agent", ct.c_uint64),
        ("position", crowd_vec3),  # m
        ("answer", ct.c_uint32),
        ("reserved", ct.c_uint32 * 2),
    ]


crowd_line_fn = ct.CFUNCTYPE(None, ct.c_void_p, ct.POINTER(crowd_line_query), ct.c_uint32)


crowd_path_fn = ct.CFUNCTYPE(None, ct.c_void_p, ct.POINTER(crowd_path_query), ct.c_uint32)


crowd_wall_fn = ct.CFUNCTYPE(None, ct.c_void_p, ct.POINTER(crowd_wall_query), ct.c_uint32)


crowd_ground_fn = ct.CFUNCTYPE(None, ct.c_void_p, ct.POINTER(crowd_ground_query), ct.c_uint32)


class crowd_host_def(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),  # set by crowd_host_def_default
        ("visibility_budget", ct.c_uint32),  # most queries in a tick; default 1,024
        ("hit_budget", ct.c_uint32),  # default 256
        ("path_budget", ct.c_uint32),  # default 32
        ("wall_budget", ct.c_uint32),  # default 1,024
        ("line_timeout", ct.c_float),  # s to wait for a sight line or hit test; default 0.2
        ("path_timeout", ct.c_float),  # s to wait for a path or walls; default 2
        ("sight_sharing", ct.c_float),  # m; sight lines whose ends lie in the same squares of this size share one query; default 0.25, which no wall between two bodies can fool; 0 for never
        ("sight_memory", ct.c_float),  # s for which a shared answer is reused; default 0, that tick only
        ("walls_are_inset", ct.c_uint32),  # 1: the walls already allow for the body, as the edges of a navigation mesh do, so they bound the agent's centre
        ("visibility", crowd_line_fn),
        ("hit_test", crowd_line_fn),  # asked about those inside a weapon's shape
        ("find_path", crowd_path_fn),
        ("find_walls", crowd_wall_fn),  # so that avoidance pushes nobody off the host's ground
        ("user", ct.c_void_p),
        ("reserved_pointer", ct.c_void_p),
        ("find_ground", crowd_ground_fn),  # without it, people climb evenly between a path's points
        ("reserved_callback", ct.c_void_p),
        ("ground_budget", ct.c_uint32),  # default 4,096; in a larger crowd people take turns
        ("reserved", ct.c_uint32),
    ]


class crowd_explanation(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),  # set to sizeof(crowd_explanation) before the call
        ("tree", ct.c_uint32),  # see CROWD_NAMES_TREE
        ("thought_time", ct.c_double),  # s; when the agent last thought
        ("focus_agent", ct.c_uint64),  # whom the intent is about, or 0
        ("focus", crowd_vec3),  # m; where
        ("intent", ct.c_uint32),  # CROWD_INTENT_*
        ("distance", ct.c_float),  # m from the focus at which the intent is met
        ("rank", ct.c_uint32),  # of the intent; an urgency must have a lower one to take over
        ("urgency", ct.c_uint32),  # that holds the body now, see CROWD_NAMES_URGENCY; 0 is none
        ("emotion_rule", ct.c_uint32),  # that weighed most at the last change of emotion, or NO_RULE
        ("reserved", ct.c_uint32),
        ("rule_count", ct.c_uint32),
        ("rules", ct.c_uint8 * 128),  # that moved its variables in that thought; CROWD_NAMES_RULE
        ("branch", ct.c_char * 256),  # the named nodes down to the action that ran: "a > b > c"
        ("sentence", ct.c_char * 256),  # what it feels and does, and why, in English
    ]


# Something of the host's own that people can sense, such as a siren. Walls do not stop it.
class crowd_stimulus_def(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),  # set by crowd_stimulus_def_default
        ("stimulus", ct.c_uint32),  # one of the model's "stimuli"; see CROWD_NAMES_STIMULUS
        ("position", crowd_vec3),  # m
        ("reach", ct.c_float),  # m at which it has faded to nothing, or CROWD_AUTO for the model's
        ("duration", ct.c_float),  # s, or CROWD_AUTO for the model's
        ("strength", ct.c_float),  # 0 to 1. Default 1
    ]


class crowd_nlw_def(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),  # set by crowd_nlw_def_default
        ("preset", ct.c_uint32),  # set by crowd_nlw_preset, to name it (CROWD_NAMES_NLW); 0 is none
        ("nlw_class", ct.c_uint32),  # CROWD_NLW_*
        ("shape", ct.c_uint32),  # CROWD_SHAPE_*
        ("position", crowd_vec3),  # m
        ("target", crowd_vec3),  # m; unused by a disc
        ("radius", ct.c_float),  # m
        ("range", ct.c_float),  # m
        ("width", ct.c_float),  # m
        ("angle", ct.c_float),  # rad, from one edge to the other; at most pi
        ("height", ct.c_float),  # m that the effect reaches above and below the weapon
        ("onset", ct.c_float),  # s from deployment until it takes effect
        ("duration", ct.c_float),  # s in effect, or CROWD_CONTINUOUS
        ("compellingness", ct.c_float),  # 0 to 1; with aggressiveness, scales what people feel
        ("aggressiveness", ct.c_float),  # 0 to 1
        ("sweep", ct.c_float),  # rad that a beam or cone swings to each side of its target
        ("sweep_period", ct.c_float),  # s for one swing there and back
        ("stun", ct.c_float),  # s for which a direct hit roots a person to the spot
        ("knockback", ct.c_float),  # s for which it drives them straight back, if it does not stun
        ("injury", ct.c_float),  # 0 to 1; added on average by each hit, or on entering an area
        ("hits_one", ct.c_uint32),  # 1: only the nearest body in its shape is reached, as by a bullet
        ("growth", ct.c_float),  # s that it takes to spread to its radius
        ("drift", ct.c_float),  # 0 to 1; the share of the wind's speed at which it moves
        ("half_life", ct.c_float),  # s in which it thins by half; it ends at a tenth. 0: it never thins
        ("visibility", ct.c_float),  # m that one can see through it at its thickest; 0 if it is clear
        ("thickness", ct.c_float),  # 0 to 1, at first; scales all that it does. Default 1
        ("toxicity", ct.c_float),  # 0 to 1; the rate at which an area adds to CROWD_FIELD_DOSE
        ("impulse", ct.c_float),  # N s that a direct hit gives, away from the weapon; see crowd_push
        ("strength", ct.c_float),  # N/m at which a solid barrier gives way; 0 is never
        ("load", ct.c_float),  # N/m on its worst stretch now. Only crowd_get_nlw sets it
        ("force", ct.c_uint32),  # that answers for it; see CROWD_NAMES_FORCE
        ("is_hazard", ct.c_uint32),  # 1: no force does, and those whom it reaches do not count as exposed
        ("slip", ct.c_float),  # 0 to 1; the chance of a fall in each metre that is walked in an area
        ("burn", ct.c_float),  # 0 to 1; injury a second in an area, which reaches the protected too
    ]


# A thrown object, between its CROWD_EVENT_THROW and its CROWD_EVENT_LAND.
class crowd_missile(ct.Structure):
    _fields_ = [
        ("thrower", ct.c_uint64),
        ("object", ct.c_uint32),  # CROWD_THROWN_*
        ("time_left", ct.c_float),  # s until it lands
        ("position", crowd_vec3),  # m; on its arc now, between ticks too
        ("landing", crowd_vec3),  # m
    ]


class crowd_place_def(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),  # set by crowd_place_def_default
        ("kind", ct.c_uint32),  # see CROWD_NAMES_PLACE; default 0, a bench
        ("position", crowd_vec3),  # m; the middle of its first row of slots, or one end of a crossing
        ("heading", ct.c_float),  # rad from +x; the way that its users face. Further rows lie behind them
        ("to", crowd_vec3),  # m; a crossing's other end; default x = CROWD_NOWHERE
        ("slots", ct.c_float),  # users at once; this and the next default to CROWD_AUTO, its kind's
        ("queue", ct.c_float),  # people who may wait for one
        ("offset", ct.c_float),  # s by which its timetable or its signal is late
        ("users", ct.c_uint32),  # set by crowd_get_place, as is the next
        ("waiting", ct.c_uint32),  # set by crowd_get_place, as is the next
        ("is_open", ct.c_uint32),  # 1 while its bus is there, or its signal is green for walking
        ("reserved", ct.c_uint32),
    ]


class crowd_provocation_def(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),  # set by crowd_provocation_def_default
        ("kind", ct.c_uint32),  # CROWD_PROVOCATION_*; default shove
        ("agent", ct.c_uint64),  # to whom it is done
        ("by", ct.c_uint64),
        ("impulse", ct.c_float),  # N s of a shove, away from `by`; default CROWD_AUTO
        ("reserved", ct.c_uint32),
    ]


# Called on the thread that called crowd_step: with `has_ended` 0 as a phase begins, and 1 as it
# ends. Phases never nest. It must not call the world.
crowd_mark_fn = ct.CFUNCTYPE(None, ct.c_void_p, ct.c_uint32, ct.c_uint32)


class crowd_profiler_def(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),  # set by crowd_profiler_def_default
        ("reserved", ct.c_uint32),
        ("mark", crowd_mark_fn),  # optional
        ("user", ct.c_void_p),
    ]


class crowd_scenario_def(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),  # set by crowd_scenario_def_default
        ("override_count", ct.c_uint32),  # entries at `overrides`
        ("source", ct.c_char_p),  # a built-in name, or else a path
        ("text", ct.c_char_p),  # optional: the scenario itself. `source` then only names it in messages, and says where the files that it mentions lie
        ("overrides", ct.POINTER(ct.c_char_p)),  # "KEY.PATH=VALUE", such as "seed=3" or "crowds.0.count=500"
        ("reserved_pointer", ct.c_void_p),
    ]


# Bait or noise. Seekers cannot tell it from a target's.
class crowd_signal_def(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),  # set by crowd_signal_def_default
        ("sense", ct.c_uint32),  # CROWD_SENSE_*; default sound. Sight needs a clear line
        ("position", crowd_vec3),  # m
        ("strength", ct.c_float),  # 0 to 1; default 1
        ("range", ct.c_float),  # m; default CROWD_AUTO, the model's for that sense
        ("lifetime", ct.c_float),  # s; likewise
        ("decay", ct.c_uint32),  # CROWD_DECAY_*
    ]


class crowd_signal(ct.Structure):
    _fields_ = [
        ("position", crowd_vec3),  # m
        ("sense", ct.c_uint32),  # CROWD_SENSE_*
        ("strength", ct.c_float),  # by now
        ("range", ct.c_float),  # m
        ("age", ct.c_float),  # s
    ]


# One sender's part in one of a listener's bonds.
class crowd_link(ct.Structure):
    _fields_ = [
        ("listener", ct.c_uint64),
        ("sender", ct.c_uint64),
        ("bond", ct.c_uint32),  # of that listener's, from 0
        ("trust", ct.c_float),  # in that bond
    ]


class crowd_viewer_def(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),  # set by crowd_viewer_def_default
        ("crowd", ct.c_uint32),  # if not 0, each of this crowd is a viewer, who sees all round
        ("agent", ct.c_uint64),  # if not 0, the viewer goes with this agent
        ("position", crowd_vec3),  # m; otherwise
        ("heading", ct.c_float),  # rad from +x
        ("field_of_view", ct.c_float),  # rad from edge to edge; default 2 pi
        ("zoom", ct.c_float),  # times the distances at which detail falls; default 1
    ]


class crowd_zone_def(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),  # set by crowd_zone_def_default
        ("kind", ct.c_uint32),  # CROWD_ZONE_*
        ("agent", ct.c_uint64),  # optional, but not with an area: the zone goes where this agent does
        ("area", ct.c_uint32),  # for the kinds exclusion, untenable and signal
        ("position", crowd_vec3),  # m; for the others
        ("radius", ct.c_float),  # m; default CROWD_AUTO, the model's for the kind
        ("delay", ct.c_float),  # s until it takes effect
        ("duration", ct.c_float),  # s, or CROWD_CONTINUOUS. Default CROWD_AUTO: only repulsion ends
        ("is_active", ct.c_uint32),  # set by crowd_get_zone, which also gives its agent's position
        ("sight", ct.c_float),  # a signal zone's factors, from 0 to 100; default 1
        ("sound", ct.c_float),  # a signal zone's factors, from 0 to 100; default 1
        ("scent", ct.c_float),  # a signal zone's factors, from 0 to 100; default 1
        ("reserved", ct.c_uint32),
        ("damage", ct.c_float),  # 0 to 1, that rioters have done; at 1 the zone has run out
        ("reserved_2", ct.c_uint32),
    ]


# A straight stretch with a lane each way. Stretches join wherever they cross or touch.
class crowd_road_def(ct.Structure):
    _fields_ = [
        ("size", ct.c_uint32),  # set by crowd_road_def_default
        ("width", ct.c_float),  # m from kerb to kerb, 5 to 50; default 7
        ("from", crowd_vec2),  # m; the ends of its centre line
        ("to", crowd_vec2),  # m; the ends of its centre line
    ]


# The type of each function's result, and then those of its parameters.
PROTOTYPES: dict[str, list[Any]] = {
    "crowd_version": [ct.c_uint32],
    "crowd_version_string": [ct.c_char_p],
    "crowd_agent_def_init": [None, ct.POINTER(crowd_agent_def), ct.c_uint32],
    "crowd_spawn_agent": [ct.c_int32, ct.c_void_p, ct.POINTER(crowd_agent_def), ct.POINTER(ct.c_uint64)],
    "crowd_spawn_agents": [ct.c_int32, ct.c_void_p, ct.POINTER(crowd_agent_def), ct.c_uint32, ct.POINTER(ct.c_uint64)],
    "crowd_remove_agent": [ct.c_int32, ct.c_void_p, ct.c_uint64],
    "crowd_remove_agents": [ct.c_int32, ct.c_void_p, ct.POINTER(ct.c_uint64), ct.c_uint32],
    "crowd_filter_init": [None, ct.POINTER(crowd_filter), ct.c_uint32],
    "crowd_query": [ct.c_int32, ct.c_void_p, ct.POINTER(crowd_filter), ct.POINTER(crowd_column), ct.c_uint32, ct.c_uint32, ct.POINTER(ct.c_uint32)],
    "crowd_write": [ct.c_int32, ct.c_void_p, ct.POINTER(crowd_filter), ct.POINTER(crowd_column), ct.c_uint32, ct.c_uint32],
    "crowd_push": [ct.c_int32, ct.c_void_p, ct.POINTER(crowd_filter), ct.POINTER(crowd_vec2)],
    "crowd_field_count": [ct.c_uint32, ct.c_void_p],
    "crowd_get_field": [ct.c_int32, ct.c_void_p, ct.c_uint32, ct.POINTER(crowd_field_info)],
    "crowd_listen": [ct.c_int32, ct.c_void_p, ct.POINTER(crowd_filter), ct.c_uint32, ct.POINTER(crowd_sound)],
    "crowd_world_def_init": [None, ct.POINTER(crowd_world_def), ct.c_uint32],
    "crowd_world_create": [ct.c_int32, ct.POINTER(crowd_world_def), ct.POINTER(ct.c_void_p)],
    "crowd_world_destroy": [ct.c_int32, ct.c_void_p],
    "crowd_world_reserve": [ct.c_int32, ct.c_void_p, ct.c_uint32],
    "crowd_world_make_room": [ct.c_int32, ct.c_void_p, ct.c_double],
    "crowd_step": [ct.c_int32, ct.c_void_p, ct.c_double],
    "crowd_change_model": [ct.c_int32, ct.c_void_p, ct.c_char_p],
    "crowd_shift_origin": [ct.c_int32, ct.c_void_p, ct.POINTER(crowd_vec2)],
    "crowd_branch": [ct.c_int32, ct.c_void_p, ct.c_uint64],
    "crowd_error": [ct.c_char_p, ct.c_void_p],
    "crowd_get_info": [ct.c_int32, ct.c_void_p, ct.POINTER(crowd_world_info)],
    "crowd_state_hash": [ct.c_int32, ct.c_void_p, ct.POINTER(ct.c_uint64)],
    "crowd_get_outcome": [ct.c_int32, ct.c_void_p, ct.c_uint32, ct.POINTER(ct.c_double)],
    "crowd_ratings_def_init": [None, ct.POINTER(crowd_ratings_def), ct.c_uint32],
    "crowd_ratings_load": [ct.c_int32, ct.POINTER(crowd_ratings_def), ct.POINTER(ct.c_void_p)],
    "crowd_ratings_destroy": [None, ct.c_void_p],
    "crowd_ratings_count": [ct.c_uint32, ct.c_void_p],
    "crowd_ratings_get": [ct.c_int32, ct.c_void_p, ct.c_uint32, ct.POINTER(crowd_act)],
    "crowd_cast_def_init": [None, ct.POINTER(crowd_cast_def), ct.c_uint32],
    "crowd_cast": [ct.c_int32, ct.c_void_p, ct.POINTER(crowd_cast_def), ct.POINTER(ct.c_uint32), ct.POINTER(crowd_cast_result)],
    "crowd_spawn_cast": [ct.c_int32, ct.c_void_p, ct.POINTER(crowd_vec3), ct.c_uint32, ct.POINTER(crowd_agent_def), ct.c_uint32, ct.POINTER(ct.c_uint64)],
    "crowd_set_atmosphere": [ct.c_int32, ct.c_void_p, ct.c_uint32],
    "crowd_get_atmosphere": [ct.c_int32, ct.c_void_p, ct.POINTER(ct.c_uint32)],
    "crowd_incident_def_init": [None, ct.POINTER(crowd_incident_def), ct.c_uint32],
    "crowd_report_incident": [ct.c_int32, ct.c_void_p, ct.POINTER(crowd_incident_def)],
    "crowd_report_hit": [ct.c_int32, ct.c_void_p, ct.c_uint64, ct.c_uint32],
    "crowd_report_collision": [ct.c_int32, ct.c_void_p, ct.c_uint64, ct.c_float],
    "crowd_order_def_init": [None, ct.POINTER(crowd_order_def), ct.c_uint32],
    "crowd_give_order": [ct.c_int32, ct.c_void_p, ct.POINTER(crowd_filter), ct.POINTER(crowd_order_def)],
    "crowd_counter_def_init": [None, ct.POINTER(crowd_counter_def), ct.c_uint32],
    "crowd_add_counter": [ct.c_int32, ct.c_void_p, ct.POINTER(crowd_counter_def), ct.POINTER(ct.c_uint32)],
    "crowd_remove_counter": [ct.c_int32, ct.c_void_p, ct.c_uint32],
    "crowd_list_counts": [ct.c_int32, ct.c_void_p, ct.POINTER(crowd_count), ct.c_size_t, ct.c_uint32, ct.POINTER(ct.c_uint32)],
    "crowd_list_exits": [ct.c_int32, ct.c_void_p, ct.POINTER(crowd_count), ct.c_size_t, ct.c_uint32, ct.POINTER(ct.c_uint32)],
    "crowd_name_area": [ct.c_int32, ct.c_void_p, ct.c_uint32, ct.c_char_p],
    "crowd_get_clearance": [ct.c_int32, ct.c_void_p, ct.POINTER(crowd_clearance)],
    "crowd_list_debug_lines": [ct.c_int32, ct.c_void_p, ct.c_uint32, ct.POINTER(crowd_filter), ct.POINTER(crowd_debug_line), ct.c_size_t, ct.c_uint32, ct.POINTER(ct.c_uint32)],
    "crowd_get_event_info": [ct.c_int32, ct.c_void_p, ct.c_uint32, ct.POINTER(crowd_event_info)],
    "crowd_set_event_mask": [ct.c_int32, ct.c_void_p, ct.c_uint64],
    "crowd_poll_events": [ct.c_int32, ct.c_void_p, ct.POINTER(crowd_event), ct.c_size_t, ct.c_uint32, ct.POINTER(ct.c_uint32)],
    "crowd_set_event_overflow": [ct.c_int32, ct.c_void_p, crowd_events_fn, ct.c_void_p],
    "crowd_itinerary_def_init": [None, ct.POINTER(crowd_itinerary_def), ct.c_uint32],
    "crowd_add_itinerary": [ct.c_int32, ct.c_void_p, ct.POINTER(crowd_itinerary_def), ct.POINTER(ct.c_uint32)],
    "crowd_remove_itinerary": [ct.c_int32, ct.c_void_p, ct.c_uint32],
    "crowd_source_def_init": [None, ct.POINTER(crowd_source_def), ct.c_uint32],
    "crowd_add_source": [ct.c_int32, ct.c_void_p, ct.POINTER(crowd_source_def), ct.POINTER(ct.c_uint32)],
    "crowd_remove_source": [ct.c_int32, ct.c_void_p, ct.c_uint32],
    "crowd_flow_cap_def_init": [None, ct.POINTER(crowd_flow_cap_def), ct.c_uint32],
    "crowd_add_flow_cap": [ct.c_int32, ct.c_void_p, ct.POINTER(crowd_flow_cap_def), ct.POINTER(ct.c_uint32)],
    "crowd_remove_flow_cap": [ct.c_int32, ct.c_void_p, ct.c_uint32],
    "crowd_queue_def_init": [None, ct.POINTER(crowd_queue_def), ct.c_uint32],
    "crowd_add_queue": [ct.c_int32, ct.c_void_p, ct.POINTER(crowd_queue_def), ct.POINTER(ct.c_uint32)],
    "crowd_remove_queue": [ct.c_int32, ct.c_void_p, ct.c_uint32],
    "crowd_sign_def_init": [None, ct.POINTER(crowd_sign_def), ct.c_uint32],
    "crowd_add_sign": [ct.c_int32, ct.c_void_p, ct.POINTER(crowd_sign_def), ct.POINTER(ct.c_uint32)],
    "crowd_remove_sign": [ct.c_int32, ct.c_void_p, ct.c_uint32],
    "crowd_compound_def_init": [None, ct.POINTER(crowd_compound_def), ct.c_uint32],
    "crowd_add_compound": [ct.c_int32, ct.c_void_p, ct.POINTER(crowd_compound_def), ct.POINTER(ct.c_uint32)],
    "crowd_remove_compound": [ct.c_int32, ct.c_void_p, ct.c_uint32],
    "crowd_list_compounds": [ct.c_int32, ct.c_void_p, ct.POINTER(ct.c_uint32), ct.c_uint32, ct.POINTER(ct.c_uint32)],
    "crowd_get_compound": [ct.c_int32, ct.c_void_p, ct.c_uint32, ct.POINTER(crowd_compound_def)],
    "crowd_squad_def_init": [None, ct.POINTER(crowd_squad_def), ct.c_uint32],
    "crowd_add_squad": [ct.c_int32, ct.c_void_p, ct.POINTER(crowd_squad_def), ct.POINTER(ct.c_uint32)],
    "crowd_command_squad": [ct.c_int32, ct.c_void_p, ct.c_uint32, ct.POINTER(crowd_squad_def)],
    "crowd_remove_squad": [ct.c_int32, ct.c_void_p, ct.c_uint32],
    "crowd_list_squads": [ct.c_int32, ct.c_void_p, ct.POINTER(ct.c_uint32), ct.c_uint32, ct.POINTER(ct.c_uint32)],
    "crowd_get_squad": [ct.c_int32, ct.c_void_p, ct.c_uint32, ct.POINTER(crowd_squad_info)],
    "crowd_announcement_def_init": [None, ct.POINTER(crowd_announcement_def), ct.c_uint32],
    "crowd_announce": [ct.c_int32, ct.c_void_p, ct.POINTER(crowd_announcement_def)],
    "crowd_area_def_init": [None, ct.POINTER(crowd_area_def), ct.c_uint32],
    "crowd_add_area": [ct.c_int32, ct.c_void_p, ct.POINTER(crowd_area_def), ct.POINTER(ct.c_uint32)],
    "crowd_from_lonlat": [ct.c_int32, ct.c_void_p, ct.c_double, ct.c_double, ct.POINTER(crowd_vec2)],
    "crowd_remove_area": [ct.c_int32, ct.c_void_p, ct.c_uint32],
    "crowd_get_area": [ct.c_int32, ct.c_void_p, ct.c_uint32, ct.POINTER(crowd_area_def)],
    "crowd_scatter": [ct.c_int32, ct.c_void_p, ct.c_uint32, ct.c_float, ct.c_uint32, ct.POINTER(crowd_vec3)],
    "crowd_set_walkable": [ct.c_int32, ct.c_void_p, ct.c_uint32],
    "crowd_get_walkable": [ct.c_int32, ct.c_void_p, ct.POINTER(ct.c_uint32)],
    "crowd_obstacle_def_init": [None, ct.POINTER(crowd_obstacle_def), ct.c_uint32],
    "crowd_add_obstacles": [ct.c_int32, ct.c_void_p, ct.POINTER(crowd_obstacle_def), ct.c_uint32, ct.POINTER(ct.c_uint32)],
    "crowd_remove_obstacle": [ct.c_int32, ct.c_void_p, ct.c_uint32],
    "crowd_set_door": [ct.c_int32, ct.c_void_p, ct.c_uint32, ct.c_uint32],
    "crowd_list_obstacles": [ct.c_int32, ct.c_void_p, ct.POINTER(ct.c_uint32), ct.c_uint32, ct.POINTER(ct.c_uint32)],
    "crowd_get_obstacle": [ct.c_int32, ct.c_void_p, ct.c_uint32, ct.POINTER(crowd_obstacle_def)],
    "crowd_ground_def_init": [None, ct.POINTER(crowd_ground_def), ct.c_uint32],
    "crowd_set_ground": [ct.c_int32, ct.c_void_p, ct.POINTER(crowd_ground_def)],
    "crowd_get_ground": [ct.c_int32, ct.c_void_p, ct.POINTER(crowd_ground_def)],
    "crowd_read_obj": [ct.c_int32, ct.c_char_p, ct.c_uint32, ct.POINTER(crowd_world_def), crowd_triangle_fn, ct.c_void_p],
    "crowd_find_path": [ct.c_int32, ct.c_void_p, ct.POINTER(crowd_vec3), ct.POINTER(crowd_vec3), ct.c_float, ct.POINTER(crowd_vec3), ct.c_uint32, ct.POINTER(ct.c_uint32)],
    "crowd_nearest_ground": [ct.c_int32, ct.c_void_p, ct.POINTER(crowd_vec3), ct.c_float, ct.c_float, ct.POINTER(crowd_vec3)],
    "crowd_random_ground": [ct.c_int32, ct.c_void_p, ct.c_uint32, ct.c_float, ct.c_uint64, ct.POINTER(crowd_vec3)],
    "crowd_cast_ray": [ct.c_int32, ct.c_void_p, ct.POINTER(crowd_vec3), ct.POINTER(crowd_vec3), ct.c_float, ct.POINTER(crowd_vec3), ct.POINTER(ct.c_uint32)],
    "crowd_get_route": [ct.c_int32, ct.c_void_p, ct.c_uint64, ct.POINTER(crowd_vec3), ct.c_uint32, ct.POINTER(ct.c_uint32)],
    "crowd_host_def_init": [None, ct.POINTER(crowd_host_def), ct.c_uint32],
    "crowd_set_host": [ct.c_int32, ct.c_void_p, ct.POINTER(crowd_host_def)],
    "crowd_answer_lines": [ct.c_int32, ct.c_void_p, ct.POINTER(crowd_line_query), ct.c_uint32],
    "crowd_answer_paths": [ct.c_int32, ct.c_void_p, ct.POINTER(crowd_path_query), ct.c_uint32],
    "crowd_answer_walls": [ct.c_int32, ct.c_void_p, ct.POINTER(crowd_wall_query), ct.c_uint32],
    "crowd_host_geometry_changed": [ct.c_int32, ct.c_void_p],
    "crowd_explain": [ct.c_int32, ct.c_void_p, ct.c_uint64, ct.POINTER(crowd_explanation)],
    "crowd_finish_action": [ct.c_int32, ct.c_void_p, ct.c_uint64, ct.c_uint32, ct.c_uint32],
    "crowd_stimulus_def_init": [None, ct.POINTER(crowd_stimulus_def), ct.c_uint32],
    "crowd_raise_stimulus": [ct.c_int32, ct.c_void_p, ct.POINTER(crowd_stimulus_def)],
    "crowd_get_model": [ct.c_int32, ct.c_void_p, ct.POINTER(ct.c_char), ct.c_size_t, ct.POINTER(ct.c_size_t)],
    "crowd_name": [ct.c_char_p, ct.c_void_p, ct.c_uint32, ct.c_uint32],
    "crowd_lookup": [ct.c_int32, ct.c_void_p, ct.c_uint32, ct.c_char_p, ct.POINTER(ct.c_uint32)],
    "crowd_nlw_def_init": [None, ct.POINTER(crowd_nlw_def), ct.c_uint32],
    "crowd_nlw_preset": [ct.c_int32, ct.c_void_p, ct.c_char_p, ct.POINTER(crowd_nlw_def)],
    "crowd_deploy_nlw": [ct.c_int32, ct.c_void_p, ct.POINTER(crowd_nlw_def), ct.POINTER(ct.c_uint64)],
    "crowd_aim_nlw": [ct.c_int32, ct.c_void_p, ct.c_uint64, ct.POINTER(crowd_vec3), ct.POINTER(crowd_vec3)],
    "crowd_stop_nlw": [ct.c_int32, ct.c_void_p, ct.c_uint64],
    "crowd_list_nlws": [ct.c_int32, ct.c_void_p, ct.POINTER(ct.c_uint64), ct.c_uint32, ct.POINTER(ct.c_uint32)],
    "crowd_get_nlw": [ct.c_int32, ct.c_void_p, ct.c_uint64, ct.POINTER(crowd_nlw_def)],
    "crowd_set_wind": [ct.c_int32, ct.c_void_p, ct.POINTER(crowd_vec2)],
    "crowd_get_wind": [ct.c_int32, ct.c_void_p, ct.POINTER(crowd_vec2)],
    "crowd_list_missiles": [ct.c_int32, ct.c_void_p, ct.POINTER(crowd_missile), ct.c_size_t, ct.c_uint32, ct.POINTER(ct.c_uint32)],
    "crowd_place_def_init": [None, ct.POINTER(crowd_place_def), ct.c_uint32],
    "crowd_add_place": [ct.c_int32, ct.c_void_p, ct.POINTER(crowd_place_def), ct.POINTER(ct.c_uint32)],
    "crowd_remove_place": [ct.c_int32, ct.c_void_p, ct.c_uint32],
    "crowd_list_places": [ct.c_int32, ct.c_void_p, ct.POINTER(ct.c_uint32), ct.c_uint32, ct.POINTER(ct.c_uint32)],
    "crowd_get_place": [ct.c_int32, ct.c_void_p, ct.c_uint32, ct.POINTER(crowd_place_def)],
    "crowd_provocation_def_init": [None, ct.POINTER(crowd_provocation_def), ct.c_uint32],
    "crowd_provoke": [ct.c_int32, ct.c_void_p, ct.POINTER(crowd_provocation_def)],
    "crowd_profiler_def_init": [None, ct.POINTER(crowd_profiler_def), ct.c_uint32],
    "crowd_set_profiler": [ct.c_int32, ct.c_void_p, ct.POINTER(crowd_profiler_def)],
    "crowd_get_phase_time": [ct.c_int32, ct.c_void_p, ct.c_uint32, ct.POINTER(ct.c_double)],
    "crowd_scenario_def_init": [None, ct.POINTER(crowd_scenario_def), ct.c_uint32],
    "crowd_world_load": [ct.c_int32, ct.POINTER(crowd_scenario_def), ct.POINTER(crowd_world_def), ct.POINTER(ct.c_void_p)],
    "crowd_scenario_json": [ct.c_int32, ct.POINTER(crowd_scenario_def), ct.POINTER(crowd_world_def), ct.POINTER(ct.c_char), ct.c_size_t, ct.POINTER(ct.c_size_t)],
    "crowd_copy_timeline": [ct.c_int32, ct.c_void_p, ct.c_void_p],
    "crowd_scenario_title": [ct.c_char_p, ct.c_void_p],
    "crowd_builtin_scenario_name": [ct.c_char_p, ct.c_uint32],
    "crowd_builtin_scenario_text": [ct.c_char_p, ct.c_uint32],
    "crowd_signal_def_init": [None, ct.POINTER(crowd_signal_def), ct.c_uint32],
    "crowd_emit_signal": [ct.c_int32, ct.c_void_p, ct.POINTER(crowd_signal_def)],
    "crowd_list_signals": [ct.c_int32, ct.c_void_p, ct.POINTER(crowd_signal), ct.c_size_t, ct.c_uint32, ct.POINTER(ct.c_uint32)],
    "crowd_list_links": [ct.c_int32, ct.c_void_p, ct.POINTER(crowd_link), ct.c_size_t, ct.c_uint32, ct.POINTER(ct.c_uint32)],
    "crowd_form_bonds": [ct.c_int32, ct.c_void_p],
    "crowd_set_bond": [ct.c_int32, ct.c_void_p, ct.c_uint64, ct.c_uint32, ct.POINTER(ct.c_uint64), ct.c_uint32],
    "crowd_save": [ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_size_t, ct.POINTER(ct.c_size_t)],
    "crowd_restore": [ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_size_t],
    "crowd_set_rivals": [ct.c_int32, ct.c_void_p, ct.c_uint32, ct.POINTER(ct.c_uint32), ct.c_uint32],
    "crowd_list_rivals": [ct.c_int32, ct.c_void_p, ct.c_uint32, ct.POINTER(ct.c_uint32), ct.c_uint32, ct.POINTER(ct.c_uint32)],
    "crowd_viewer_def_init": [None, ct.POINTER(crowd_viewer_def), ct.c_uint32],
    "crowd_set_viewers": [ct.c_int32, ct.c_void_p, ct.POINTER(crowd_viewer_def), ct.c_uint32],
    "crowd_list_viewers": [ct.c_int32, ct.c_void_p, ct.POINTER(crowd_viewer_def), ct.c_size_t, ct.c_uint32, ct.POINTER(ct.c_uint32)],
    "crowd_zone_def_init": [None, ct.POINTER(crowd_zone_def), ct.c_uint32],
    "crowd_add_zone": [ct.c_int32, ct.c_void_p, ct.POINTER(crowd_zone_def), ct.POINTER(ct.c_uint32)],
    "crowd_remove_zone": [ct.c_int32, ct.c_void_p, ct.c_uint32],
    "crowd_list_zones": [ct.c_int32, ct.c_void_p, ct.POINTER(ct.c_uint32), ct.c_uint32, ct.POINTER(ct.c_uint32)],
    "crowd_get_zone": [ct.c_int32, ct.c_void_p, ct.c_uint32, ct.POINTER(crowd_zone_def)],
    "crowd_road_def_init": [None, ct.POINTER(crowd_road_def), ct.c_uint32],
    "crowd_set_roads": [ct.c_int32, ct.c_void_p, ct.POINTER(crowd_road_def), ct.c_uint32],
    "crowd_road_count": [ct.c_uint32, ct.c_void_p],
    "crowd_get_road": [ct.c_int32, ct.c_void_p, ct.c_uint32, ct.POINTER(crowd_road_def)],
}
