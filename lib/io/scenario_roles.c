/* Refusing a key that a crowd's role would ignore, which is more likely a slip than meant. */
#include "io/scenario.h"

#define ROLE(name) (1U << CROWD_ROLE_##name)
#define TOWNSFOLK (ROLE(CIVILIAN) | ROLE(ANIMAL) | ROLE(CAR))
#define ON_FOOT (ROLE(CIVILIAN) | ROLE(ANIMAL) | ROLE(DEMONSTRATOR) | ROLE(LEADER))

static const struct owner {
    const char *key;
    uint32_t roles;
} owners[] = {
    {"leadership", ROLE(LEADER)},
    {"stance", ROLE(OFFICER)},
    {"squad", ROLE(OFFICER)},
    {"children_of", ROLE(DEMONSTRATOR)},
    {"family_size", ROLE(CIVILIAN)},
    {"order", TOWNSFOLK},
    {"stay", TOWNSFOLK},
    {"pause", TOWNSFOLK},
    {"run_speed", ON_FOOT},
    {"sight_signal", ROLE(TARGET)},
    {"sound_signal", ROLE(TARGET)},
    {"scent_signal", ROLE(TARGET)},
    {"sight_skill", ROLE(SEEKER)},
    {"sound_skill", ROLE(SEEKER)},
    {"scent_skill", ROLE(SEEKER)},
    {"faulty", ROLE(SEEKER)},
    {"act", ROLE(ACTOR)},
    {"gesture", ROLE(ACTOR)},
    {"looks", ROLE(ACTOR)},
    {"proximity", ROLE(ACTOR)},
};

static void refuse(error *e, const json *given, uint32_t roles, uint32_t role_number)
{
    name_list names = fixed_names(CROWD_NAMES_ROLE);
    json_error(e, given, "\"%s\" is for the role", given->key);
    for (const char *joint = ""; roles; roles &= roles - 1, joint = " or")
        error_append(e, "%s \"%s\"", joint, names.names[lowest_bit(roles)]);
    error_append(e, ", but this crowd's is \"%s\"", names.names[role_number]);
}

bool scenario_key_suits_crowd(loader *l, const json *given, uint32_t crowd)
{
    error *e = l->error;
    if (failed(e) || !given || given->type == JSON_NULL)
        return !failed(e);
    uint32_t role_number = l->crowd_roles[crowd];
    for (const struct owner *o = owners; o < owners + COUNT_OF(owners); o++)
        if (!(o->roles >> role_number & 1) && same_word(o->key, given->key))
            refuse(e, given, o->roles, role_number);
    if (!l->world->roles[role_number].has_emotions &&
        name_find(NAMES("emotion", "temperament"), given->key) != NOT_FOUND)
        json_error(e, given, "\"%s\" would do nothing, for the role \"%s\" has no emotions",
                   given->key, fixed_names(CROWD_NAMES_ROLE).names[role_number]);
    return !failed(e);
}
