#include "api/call.h"
#include "sim/select.h"

typedef struct chorus {
    uint32_t voice, people;
    double x, y, z, squares;
} chorus;

static void join_chorus(world *w, uint32_t slot, void *context)
{
    chorus *all = context;
    if (voice_of(w, slot) != all->voice)
        return;
    double x = w->agents.position[slot].x, y = w->agents.position[slot].y,
           z = w->agents.position[slot].z;
    *all = (chorus){all->voice, all->people + 1, all->x + x,
                    all->y + y, all->z + z,      all->squares + x * x + y * y + z * z};
}

static crowd_sound sound_of(chorus all)
{
    double count = max_u(all.people, 1), x = all.x / count, y = all.y / count, z = all.z / count;
    return (crowd_sound){0,
                         all.people,
                         {(float)x, (float)y, (float)z},
                         (float)sqrt(fmax(all.squares / count - x * x - y * y - z * z, 0))};
}

crowd_status crowd_listen(crowd_world *world, const crowd_filter *filter, uint32_t voice,
                          crowd_sound *sound)
{
    call c = enter_to_read(world);
    crowd_filter ours;
    chorus all = {voice};
    if (take_filter(&c, &ours, filter) &&
        check_choice(c.error, "voice", voice, fixed_names(CROWD_NAMES_VOICE)) &&
        for_each_selected(c.world, &ours, join_chorus, &all)) {
        crowd_sound heard = sound_of(all);
        GIVE_STRUCT(&c, crowd_sound, sound, &heard);
    }
    return leave(&c);
}
