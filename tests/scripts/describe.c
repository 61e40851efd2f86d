/* Prints the library's descriptors as JSON, for `make bindings` to write the schema from. */
#include "io/scenario.h"

#include <crowdsim/crowdsim.h>

#include <stdio.h>
#include <stdlib.h>

/* Each item ends in a comma, and the library's own parser takes away the last of each list. */
static unsigned char text[1 << 20];
static byte_sink out = {text, sizeof text - 1, 0};

#define SAY(...)                                                                                   \
    do {                                                                                           \
        char piece[512];                                                                           \
        snprintf(piece, sizeof piece, __VA_ARGS__);                                                \
        sink_text(&out, piece);                                                                    \
    } while (0)

static void say_words(const char *key, const char *const *words, uint32_t most)
{
    SAY("\"%s\": [", key);
    for (uint32_t i = 0; words && i < most && words[i]; i++)
        SAY("\"%s\",", words[i]);
    SAY("],");
}

static void say_flag(const char *key, bool is_set)
{
    SAY("\"%s\": %s,", key, is_set ? "true" : "false");
}

static void say_field(const world *w, const field *f)
{
    SAY("{\"name\": \"%s\", \"number\": %u, \"type\": %u, \"unit\": \"%s\",", f->name, f->number,
        f->type, f->unit ? f->unit : "");
    SAY("\"low\": %.7g, \"high\": %.7g,", (double)scenario_least_of(f), (double)f->high);
    name_list words = f->names ? scenario_words(w, f->names) : (name_list){0};
    say_words("words", words.names, words.count);
    say_flag("takes_more_words", f->names && !fixed_names(f->names).count);
    say_flag("is_label", f->read != NULL);
    say_flag("in_crowd", is_crowd_key(f));
    say_flag("in_set", is_set_key(f));
    say_flag("by_share", f->flags & BY_SHARE);
    say_flag("is_vector", f->flags & IS_VECTOR);
    say_flag("by_mix", f->flags & BY_MIX);
    say_flag("may_be_cleared", may_be_cleared(f));
    SAY("},");
}

static void say_commands(const command_type *type)
{
    SAY("\"commands\": [");
    for (; type && type->name; type++) {
        SAY("{\"name\": \"%s\",", type->name);
        say_words("keys", type->keys, UINT32_MAX);
        say_flag("takes_agents", type->takes_agents);
        SAY("},");
    }
    SAY("],");
}

static void say_nodes(const node_type *type, bool is_condition)
{
    for (; type && type->name; type++)
        if ((type->node_class == CONDITION) == is_condition) {
            SAY("{\"name\": \"%s\", \"keys\": \"%s\", \"doc\": \"%s\",", type->name, type->keys,
                type->doc ? type->doc : "");
            SAY("\"choice_key\": \"%s\",", type->choice_key ? type->choice_key : "");
            say_words("choices", type->choices, COUNT_OF(type->choices));
            say_flag("is_instant", type->node_class == INSTANT_ACTION);
            SAY("},");
        }
}

static void say_part(const pack *p, const node_type *more_nodes)
{
    SAY("{\"name\": \"%s\",", p->name);
    say_commands(p->commands);
    say_words("keys", p->scenario ? p->scenario->keys : NULL, UINT32_MAX);
    SAY("\"crowd_keys\": [");
    for (const crowd_key *key = p->scenario ? p->scenario->crowd_keys : NULL; key && key->name;
         key++)
        SAY("\"%s\",", key->name);
    for (int is_condition = 0; is_condition <= 1; is_condition++) {
        SAY("], \"%s\": [", is_condition ? "conditions" : "actions");
        say_nodes(p->nodes, is_condition);
        say_nodes(more_nodes, is_condition);
    }
    SAY("], \"targets\": [");
    for (const target_type *type = p->targets; type && type->name; type++)
        SAY("{\"name\": \"%s\", \"doc\": \"%s\"},", type->name, type->doc ? type->doc : "");
    SAY("], \"parameter_sets\": [");
    for (const parameter_set *set = p->parameter_sets; set && set->name; set++)
        SAY("\"%s\",", set->name);
    SAY("]},");
}

static void say_all(const world *w)
{
    SAY("{\"core\": ");
    say_part(&(pack){"core", .commands = core_commands, .scenario = &core_scenario,
                     .nodes = core_nodes, .targets = core_targets},
             walk_nodes);
    SAY("\"packs\": [");
    for (const pack *const *p = built_packs; *p; p++)
        say_part(*p, NULL);
    SAY("], \"fields\": [");
    for (uint32_t i = 0; field_by_index(w, i).field; i++)
        say_field(w, field_by_index(w, i).field);
    SAY("], \"model\": ");
    sink_text(&out, w->model);
    SAY("}");
}

int main(void)
{
    char message[512];
    crowd_world_def def = crowd_world_def_default();
    def.error = message;
    def.error_capacity = sizeof message;
    crowd_world *handle;
    if (crowd_world_create(&def, &handle) != CROWD_OK) {
        fprintf(stderr, "%s\n", message);
        return EXIT_FAILURE;
    }
    say_all(handle->world);
    const json *all = json_parse(&handle->memory, (char *)text, "description", &handle->error);
    out.size = 0;
    if (all)
        json_write(&out, all);
    bool is_printed = all && out.size <= out.capacity && fwrite(text, out.size, 1, stdout) == 1;
    fputs(handle->error.text, stderr);
    crowd_world_destroy(handle);
    return is_printed ? EXIT_SUCCESS : EXIT_FAILURE;
}
