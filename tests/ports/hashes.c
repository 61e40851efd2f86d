/* Prints the state hash of each built-in scenario on the way and at its end, for comparing one
 * platform with another. Its arguments are the SIMD level that must be in use, the threads,
 * and optionally the most seconds to run each for. */
#include <crowdsim/crowdsim.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CHECKPOINTS = 4 };

/* The built-in scenarios have few people, and little pushing. */
static const char throng[] =
    "{\"crowdsim\": 1, \"duration\": 60, \"crowds\": [{\"name\": \"all\", \"role\": \"walker\","
    " \"count\": 300, \"area\": {\"box\": [10, -10, 30, 10]}, \"goal\": [0, 0]}]}";

static int print_hashes(const char *name, const char *text, const char *simd, uint32_t threads,
                        double longest)
{
    char reason[256];
    crowd_world_def def = crowd_world_def_default();
    def.threads = threads;
    def.error = reason;
    def.error_capacity = sizeof reason;
    crowd_scenario_def scenario = crowd_scenario_def_default();
    scenario.source = name;
    scenario.text = text;
    crowd_world *world;
    if (crowd_world_load(&scenario, &def, &world) != CROWD_OK)
        return fprintf(stderr, "%s\n", reason);
    crowd_world_info info = {.size = sizeof info};
    crowd_status status = crowd_get_info(world, &info);
    const char *used = crowd_name(NULL, CROWD_NAMES_SIMD, info.simd);
    printf("%s", name);
    for (int i = 0; i < CHECKPOINTS && status == CROWD_OK; i++) {
        uint64_t hash = 0;
        status =
            crowd_step(world, (info.duration < longest ? info.duration : longest) / CHECKPOINTS) |
            crowd_state_hash(world, &hash);
        printf(" %016" PRIx64, hash);
    }
    printf("\n");
    crowd_world_destroy(world);
    if (strcmp(simd, "any") != 0 && strcmp(simd, used) != 0)
        return fprintf(stderr, "the kernels in use are %s, not %s\n", used, simd);
    return status;
}

int main(int count, char **arguments)
{
    if (count != 3 && count != 4) {
        fputs("usage: hashes SIMD|any THREADS [SECONDS]\n", stderr);
        return EXIT_FAILURE;
    }
    uint32_t threads = (uint32_t)strtoul(arguments[2], NULL, 10);
    double longest = count == 4 ? strtod(arguments[3], NULL) : 1e9;
    for (uint32_t i = 0; crowd_builtin_scenario_name(i); i++)
        if (print_hashes(crowd_builtin_scenario_name(i), NULL, arguments[1], threads, longest) != 0)
            return EXIT_FAILURE;
    return print_hashes("throng", throng, arguments[1], threads, longest) ? EXIT_FAILURE
                                                                          : EXIT_SUCCESS;
}
