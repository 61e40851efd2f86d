#include "packs/forces/forces.h"

#include "base/settings.h"

enum { MOST_COUNTED = 1000000 };

static void read_needs(section s, forces_settings *to)
{
    NUMBER(to->needs, fear, 0, 10);
    NUMBER(to->needs, panic, 0, 10);
    NUMBER(to->needs, risk, 0, 10);
    NUMBER(to->needs, boldness, 0, 10);
    NUMBER(to->needs, loneliness, 0, 10);
    NUMBER(to->needs, company, 0, 10);
    close_section(&s);
}

static void read_objective(section s, forces_settings *to)
{
    NUMBER(to->objective, hostility, 0, 1);
    NUMBER(to->objective, anger, 0, 10);
    NUMBER(to->objective, grievance, 0, 10);
    NUMBER(to->objective, risk, 0, 10);
    NUMBER(to->objective, sharp_injury, 0.01F, 1);
    RANGE(to->objective, stand_off, 0, FARTHEST);
    RANGE(to->objective, inside, 0, FARTHEST);
    NUMBER(to->objective, spread, 0, 3);
    NUMBER(to->objective, worth_moving, 0, 100);
    NUMBER(to->objective, room_for_advance, 0, 50);
    NUMBER(to->objective, before_gap, 0.5F, 10);
    NUMBER(to->objective, opportunity, 0, 1);
    NUMBER(to->objective, scouting, 0, 1);
    close_section(&s);
}

static void read_legitimacy(section s, forces_settings *to)
{
    static const char *const deeds[DEED_KINDS] = {"warned_force",  "unwarned_force",
                                                  "force_on_calm", "force_on_child",
                                                  "arrest",        "lethal_force"};
    NUMBER(to->legitimacy, start, 0, 1);
    NUMBER(to->legitimacy, hailing, 0, 1);
    NUMBER(to->legitimacy, warning_lasts, 0, LONGEST);
    NUMBER(to->legitimacy, warning_notice, 0, LONGEST);
    for (uint32_t kind = 0; kind < DEED_KINDS; kind++)
        to->legitimacy.costs[kind] = json_float(s.error, take(&s, deeds[kind]), 0, 10, 0);
    NUMBER(to->legitimacy, same_scene, 0, 100);
    NUMBER(to->legitimacy, emboldens, 0, 10);
    NUMBER(to->legitimacy, leader_arrest, 0, 10);
    NUMBER(to->legitimacy, gunfire, 0, 100);
    NUMBER(to->legitimacy, warned_harm, 0, 1);
    NUMBER(to->legitimacy, penned, 0, 1);
    NUMBER(to->legitimacy, liaison, 0, 1);
    NUMBER(to->legitimacy, most_won, 0, 1);
    NUMBER(to->legitimacy, hardening, 0, 0.99F);
    NUMBER(to->legitimacy, peaceful_after, 0, UINT8_MAX);
    NUMBER(to->legitimacy, numbing, 0.01F, 100);
    NUMBER(to->legitimacy, outrage_fades, 1, LONGEST);
    NUMBER(to->legitimacy, fury, 0, 100);
    close_section(&s);
}

static void read_news(section s, forces_settings *to)
{
    NUMBER(to->news, every, 0.1F, LONGEST);
    NUMBER(to->news, range, 0, MAX_VIEW_RANGE);
    NUMBER(to->news, retelling, 0, 0.99F);
    NUMBER(to->news, least, 0.001F, MOST_OUTRAGE);
    NUMBER(to->news, calling_reach, 0, FARTHEST);
    RANGE(to->news, heed, 0, 1);
    close_section(&s);
}

static void read_announcements(section s, forces_settings *to)
{
    NUMBER(to->announcements, reach, 1, FARTHEST);
    NUMBER(to->announcements, gain, 0, 10);
    NUMBER(to->announcements, trust, 0, 100);
    NUMBER(to->announcements, distrust, 0, 1);
    NUMBER(to->announcements, hearsay, 0, 1);
    NUMBER(to->announcements, pace, 0.1F, 10);
    RANGE(to->announcements, persuaded, 0, 1);
    close_section(&s);
}

static void read_pens(section s, forces_settings *to)
{
    NUMBER(to->pens, largest, 0, 20000);
    NUMBER(to->pens, manned, 0, 100);
    RANGE(to->pens, density, 0, 100);
    close_section(&s);
}

static void read_resistance(section s, forces_settings *to)
{
    NUMBER(to->resistance, struggle, 0, 100);
    NUMBER(to->resistance, pull, 0, 100);
    NUMBER(to->resistance, reach, 0.1F, 10);
    close_section(&s);
}

static void read_support(section s, forces_settings *to)
{
    NUMBER(to->support, load, 1, 1e9F);
    NUMBER(to->support, throws, 1, MOST_COUNTED);
    NUMBER(to->support, breaches, 1, MOST_COUNTED);
    NUMBER(to->support, flankers, 1, MOST_COUNTED);
    NUMBER(to->support, flank_reach, 1, 100);
    NUMBER(to->support, tight, 0.1F, 100);
    NUMBER(to->support, stays, 1, LONGEST);
    NUMBER(to->support, fall_back, 0, MAX_REACH_OF_LINE);
    NUMBER(to->support, safe_behind, 0, 100);
    NUMBER(to->support, mob_reach, 0, 20);
    NUMBER(to->support, mob_odds, 0.1F, 1e6F);
    NUMBER(to->support, runners, 0, 1);
    close_section(&s);
}

static void read_forces(world *w, const json *table, forces_settings *to)
{
    error *e = error_of(w);
    to->first_legitimacy[0] = to->legitimacy.start;
    name_intern(&to->force_names, &w->memory, "default");
    if (!json_is_table(e, table, MAX_FORCES - 1))
        return;
    JSON_EACH (entry, table) {
        if (entry->type == JSON_NULL || !json_has_only(e, entry, NAMES("legitimacy")))
            continue;
        uint32_t number = name_intern(&to->force_names, &w->memory, entry->key);
        if (number == 0)
            json_error(e, entry, "the default force has no name; give this one another");
        if (!failed(e))
            to->first_legitimacy[number] =
                json_float(e, json_get(entry, "legitimacy"), 0, 1, to->legitimacy.start);
    }
}

static void read_ties(section s, forces_settings *to)
{
    NUMBER(to->ties, leader, 1, FARTHEST);
    NUMBER(to->ties, child, 2, FARTHEST);
    NUMBER(to->ties, reunited, 0.1F, 1);
    NUMBER(to->ties, pace, 0.1F, 10);
    NUMBER(to->ties, skirt, 0, 100);
    close_section(&s);
}

static void read_injury(section s, forces_settings *to)
{
    NUMBER(to->injury, needs_aid, 0.01F, 1);
    NUMBER(to->injury, own_kind, 0, 100);
    NUMBER(to->injury, dash, 0, 100);
    NUMBER(to->injury, pick_up_within, 0.5F, 10);
    NUMBER(to->injury, torn_away, 1, 20);
    NUMBER(to->injury, grip, 0, 1);
    close_section(&s);
}

static void read_squads(section s, forces_settings *to)
{
    NUMBER(to->squads, pace, 0.05F, 10);
    WHOLE(to->squads, arrest_team, 1, 16);
    NUMBER(to->squads, arrest_patience, 1, LONGEST);
    NUMBER(to->squads, lunge, 0.1F, 5);
    NUMBER(to->squads, handover, 0.5F, 20);
    NUMBER(to->squads, post_reach, 0.3F, 5);
    NUMBER(to->squads, trainee_reach, 0.05F, 5);
    NUMBER(to->squads, driven_back, 0.05F, 5);
    NUMBER(to->squads, with_line, 0.3F, 10);
    NUMBER(to->squads, with_moving_line, 0.3F, 10);
    NUMBER(to->squads, in_step, 0, 10);
    NUMBER(to->squads, most_lag, 0.1F, 10);
    NUMBER(to->squads, crawl, 0.01F, 1);
    NUMBER(to->squads, dead_end, 0, 250);
    NUMBER(to->squads, hurry_from, 0, FARTHEST);
    NUMBER(to->squads, hurried_pace, 0.1F, 10);
    NUMBER(to->squads, file_spacing, 0.5F, 20);
    NUMBER(to->squads, waypoint_reach, 0.5F, 100);
    NUMBER(to->squads, barrier_ahead, 0, 50);
    close_section(&s);
}

static uint32_t read_ticks(error *e, const json *given, float least, float otherwise)
{
    return ticks_in(json_float(e, given, least, LONGEST, otherwise));
}

static void read_trigger(error *e, const json *when, rung *r)
{
    const json *within = json_get(when, "within");
    json_has_only(e, when, NAMES("within", "people", "throws", "breaches"));
    r->within = json_float(e, within, 0, MAX_REACH_OF_LINE, 0);
    r->people = json_whole(e, json_get(when, "people"), 1, MOST_COUNTED, within != NULL);
    r->throws = json_whole(e, json_get(when, "throws"), 1, MOST_COUNTED, 0);
    r->breaches = json_whole(e, json_get(when, "breaches"), 1, MOST_COUNTED, 0);
    if (r->people && !within)
        json_error(e, when, "\"people\" are counted \"within\" a distance of the line; give one");
    if (when && !r->people && !r->throws && !r->breaches)
        json_error(e, when, "\"when\" needs \"within\", \"throws\" or \"breaches\"");
}

static void read_action(world *w, const json *entry, rung *r)
{
    static const char *const needing_action[] = {"aim", "every", "ammunition", "range",
                                                 "spares_penned"};
    error *e = error_of(w);
    r->preset = NOT_FOUND;
    if (is_gone_from_under(json_get(entry, "nlw"), &w->weapons.preset_names))
        return;
    r->preset = json_choice(e, json_get(entry, "nlw"), "weapon", names_of(&w->weapons.preset_names),
                            NOT_FOUND);
    r->arrests = json_flag(e, json_get(entry, "arrest"), false);
    if (r->arrests && r->preset != NOT_FOUND)
        json_error(e, entry, "a rung either fires an \"nlw\" or makes an \"arrest\", not both");
    for (uint32_t i = 0; i < COUNT_OF(needing_action); i++)
        if (!r->arrests && r->preset == NOT_FOUND && json_get(entry, needing_action[i]))
            json_error(e, json_get(entry, needing_action[i]),
                       "\"%s\" goes with an \"nlw\" or an \"arrest\"", needing_action[i]);
    if (r->preset == NOT_FOUND && !r->arrests)
        return;
    r->aim = json_choice(e, json_get(entry, "aim"), "aim",
                         NAMES("nearest", "crowd", "thrower", "inciter", "offender"), AIM_NEAREST);
    r->spares_penned = json_flag(e, json_get(entry, "spares_penned"), false);
    r->every_ticks = read_ticks(e, json_need(e, entry, "every"), TICK_SECONDS, 1);
    r->range = json_float(e, json_get(entry, "range"), 0, MAX_REACH_OF_LINE, MAX_REACH_OF_LINE);
    const json *ammunition =
        r->arrests ? json_get(entry, "ammunition") : json_need(e, entry, "ammunition");
    r->ammunition = json_whole(e, ammunition, 0, MOST_COUNTED, MOST_COUNTED);
}

static void read_rung(world *w, const json *entry, rung *r)
{
    error *e = error_of(w);
    if (!json_has_only(e, entry,
                       NAMES("name", "stance", "when", "wait", "ease_after", "nlw", "arrest", "aim",
                             "every", "ammunition", "range", "spares_penned")))
        return;
    r->name = keep_text(w, json_string(e, json_need(e, entry, "name"), ""));
    r->stance = json_choice(e, json_get(entry, "stance"), "stance", fixed_names(CROWD_NAMES_STANCE),
                            r[-1].stance);
    read_trigger(e, json_need(e, entry, "when"), r);
    r->wait_ticks = read_ticks(e, json_get(entry, "wait"), 0, 0);
    r->ease_ticks = read_ticks(e, json_need(e, entry, "ease_after"), 0, 0);
    read_action(w, entry, r);
}

static void read_ladder(world *w, const json *list, ladder *l)
{
    error *e = error_of(w);
    if (list && json_is(e, list, JSON_ARRAY) && list->count > MAX_RUNGS)
        json_error(e, list, "a ladder has at most %d rungs", MAX_RUNGS);
    l->rungs = failed(e) ? NULL : ARENA_NEW(&w->memory, rung, (list ? list->count : 0) + 1);
    if (!l->rungs)
        return;
    l->rungs[0] = (rung){.name = "at_ease", .preset = NOT_FOUND};
    JSON_EACH (entry, list)
        read_rung(w, entry, &l->rungs[++l->count]);
}

static void read_ladders(world *w, const json *table, forces_settings *to)
{
    error *e = error_of(w);
    if (!json_is_table(e, table, MAX_LADDERS))
        return;
    to->ladders = ARENA_NEW(&w->memory, ladder, table->count + 1);
    name_intern(&to->ladder_names, &w->memory, "none");
    if (!failed(e))
        read_ladder(w, NULL, to->ladders);
    JSON_EACH (entry, table) {
        uint32_t number = entry->type == JSON_NULL
                              ? NOT_FOUND
                              : name_intern(&to->ladder_names, &w->memory, entry->key);
        if (number == 0)
            json_error(e, entry, "\"none\" means no ladder; give this one another name");
        if (number != NOT_FOUND && !failed(e))
            read_ladder(w, entry, &to->ladders[number]);
    }
}

static void read_tasks(world *w, section s, forces_settings *to)
{
    NUMBER(to->tasks, contain_density, 0.1F, 10);
    NUMBER(to->tasks, ring_pace, 0, 2);
    NUMBER(to->tasks, filter_rate, 0.001F, 20);
    NUMBER(to->tasks, filter_gap, 0.5F, 20);
    NUMBER(to->tasks, filter_reach, 1, MAX_REACH_OF_LINE);
    NUMBER(to->tasks, escort_gap, 0.5F, 20);
    NUMBER(to->tasks, charge_pace, 1, 10);
    NUMBER(to->tasks, charge_force, 0, 10);
    NUMBER(to->tasks, horse, 1, 100);
    WHOLE(to->tasks, snatch_team, 1, 16);
    NUMBER(to->tasks, snatch_patience, 1, LONGEST);
    NUMBER(to->tasks, clearing, 0, LONGEST);
    NUMBER(to->tasks, repeat_every, 1, LONGEST);
    NUMBER(to->tasks, notice, 0, LONGEST);
    WHOLE(to->tasks, liaison_team, 1, 16);
    NUMBER(to->tasks, liaison_stays, 1, LONGEST);
    NUMBER(to->tasks, liaison_throws, 1, MOST_COUNTED);
    const json *charge = take(&s, "charge");
    if (json_has_only(s.error, charge, NAMES("nlw", "aim", "every", "ammunition", "range")))
        read_action(w, charge, &to->tasks.charge);
    close_section(&s);
}

bool forces_read_settings(world *w, forces_settings *to, const json *given)
{
    error *e = error_of(w);
    section s = section_of(e, given);
    if (!s.object)
        return fail(e, CROWD_ERROR_FORMAT, "the model has no \"forces\"");
    read_needs(open_section(&s, "needs"), to);
    read_objective(open_section(&s, "objective"), to);
    read_legitimacy(open_section(&s, "legitimacy"), to);
    read_ties(open_section(&s, "ties"), to);
    read_injury(open_section(&s, "injury"), to);
    read_squads(open_section(&s, "squads"), to);
    read_news(open_section(&s, "news"), to);
    read_announcements(open_section(&s, "announcements"), to);
    read_pens(open_section(&s, "pens"), to);
    read_resistance(open_section(&s, "resistance"), to);
    read_tasks(w, open_section(&s, "tasks"), to);
    read_support(open_section(&s, "support"), to);
    read_forces(w, take(&s, "named"), to);
    personas_read(w, take(&s, "personas"), to);
    NUMBER(*to, dispersed, 0, 1);
    read_ladders(w, take(&s, "ladders"), to);
    close_section(&s);
    return !failed(e);
}
