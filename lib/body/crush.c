/* What a throng does to those in it: it squeezes the breath out of them, and takes their feet. */
#include "body/body.h"

#define SURVEY_SECONDS (BALANCE_TICKS * TICK_SECONDS)

/* For each metre. The squeezed are swept off their feet, and runners cannot see where to put
 * theirs. */
static float chance_of_falling(const world *w, uint32_t slot, float speed)
{
    const physique *model = &w->body;
    float swept = share_through((range){model->crush.harmless, model->pushing.desperate_footing},
                                pressure_of(&w->agents, slot));
    float thronged = w->mind->demeanour[slot] & IS_RUNNING
                         ? clamp_f(w->motion->density[slot] - model->falls.misstep_density, 0, 1)
                         : 0;
    float pace = min_f(speed / max_f(w->mind->feelings.running.speed, 1), 1);
    return model->falls.swept_chance * swept + model->falls.misstep_chance * thronged * pace * pace;
}

static void survey(world *w, uint32_t slot)
{
    const physique *model = &w->body;
    const agents *a = &w->agents;
    if (is_down(a, slot) || a->role[slot] == CROWD_ROLE_EXTERNAL || is_vehicle(w, slot))
        return;
    float pressure = pressure_of(a, slot);
    dice d = dice_now(w, a->id[slot], DICE_CRUSH);
    if (roll_share(&d) * model->crush.cries_every < SURVEY_SECONDS &&
        pressure > model->crush.cries_from)
        events_emit(w, slot, (crowd_event){.kind = CROWD_EVENT_CRY, .amount = pressure});
    if (pressure > model->crush.harmless)
        body_wear(w, slot,
                  (pressure - model->crush.harmless) * SURVEY_SECONDS / model->crush.lethal_dose,
                  CROWD_HARM_COMPRESSION);
    float speed = length_of(velocity_of(w, slot));
    float chance = chance_of_falling(w, slot, speed) * speed * SURVEY_SECONDS;
    if (chance > 0 && a->moved_by[slot] == CROWD_MOVED_BY_LIBRARY &&
        roll_share(&d) * steadiness_of(w, slot) < chance)
        body_fall(w, slot, NO_SLOT);
}

static bool is_any_at_risk(const world *w, span slots, uint16_t squeezed)
{
    uint32_t any = 0;
    for (size_t slot = slots.begin; slot < slots.end; slot++)
        any |= (w->agents.newtons[slot] > squeezed) | (w->mind->demeanour[slot] & IS_RUNNING);
    return any;
}

/* All in one tick, since slots change between ticks. */
void bodies_bear_crush(world *w)
{
    enum { AT_ONCE = 256 };
    const physique *model = &w->body;
    uint16_t squeezed =
        (uint16_t)min_f(min_f(model->crush.cries_from, model->crush.harmless), UINT16_MAX);
    for (uint32_t first = 0; w->tick % BALANCE_TICKS == 1 && first < w->agents.count;
         first += AT_ONCE) {
        span slots = {first, min_u(first + AT_ONCE, w->agents.count)};
        if (!is_any_at_risk(w, slots, squeezed))
            continue;
        for (uint32_t slot = slots.begin; slot < slots.end; slot++)
            if (w->agents.newtons[slot] > squeezed || (w->mind->demeanour[slot] & IS_RUNNING))
                survey(w, slot);
    }
}
