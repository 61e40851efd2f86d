#include "world/names.h"

#include "world/events.h"

#define EVENT_NAME(kind, name, ...) [CROWD_EVENT_##kind] = (name),

#define WORDS(list, ...)                                                                           \
    case list: {                                                                                   \
        static const char *const words[] = {__VA_ARGS__};                                          \
        return NAME_LIST(words);                                                                   \
    }

name_list fixed_names(uint32_t names)
{
    switch (names) {
        WORDS(CROWD_NAMES_STATUS, "ok", "argument", "stale_id", "full", "memory", "format", "file",
              "busy", "unsupported")
        WORDS(CROWD_NAMES_SIMD, "best", "scalar", "sse2", "avx2", "neon", "wasm")
        WORDS(CROWD_NAMES_ROLE, "walker", "external", "demonstrator", "leader", "officer",
              "civilian", "animal", "car", "seeker", "target", "actor")
        WORDS(CROWD_NAMES_EMOTION, "calm", "angry", "fear", "panic", "none")
        WORDS(CROWD_NAMES_STANCE, "none", "hailing", "show_of_force", "warning")
        WORDS(CROWD_NAMES_SEX, "unstated", "male", "female")
        WORDS(CROWD_NAMES_HEALTH, "healthy", "immobile", "dead")
        WORDS(CROWD_NAMES_MOVED_BY, "library", "host")
        WORDS(CROWD_NAMES_DETAIL, "full", "reduced", "least", "dormant")
        WORDS(CROWD_NAMES_MOBILITY, "ordinary", "slow", "wheelchair", "pram", "horse")
        WORDS(CROWD_NAMES_POSTURE, "standing", "stumbling", "fallen", "rising")
        WORDS(CROWD_NAMES_HARM, "other", "nlw", "gas", "missile", "gunfire", "blast", "vehicle",
              "fall", "compression", "trampling", "fire", "blow")
        WORDS(CROWD_NAMES_SAY, "nothing", "leave", "gather", "calm", "warn")
        WORDS(CROWD_NAMES_RALLY, "chant", "sit_down", "surge")
        WORDS(CROWD_NAMES_GAIT, "still", "walk", "run", "climb", "descend")
        WORDS(CROWD_NAMES_VOICE, "silent", "murmur", "chant", "shout", "scream")
        WORDS(CROWD_NAMES_DIRECTED, "free", "stand", "mark", "follow", "drive")
        WORDS(CROWD_NAMES_PROVOCATION, "bump", "shove", "obstruct", "aim", "drive_at")
        WORDS(CROWD_NAMES_REPLY, "step_aside", "glare", "protest", "surrender", "flee")
        WORDS(CROWD_NAMES_SKETCH, "route", "sight", "wall", "ground")
        WORDS(CROWD_NAMES_TRAVEL, "idle", "moving", "waiting", "arrived", "blocked", "unreachable")
        WORDS(CROWD_NAMES_EVENT, EVENT_TYPES(EVENT_NAME))
        WORDS(CROWD_NAMES_NLW_CLASS, "direct", "area", "barrier")
        WORDS(CROWD_NAMES_SHAPE, "disc", "cone", "beam", "segment")
        WORDS(CROWD_NAMES_THROWN, "stone", "petrol_bomb")
        WORDS(CROWD_NAMES_ATMOSPHERE, "peacetime", "stability", "tension", "irregular_warfare",
              "wartime")
        WORDS(CROWD_NAMES_INCIDENT, "gunfire", "impact", "explosion", "launch")
        WORDS(CROWD_NAMES_MAGNITUDE, "small", "medium", "large")
        WORDS(CROWD_NAMES_ORDER, "none", "go_to", "forced_walk", "forced_run", "follow")
        WORDS(CROWD_NAMES_UNIT, "none", "vip", "police", "soldier", "vehicle", "convoy")
        WORDS(CROWD_NAMES_CUE, "none", "duck", "hands_up", "hands_to_head", "raised_fist",
              "holding_hands", "hugging_child", "tending", "scream")
        WORDS(CROWD_NAMES_ZONE, "exclusion", "calm_repulsion", "drastic_repulsion",
              "weak_curiosity", "medium_curiosity", "strong_curiosity", "signal", "shop", "fuel",
              "debris", "untenable")
        WORDS(CROWD_NAMES_PURPOSE, PURPOSE_NAMES)
        WORDS(CROWD_NAMES_SQUAD_TASK, "unchanged", "hold", "advance", "withdraw", "patrol", "guard",
              "arrest", "contain", "filter", "escort", "separate", "charge", "snatch", "disperse",
              "talk", "reserve")
        WORDS(CROWD_NAMES_WALL, "fence", "solid", "none")
        WORDS(CROWD_NAMES_GESTURE, "idle", "walk_across", "walk_towards", "point", "yell",
              "sidestep")
        WORDS(CROWD_NAMES_PROXIMITY, "none", "intimate", "personal", "social")
        WORDS(CROWD_NAMES_SENSE, "sight", "sound", "scent")
        WORDS(CROWD_NAMES_DECAY, "linear", "instant")
        WORDS(CROWD_NAMES_PHASE, "neighbours", "weapons", "thinking", "steering", "contacts",
              "routes", "packs", "upkeep")
    default:
        return (name_list){0};
    }
}

bool check_number(error *e, const char *what, float value, float low, float high)
{
    return (value >= low && value <= high) ||
           fail(e, CROWD_ERROR_ARGUMENT, "%s is %.7g, but must be from %.7g to %.7g", what,
                (double)value, (double)low, (double)high);
}

bool check_point(error *e, const char *what, vec3 p)
{
    return is_in_world(p) ||
           fail(e, CROWD_ERROR_ARGUMENT,
                "%s is (%g, %g, %g), but must be finite and within %g m of the world's origin",
                what, (double)p.x, (double)p.y, (double)p.z, (double)CROWD_WORLD_EXTENT);
}

bool check_choice(error *e, const char *what, uint32_t value, name_list choices)
{
    if (value < choices.count)
        return true;
    if (failed(e))
        return false;
    error_set(e, CROWD_ERROR_ARGUMENT, "%s is %u, but must be one of", what, value);
    for (uint32_t i = 0; i < choices.count; i++)
        error_append(e, "%s %u (%s)", i ? "," : "", i, choices.names[i]);
    return false;
}
