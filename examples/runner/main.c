/* The crowdsim command. */
#include "cast.h"
#include "load.h"
#include "messages.h"
#include "run.h"
#include "system.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern const char scenario_schema_json[];

/* Only the tactic in force is read, so each takes a loading of its own. */
static void check_tactic(options o, const char *name)
{
    size_t size = strlen(name) + sizeof "tactic=\"\"";
    char *setting = resize(NULL, size, 1);
    const char *quote = strpbrk(name, "\"\\") ? "" : "\""; /* or "2" would be a number */
    snprintf(setting, size, "tactic=%s%s%s", quote, name, quote);
    const char **overrides = resize(NULL, o.override_count + 1, sizeof *overrides);
    for (uint32_t i = 0; i < o.override_count; i++)
        overrides[i] = o.overrides[i];
    overrides[o.override_count++] = setting;
    o.overrides = overrides;
    crowd_world_destroy(load_world(&o));
    free((void *)overrides);
    free(setting);
}

static void check(crowd_world *world, const options *o)
{
    for (uint32_t i = 0; crowd_name(world, CROWD_NAMES_TACTIC, i); i++)
        check_tactic(*o, crowd_name(world, CROWD_NAMES_TACTIC, i));
    crowd_world_info info = info_of(world);
    printf("%s is valid: %" PRIu32 " agent%s, %.12g s\n", o->scenario, info.agents,
           info.agents == 1 ? "" : "s", info.duration);
}

static void print_model(crowd_world *world, const options *o)
{
    (void)o;
    size_t size;
    must(world, crowd_get_model(world, NULL, 0, &size));
    char *text = resize(NULL, size, 1);
    must(world, crowd_get_model(world, text, size, &size));
    printf("%s%s", text, size > 1 && text[size - 2] == '\n' ? "" : "\n");
    free(text);
}

static void with_world(const options *o, void (*use)(crowd_world *, const options *))
{
    crowd_world *world = load_world(o);
    use(world, o);
    crowd_world_destroy(world);
}

static void list(void)
{
    for (uint32_t i = 0; crowd_builtin_scenario_name(i); i++)
        puts(crowd_builtin_scenario_name(i));
}

static void show(const char *name)
{
    for (uint32_t i = 0; crowd_builtin_scenario_name(i); i++) {
        if (strcmp(crowd_builtin_scenario_name(i), name) == 0) {
            fputs(crowd_builtin_scenario_text(i), stdout);
            return;
        }
    }
    quit(EXIT_BAD_INPUT, "no built-in scenario is called \"%s\"; crowdsim list names them", name);
}

int main(int count, char **arguments)
{
    prepare_streams();
    options o;
    options_read(&o, count, arguments);
    switch (o.command) {
    case RUN:
        with_world(&o, run);
        break;
    case CHECK:
        with_world(&o, check);
        break;
    case MODEL:
        with_world(&o, print_model);
        break;
    case SCHEMA:
        fputs(scenario_schema_json, stdout);
        break;
    case CAST:
        cast(&o);
        break;
    case LIST:
        list();
        break;
    case SHOW:
        show(o.scenario);
        break;
    case HELP:
        fputs(usage, stdout);
        break;
    case VERSION:
        printf("crowdsim %s\n", crowd_version_string());
        break;
    }
    options_release(&o);
    if (fflush(stdout) != 0 || ferror(stdout))
        quit(EXIT_FAILURE, "cannot write to standard output: %s", strerror(errno));
    return EXIT_SUCCESS;
}
