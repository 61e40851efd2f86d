#include "packs/unrest/unrest.h"

#include "base/settings.h"

static void read_odds(section s, unrest_settings *to)
{
    NUMBER(to->odds, range, 1, MAX_VIEW_RANGE);
    NUMBER(to->odds, counted, 1, MAX_AGENTS);
    NUMBER(to->odds, officer, 0, 1000);
    NUMBER(to->odds, settles, 0.1F, LONGEST);
    NUMBER(to->odds, fury, 0, 1);
    close_section(&s);
}

static void read_will(section s, unrest_settings *to)
{
    RANGE(to->will, threshold, 0, 2);
    NUMBER(to->will, restraint, 0, 10);
    NUMBER(to->will, leader, 0, 10);
    close_section(&s);
}

static void read_bursts(section s, unrest_settings *to)
{
    NUMBER(to->bursts, spark, 0, 1000);
    NUMBER(to->bursts, copy, 0, 1000);
    NUMBER(to->bursts, cue, 0, 1000);
    NUMBER(to->bursts, reach, 1, MAX_VIEW_RANGE);
    NUMBER(to->bursts, alarms_within, 0.1F, 250);
    RANGE(to->bursts, spent, 0, 1);
    RANGE(to->bursts, people, 1, MAX_AGENTS);
    NUMBER(to->bursts, full_share, 0.0001F, 1);
    NUMBER(to->bursts, fades, 0.1F, LONGEST);
    NUMBER(to->bursts, jades_in, 0.1F, LONGEST);
    NUMBER(to->bursts, jading_fades, 0.1F, LONGEST);
    close_section(&s);
}

static void read_bouts(section s, unrest_settings *to)
{
    NUMBER(to->bouts, patience, 0.1F, LONGEST);
    RANGE(to->bouts, fall_back, 0, LONGEST);
    NUMBER(to->bouts, rest, 0, LONGEST);
    NUMBER(to->bouts, fights, 0, 1);
    NUMBER(to->bouts, impulse, 0, STRONGEST_BLOW);
    NUMBER(to->bouts, injury, 0, 1);
    NUMBER(to->bouts, restrained, 0, 1);
    NUMBER(to->bouts, restrains_within, 0, MAX_VIEW_RANGE);
    close_section(&s);
}

static void read_mischief(section s, unrest_settings *to)
{
    NUMBER(to->mischief, reach, 0, FARTHEST);
    NUMBER(to->mischief, guarded, 0, MAX_VIEW_RANGE);
    NUMBER(to->mischief, spark, 0, 1000);
    for (uint32_t i = 0; i < SITE_KINDS; i++)
        to->mischief.effort[i] =
            json_float(s.error, take(&s, fixed_names(CROWD_NAMES_ZONE).names[CROWD_ZONE_SHOP + i]),
                       1, 1e5F, 1);
    close_section(&s);
}

static void read_rally(section s, struct rally_settings *to)
{
    RANGE(*to, lasts, 0.1F, LONGEST);
    NUMBER(*to, reach, 0, FARTHEST);
    NUMBER(*to, speed, 0, 1000);
    NUMBER(*to, rest, 0, LONGEST);
    NUMBER(*to, fewest_people, 1, MAX_AGENTS);
    close_section(&s);
}

static void read_leaders(section s, unrest_settings *to)
{
    NUMBER(to->leaders, after, 1, 1e9F);
    NUMBER(to->leaders, leadership, -1, 1);
    NUMBER(to->leaders, fewest_people, 1, MAX_AGENTS);
    close_section(&s);
}

void unrest_read_settings(world *w, unrest_settings *to, const json *given)
{
    section s = section_of(error_of(w), given);
    if (!s.object)
        error_set(s.error, CROWD_ERROR_FORMAT, "the model has no \"unrest\"");
    read_odds(open_section(&s, "odds"), to);
    read_will(open_section(&s, "will"), to);
    read_bursts(open_section(&s, "bursts"), to);
    read_bouts(open_section(&s, "bouts"), to);
    read_mischief(open_section(&s, "mischief"), to);
    for (uint32_t kind = 0; kind < RALLY_KINDS; kind++)
        read_rally(open_section(&s, fixed_names(CROWD_NAMES_RALLY).names[kind]),
                   &to->rallies[kind]);
    read_leaders(open_section(&s, "leaders"), to);
    close_section(&s);
}
