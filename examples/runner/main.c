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

static void check(crowd_world *world, const options *o)
{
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
