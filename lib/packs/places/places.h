/* Places that people use: each has slots, perhaps a queue, and a time that a visit takes. */
#ifndef PACKS_PLACES_PLACES_H
#define PACKS_PLACES_PLACES_H

#include "sim/sim.h"

#include <crowdsim/places.h>

enum { PLACES_PACK = 8, MAX_PLACE_KINDS = 64, MOST_PLACES = 1 << 16 };
enum { SEATS_PER_PLACE = 16, MOST_SEATS = 4096 };

/* An entry of the model's "places"; its JSON says what each means. */
typedef struct place_kind {
    uint32_t slots, queue, per_row, activity, clip;
    float spacing, appeal, clip_every;
    range seconds;
    float period, open, clearing;
    float width; /* only a crossing has one */
    bool leaves;
    const char *clip_name;
} place_kind;

/* A slot, or a place in the queue. */
typedef struct seat {
    crowd_agent_id agent; /* or 0 */
    uint32_t until;       /* the tick at which the visit ends, once it has begun */
    uint32_t reserved;
} seat;

typedef struct place {
    crowd_place_def def; /* with nothing left to its kind */
    crowd_place_id id;
    uint32_t first_seat; /* its slots, and then its queue */
} place;

typedef struct places {
    name_table kind_names;
    place_kind kinds[MAX_PLACE_KINDS];
    uint32_t red_light; /* an urgency, or NOT_FOUND */
    uint8_t queuing;    /* the activity */

    place *items; /* in order of id, as their seats are */
    seat *seats;
    uint32_t count, capacity, seat_count, last_id;
    stop_line *stop_lines;
} places;

/* What a thought would do to the seats, which others may be reading. */
typedef struct place_notes {
    const place *claims;
    seat *begins, *ends;
    const place *visited;
} place_notes;

extern const pack places_pack;

static inline places *places_of(const world *w)
{
    return w->mind->packs[PLACES_PACK].state;
}

static inline const place_kind *kind_of(const world *w, const place *p)
{
    return &places_of(w)->kinds[p->def.kind];
}

static inline bool is_crossing(const world *w, const place *p)
{
    return kind_of(w, p)->width > 0;
}

static inline uint32_t slots_of(const place *p)
{
    return (uint32_t)p->def.slots;
}

static inline uint32_t seats_of(const place *p)
{
    return slots_of(p) + (uint32_t)p->def.queue;
}

static inline seat *first_seat_of(const world *w, const place *p)
{
    return places_of(w)->seats + p->first_seat;
}

/* An intent's subject says which place it is about. No agent or area has such an id. */
static inline uint64_t subject_for(const place *p)
{
    return (uint64_t)UINT32_MAX << 32 | p->id;
}

/* seats.c */
crowd_place_def place_default_def(void);
bool check_place(const world *w, const crowd_place_def *def);
crowd_place_id add_place(world *w, crowd_place_def def);
place *find_place(const world *w, crowd_place_id id);
void remove_place(world *w, place *gone);
vec3 seat_position(const world *w, const place *p, uint32_t number);
/* The seat that the next to come would take, or NOT_FOUND. */
uint32_t free_seat(const world *w, const place *p);
void end_visit(world *w, const place *p, seat *s);
void seats_move_up(world *w, const place *p);

/* signals.c */
bool place_is_open(const world *w, const place *p);
bool place_serves(const world *w, const place *p, float character);
void crossings_advance(world *w);

/* visits.c */
verdict do_use(thought *t, const node *n);
void visits_conclude(thought *t);

/* scenario.c */
extern const struct scenario_part places_scenario;

#endif
