/* Version, status codes and the plain types that every other header uses. */
#ifndef CROWDSIM_BASE_H
#define CROWDSIM_BASE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define CROWD_LINKAGE extern "C"
#else
#define CROWD_LINKAGE extern
#endif

#if defined(_WIN32) && defined(CROWD_BUILDING_DLL)
#define CROWD_API CROWD_LINKAGE __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define CROWD_API CROWD_LINKAGE __attribute__((visibility("default")))
#else
#define CROWD_API CROWD_LINKAGE
#endif

#define CROWD_VERSION_MAJOR 1
#define CROWD_VERSION_MINOR 1
#define CROWD_VERSION_PATCH 0
#define CROWD_VERSION                                                                              \
    (CROWD_VERSION_MAJOR * 10000 + CROWD_VERSION_MINOR * 100 + CROWD_VERSION_PATCH)

/* The library's own CROWD_VERSION, so that a binding can refuse one that is too old. */
CROWD_API uint32_t crowd_version(void);
CROWD_API const char *crowd_version_string(void);

typedef int32_t crowd_status;
enum {
    CROWD_OK = 0,
    CROWD_ERROR_ARGUMENT = 1,   /* a null pointer, a value out of range, an unknown name */
    CROWD_ERROR_STALE_ID = 2,   /* the id names nothing that exists now */
    CROWD_ERROR_FULL = 3,       /* a capacity, or the caller's buffer, is too small */
    CROWD_ERROR_MEMORY = 4,     /* the allocator or the system refused */
    CROWD_ERROR_FORMAT = 5,     /* a malformed scenario, model, map or snapshot */
    CROWD_ERROR_FILE = 6,       /* a file could not be read */
    CROWD_ERROR_BUSY = 7,       /* called from one of the world's own callbacks */
    CROWD_ERROR_UNSUPPORTED = 8 /* this processor, build or world cannot do it */
};

typedef struct crowd_world crowd_world;

/* 0 is nobody. An id is never given out twice, so a stale one is always refused. */
typedef uint64_t crowd_agent_id;
typedef uint64_t crowd_nlw_id;
typedef uint32_t crowd_area_id;
typedef uint32_t crowd_obstacle_id;
typedef uint32_t crowd_itinerary_id;
typedef uint32_t crowd_source_id;
typedef uint32_t crowd_flow_cap_id;
typedef uint32_t crowd_queue_id;
typedef uint32_t crowd_sign_id;
typedef uint32_t crowd_counter_id;
typedef uint32_t crowd_zone_id;
typedef uint32_t crowd_squad_id;
typedef uint32_t crowd_compound_id;

typedef struct crowd_vec2 {
    float x, y;
} crowd_vec2;

typedef struct crowd_vec3 {
    float x, y, z;
} crowd_vec3;

typedef struct crowd_segment {
    crowd_vec2 from, to; /* m */
} crowd_segment;

#define CROWD_TICKS_PER_SECOND 20

/* Positions are offsets from the world's origin, at most this many metres along each axis. */
#define CROWD_WORLD_EXTENT 8000.0F

/* As the x of an optional point: there is none. */
#define CROWD_NOWHERE 1e30F

/* As the z of a goal, a waypoint or a command's point: the height of the ground there. That is the
 * walker's own for where it goes, and otherwise that of most who stand near. */
#define CROWD_ON_GROUND (-1e30F)

/* As a value in a def, where its comment allows: let the model choose. */
#define CROWD_AUTO (-1.0F)

/* As the duration of a weapon or a zone: until it is stopped or removed. */
#define CROWD_CONTINUOUS 0.0F

#endif
