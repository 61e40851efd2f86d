/* Reading and checking what describes a weapon. */
#include "world/agents.h"
#include "world/names.h"
#include "world/weapons.h"

#include <string.h>

#define HALF_TURN 3.1416F

typedef struct nlw_number {
    const char *key;
    size_t offset;
    float low, high;
} nlw_number;

#define NUMBER(member, low, high)                                                                  \
    {                                                                                              \
#member, offsetof(crowd_nlw_def, member), low, high                                        \
    }

static const nlw_number numbers[] = {
    NUMBER(radius, 0.01F, 8000),
    NUMBER(range, 0.01F, 16000),
    NUMBER(width, 0.01F, 8000),
    NUMBER(angle, 0.001F, HALF_TURN),
    NUMBER(height, 0, 16000),
    NUMBER(onset, 0, 1e7F),
    NUMBER(duration, 0, 1e7F),
    NUMBER(compellingness, 0, 1),
    NUMBER(aggressiveness, 0, 1),
    NUMBER(sweep, 0, HALF_TURN),
    NUMBER(sweep_period, 0.1F, 1e7F),
    NUMBER(stun, 0, 3600),
    NUMBER(knockback, 0, 3600),
    NUMBER(injury, 0, 1),
    NUMBER(growth, 0, 1e7F),
    NUMBER(drift, 0, 1),
    NUMBER(half_life, 0, 1e6F),
    NUMBER(visibility, 0, 1e4F),
    NUMBER(thickness, 0, 1),
    NUMBER(toxicity, 0, 1),
    NUMBER(impulse, 0, STRONGEST_BLOW),
    NUMBER(strength, 0, 1e7F),
    NUMBER(slip, 0, 1),
    NUMBER(burn, 0, 1),
};

/* A neutral shape to start from; the weapons themselves are presets in the model. */
crowd_nlw_def weapon_default_def(void)
{
    return (crowd_nlw_def){.size = sizeof(crowd_nlw_def),
                           .nlw_class = CROWD_NLW_AREA,
                           .shape = CROWD_SHAPE_DISC,
                           .radius = 10,
                           .range = 50,
                           .width = 1,
                           .angle = 0.5F,
                           .height = STOREY_HEIGHT,
                           .compellingness = 1,
                           .sweep_period = 10,
                           .thickness = 1};
}

static float number_in(const crowd_nlw_def *def, const nlw_number *number)
{
    float value;
    memcpy(&value, (const char *)def + number->offset, sizeof value);
    return value;
}

bool weapon_check_def(const weapons *all, const crowd_nlw_def *def, error *e)
{
    for (const nlw_number *n = numbers; n < numbers + COUNT_OF(numbers); n++)
        if (!check_number(e, n->key, number_in(def, n), n->low, n->high))
            return false;
    if (!check_choice(e, "nlw_class", def->nlw_class, fixed_names(CROWD_NAMES_NLW_CLASS)) ||
        !check_choice(e, "shape", def->shape, fixed_names(CROWD_NAMES_SHAPE)) ||
        !check_choice(e, "preset", def->preset, names_of(&all->preset_names)) ||
        !check_number(e, "hits_one", (float)def->hits_one, 0, 1) ||
        !check_number(e, "is_hazard", (float)def->is_hazard, 0, 1) ||
        !check_number(e, "load", def->load, 0, 1e12F) ||
        !check_point(e, "position", def->position) || !check_point(e, "target", def->target))
        return false;
    if (def->shape != CROWD_SHAPE_DISC && def->growth + def->half_life + def->visibility > 0)
        return fail(e, CROWD_ERROR_ARGUMENT,
                    "only a disc can be a cloud, with growth, a half_life or a visibility");
    if (def->nlw_class != CROWD_NLW_AREA && def->slip + def->burn > 0)
        return fail(e, CROWD_ERROR_ARGUMENT, "only an area can slip or burn");
    if (def->shape != CROWD_SHAPE_DISC &&
        distance_between(flat(def->position), flat(def->target)) < 0.001F)
        return fail(e, CROWD_ERROR_ARGUMENT, "a %s needs a target apart from its position",
                    fixed_names(CROWD_NAMES_SHAPE).names[def->shape]);
    return true;
}

void weapon_read_def(const json *object, crowd_nlw_def *def, error *e)
{
    def->nlw_class = json_choice(e, json_get(object, "class"), "class",
                                 fixed_names(CROWD_NAMES_NLW_CLASS), def->nlw_class);
    def->shape = json_choice(e, json_get(object, "shape"), "shape", fixed_names(CROWD_NAMES_SHAPE),
                             def->shape);
    def->hits_one = json_flag(e, json_get(object, "hits_one"), def->hits_one);
    def->is_hazard = json_flag(e, json_get(object, "hazard"), def->is_hazard);
    for (const nlw_number *n = numbers; n < numbers + COUNT_OF(numbers); n++) {
        bool was_sound = !failed(e);
        float value = json_float(e, json_get(object, n->key), n->low, n->high, number_in(def, n));
        if (was_sound && failed(e) && n->high == HALF_TURN)
            error_append(e, "; it is in radians");
        memcpy((char *)def + n->offset, &value, sizeof value);
    }
}
