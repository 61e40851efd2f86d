/* Whatever happens that people may sense: a bang, a shot at a crowd, an arrest, a scent. It is one
 * record, whoever raises it, and the pack that does says what each role makes of it. */
#ifndef MIND_STIMULI_H
#define MIND_STIMULI_H

#include "mind/appraisal.h"
#include "mind/thought.h"
#include "space/box_tree.h"

typedef struct stimulus {
    vec3 place;
    vec3 source; /* that it came from; x may be CROWD_NOWHERE */
    float strength;
    float reach;               /* m */
    uint32_t born_at, ends_at; /* ticks; the second only if it lasts */
    uint32_t group;            /* of whoever it befell, or 0 */
    uint8_t pack, kind, grade; /* the last two are the pack's to number, for ever */
    uint8_t reserved;
} stimulus;

/* A pack's hooks. One who has attention takes in each passing stimulus once, at their next thought,
 * and looks towards the most salient that is heard, and the most salient that is only seen. */
typedef struct stimulus_hooks {
    /* 0 if it is not worth a look. `place` starts as the stimulus's own. */
    float (*salience)(const thought *t, const stimulus *given, vec3 *place);
    /* `s` is NULL for one without emotions. */
    void (*take_in)(thought *t, const stimulus *given, percepts *s);
    bool (*is_sound)(const stimulus *given); /* for one from a snapshot */
} stimulus_hooks;

/* The passing ones of one sense, of which it keeps the latest. */
typedef struct stimulus_ring {
    stimulus *items;
    uint32_t capacity;
    uint32_t count; /* ever raised */
} stimulus_ring;

#define FARTHEST_STIMULUS 16000.0F /* m */
#define LONGEST_STIMULUS 1e6F      /* s */

enum { MAX_RAISED_KINDS = 16, MAX_RAISED = 256 };

/* Those that the model names, and the host raises. */
typedef struct raised_stimuli {
    name_table names;
    struct {
        float reach, duration;
    } kinds[MAX_RAISED_KINDS];
    uint32_t first_percept;
    stimulus items[MAX_RAISED]; /* oldest first */
    uint32_t count;
} raised_stimuli;

typedef struct stimuli {
    raised_stimuli raised;
    stimulus_ring heard, seen;
    stimulus *lasting; /* oldest first */
    uint32_t lasting_count, lasting_capacity;
    box_tree reaches; /* of those, during the thoughts */
} stimuli;

/* For a world being made: the room that a pack needs. */
void stimuli_reserve(world *w, stimulus_ring *ring, uint32_t capacity);
void stimuli_reserve_lasting(world *w, uint32_t capacity);

/* Whether one more would push out none that somebody has yet to take in. */
bool stimuli_have_room(const world *w, const stimulus_ring *ring);

/* These date it. A full ring loses its oldest, and the second is false if there is no room. */
void stimulus_raise(world *w, stimulus_ring *ring, stimulus raised);
bool stimulus_leave(world *w, stimulus left, uint32_t ticks);

/* Round the packs' preparing, in which they may leave more. */
void stimuli_drop_ended(world *w);
void stimuli_index(world *w);

void stimuli_notice(thought *t);
void stimuli_take_in(thought *t, percepts *s);

void stimuli_serialize(world *w, serializer *k);
bool stimuli_are_sound(const world *w);

/* raised.c */
struct target;
struct node;
bool raised_read(world *w, const json *table);
crowd_stimulus_def raised_default_def(void);
bool raised_check(const world *w, const crowd_stimulus_def *def);
bool raised_add(world *w, const crowd_stimulus_def *def);
void raised_perceive(thought *t, percepts *s);
bool find_raised(thought *t, const struct node *n, struct target *found); /* the strongest */
bool raised_are_sound(const world *w);

static inline stimulus *stimulus_numbered(const stimulus_ring *ring, uint32_t number)
{
    return &ring->items[number % ring->capacity];
}

/* The number of the oldest that it still has. */
static inline uint32_t oldest_in(const stimulus_ring *ring)
{
    return ring->count - min_u(ring->count, ring->capacity);
}

#endif
