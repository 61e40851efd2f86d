#include "tracks.h"

#include "load.h"
#include "messages.h"
#include "quote.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define FINE_STEP 0.01
#define POINT_STEP 0.1                         /* m */
#define HEADING_STEP (6.283185307179586 / 128) /* rad */
#define MOST_STEPS 1e9

enum {
    FOCUS_X,
    FOCUS_Y,
    FOCUS_AGENT,
    DIRECTION,
    URGENCY,
    EMOTION_RULE,
    RULES,
    BRANCH,
    SENTENCE,
    PARTS
};

typedef struct mind {
    int32_t parts[PARTS];
} mind;

/* These follow from others, or count down and so would cost something in every frame. */
static bool is_left_out(uint32_t field)
{
    static const uint32_t fields[] = {CROWD_FIELD_ID,
                                      CROWD_FIELD_USER_DATA,
                                      CROWD_FIELD_DRAWN_POSITION,
                                      CROWD_FIELD_DRAWN_HEADING,
                                      CROWD_FIELD_VELOCITY,
                                      CROWD_FIELD_ADVISED_VELOCITY,
                                      CROWD_FIELD_DENSITY,
                                      CROWD_FIELD_IN_SIGHT,
                                      CROWD_FIELD_DELAY,
                                      CROWD_FIELD_TIREDNESS,
                                      CROWD_FIELD_STAY,
                                      CROWD_FIELD_TURN_RATE,
                                      CROWD_FIELD_LOOKING_AT,
                                      CROWD_FIELD_CLIP_TIME,
                                      CROWD_FIELD_CLIP_LENGTH,
                                      CROWD_FIELD_WILLINGNESS,
                                      CROWD_FIELD_FELT_STRENGTH};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        if (fields[i] == field)
            return true;
    return false;
}

void write_names(FILE *file, const crowd_world *world, uint32_t names)
{
    const char *name;
    fputc('[', file);
    for (uint32_t n = 0; (name = crowd_name(world, names, n)) != NULL; n++) {
        fputs(n ? "," : "", file);
        quote_json(file, name);
    }
    fputc(']', file);
}

static void add_track(tracks *all, FILE *file, const crowd_world *world, track t,
                      const crowd_field_info *about, const char *form)
{
    all->each = resize(all->each, all->count + 1, sizeof t);
    fputs(all->count ? ",{\"name\":" : "{\"name\":", file);
    all->each[all->count++] = t;
    quote_json(file, about->name);
    fprintf(file, ",\"form\":\"%s\",\"step\":%.9g", form, t.step);
    if (about->unit && *about->unit) {
        fputs(",\"unit\":", file);
        quote_json(file, about->unit);
    }
    if (about->names) {
        fputs(",\"names\":", file);
        write_names(file, world, about->names);
    }
    fputc('}', file);
}

/* These are drawn, and change too quickly to be read once a second. For any other it is 0. */
static double step_of_quick(uint32_t field)
{
    switch (field) {
    case CROWD_FIELD_PRESSURE:
        return 100; /* N */
    case CROWD_FIELD_GAIT_PHASE:
        return 1.0 / 64;
    case CROWD_FIELD_STRIDE:
        return 0.125; /* m */
    case CROWD_FIELD_HEAD_TURN:
        return 0.25; /* rad */
    default:
        return 0;
    }
}

static void add_field(tracks *all, FILE *file, const crowd_world *world, crowd_field_info about)
{
    uint32_t field = about.field, type = about.type;
    bool is_drawn = field == CROWD_FIELD_POSITION || field == CROWD_FIELD_HEADING;
    track t = {field, type, .step = 1, .is_slow = type > CROWD_TYPE_U64 && !is_drawn};
    const char *form = type == CROWD_TYPE_U64 ? "agent" : "number";
    if (field == CROWD_FIELD_HEADING) {
        t.step = HEADING_STEP;
    } else if (step_of_quick(field) > 0) {
        t.step = step_of_quick(field);
        t.is_slow = false;
    } else if (type == CROWD_TYPE_VEC3 && !is_drawn) {
        t.step = POINT_STEP;
        form = "point";
    } else if (type > CROWD_TYPE_U64 && (field < CROWD_FIELD_RISK || field > CROWD_FIELD_PAIN)) {
        t.step = FINE_STEP;
    } else if (field == CROWD_FIELD_CROWD || field == CROWD_FIELD_GROUP) {
        about.names = field == CROWD_FIELD_CROWD ? CROWD_NAMES_CROWD : CROWD_NAMES_GROUP;
    }
    for (; t.part < (type >= CROWD_TYPE_VEC2 ? 2U : 1U); t.part++)
        add_track(all, file, world, t, &about, form);
    about.name = "height";
    if (field == CROWD_FIELD_POSITION)
        add_track(all, file, world, (track){field, type, .part = 2, .step = POINT_STEP}, &about,
                  form);
}

void tracks_begin(tracks *all, FILE *file, crowd_world *world)
{
    static const struct {
        const char *name, *form;
        uint32_t names;
    } parts[PARTS] = {[FOCUS_X] = {"focus", "point"},
                      [FOCUS_Y] = {"focus", "point"},
                      [FOCUS_AGENT] = {"focus_agent", "agent"},
                      [DIRECTION] = {"direction", "number"},
                      [URGENCY] = {"urgency", "number", CROWD_NAMES_URGENCY},
                      [EMOTION_RULE] = {"emotion_rule", "number"},
                      [RULES] = {"rules", "phrase"},
                      [BRANCH] = {"branch", "phrase"},
                      [SENTENCE] = {"sentence", "phrase"}};
    fputc('[', file);
    for (uint32_t part = 0; part < PARTS; part++)
        add_track(all, file, world,
                  (track){.part = part, .step = part <= FOCUS_Y ? POINT_STEP : 1, .is_slow = true},
                  &(crowd_field_info){.name = parts[part].name, .names = parts[part].names},
                  parts[part].form);
    for (uint32_t i = 0; i < crowd_field_count(world); i++) {
        crowd_field_info about = {.size = sizeof about};
        must(world, crowd_get_field(world, i, &about));
        if (!is_left_out(about.field))
            add_field(all, file, world, about);
    }
    fputc(']', file);
}

void tracks_release(tracks *all)
{
    for (uint32_t i = 0; i < all->count; i++)
        free(all->each[i].values);
    free(all->each);
    phrases_release(&all->phrases);
}

static int32_t steps_in(float value, double step)
{
    double steps = value / step;
    if (!(fabs(steps) < MOST_STEPS))
        steps = steps < 0 ? -MOST_STEPS : MOST_STEPS;
    return (int32_t)(steps + (steps < 0 ? -0.5 : 0.5));
}

/* 0 is kept for nowhere. */
static int32_t steps_to(crowd_vec3 point, uint32_t axis)
{
    int32_t steps = steps_in(axis ? point.y : point.x, POINT_STEP);
    return point.x == CROWD_NOWHERE ? 0 : steps + (steps >= 0);
}

static mind read_mind(phrases *known, FILE *file, crowd_world *world, crowd_agent_id id)
{
    crowd_explanation x = {.size = sizeof x};
    must(world, crowd_explain(world, id, &x));
    char rules[2 * CROWD_MAX_RULES + 1] = "";
    for (size_t i = 0; i < x.rule_count; i++) {
        rules[2 * i] = "0123456789abcdef"[x.rules[i] / 16];
        rules[2 * i + 1] = "0123456789abcdef"[x.rules[i] % 16];
    }
    mind m = {{[FOCUS_X] = steps_to(x.focus, 0),
               [FOCUS_Y] = steps_to(x.focus, 1),
               [FOCUS_AGENT] = (int32_t)(uint32_t)x.focus_agent,
               [DIRECTION] = (int32_t)x.intent,
               [URGENCY] = (int32_t)x.urgency,
               [EMOTION_RULE] = (int32_t)(x.emotion_rule + 1)}};
    m.parts[RULES] = (int32_t)phrases_number(known, file, rules);
    m.parts[BRANCH] = (int32_t)phrases_number(known, file, x.branch);
    m.parts[SENTENCE] = (int32_t)phrases_number(known, file, x.sentence);
    return m;
}

sampling sampling_begin(tracks *all, FILE *file, crowd_world *world, const crowd_agent_id *ids,
                        const bool *is_due, uint32_t count)
{
    sampling s = {world, is_due, false, count, resize(NULL, count, sizeof(mind))};
    for (uint32_t i = 0; i < count; i++) {
        s.minds[i] = is_due[i] ? read_mind(&all->phrases, file, world, ids[i]) : (mind){{0}};
        s.is_any_due |= is_due[i];
    }
    return s;
}

static int32_t value_at(const track *t, const void *column, size_t i)
{
    switch (t->type) {
    case CROWD_TYPE_U8:
        return ((const uint8_t *)column)[i];
    case CROWD_TYPE_U32:
        return (int32_t)((const uint32_t *)column)[i];
    case CROWD_TYPE_U64:
        return (int32_t)(uint32_t)((const uint64_t *)column)[i];
    case CROWD_TYPE_F32:
        return steps_in(((const float *)column)[i], t->step);
    case CROWD_TYPE_VEC2:
        return steps_in(((const float *)column)[2 * i + t->part], t->step);
    default:
        return t->field == CROWD_FIELD_POSITION
                   ? steps_in(((const float *)column)[3 * i + t->part], t->step)
                   : steps_to(((const crowd_vec3 *)column)[i], t->part);
    }
}

void sampling_read(const sampling *s, const track *t, int32_t *values)
{
    void *column = t->field ? read_field(s->world, t->field, t->type) : NULL;
    for (uint32_t i = 0; i < s->count; i++)
        values[i] = column ? value_at(t, column, i) : s->minds[i].parts[t->part];
    free(column);
}

void sampling_end(sampling *s)
{
    free(s->minds);
}
