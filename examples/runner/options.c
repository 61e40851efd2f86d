#include "options.h"

#include "messages.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_SECONDS 1e8
#define MAX_SEED 1e15
#define MAX_THREADS 256
#define MAX_FPS 1000
#define MAX_WEIGHT 1e6
#define BIT(command) (1U << (command))
#define LOADERS (BIT(RUN) | BIT(CHECK) | BIT(MODEL))

const char usage[] =
    "Usage:\n"
    "  crowdsim run SCENARIO [OPTION]...   simulate, and print a summary\n"
    "  crowdsim check SCENARIO             report mistakes, and warn of what may be\n"
    "  crowdsim list                       name the built-in scenarios\n"
    "  crowdsim show NAME                  print one, to start your own from\n"
    "  crowdsim model [SCENARIO]           print the rules, trees and weapons in force\n"
    "  crowdsim schema                     print the JSON Schema of scenarios, for editors\n"
    "  crowdsim cast --target T            choose acts that unsettle by T, from 0 to 1\n"
    "  crowdsim --help | --version\n"
    "\n"
    "SCENARIO is a file or a built-in name.\n"
    "\n"
    "Options of run, check and model:\n"
    "  --seed N              replace the scenario's seed\n"
    "  --set KEY.PATH=VALUE  replace any value, as in crowds.0.count=500; repeatable\n"
    "\n"
    "Options of run:\n"
    "  --duration S          the simulated time at which to stop\n"
    "  --threads N           default 1; results do not depend on it\n"
    "  --simd LEVEL          scalar, sse2, avx2, neon or best (the default); likewise\n"
    "  --fps N               step in N even frames a second, as a game would, and time them\n"
    "  --json                print the summary as JSON\n"
    "  --csv FILE            write a row per agent and sample; - is standard output\n"
    "  --every S             seconds between those samples; default 1\n"
    "  --fields A,B          more columns in those rows: any field, by its name\n"
    "  --events FILE         write a row per event\n"
    "  --html FILE           write a page that replays the run\n"
    "  --save FILE           write a snapshot of the world as the run leaves it\n"
    "  --resume FILE         go on from a snapshot; SCENARIO may then be left out\n"
    "  --branch N            give that snapshot another future, with this seed\n"
    "\n"
    "Options of cast, which also takes --seed and --json:\n"
    "  --count N             characters; default 10\n"
    "  --ratings CSV         your ratings or questionnaire answers, in place of the\n"
    "                        built-in ones: model-labelled, not measured on people\n"
    "  --with-builtin        keep the built-in ratings of acts that CSV leaves out\n"
    "  --variance V          the variance to aim for; default 0.5, the most possible\n"
    "  --affect-weight W     the cost of missing the target; default 1\n"
    "  --variance-weight W   the cost of missing the variance; default 0.1\n"
    "  --duplicate-weight W  the cost of repeating acts; default 0.1\n"
    "  --list                print the ratings as CSV, and choose nothing\n"
    "\n"
    "Example:\n"
    "  crowdsim run market-tear-gas --html market.html\n"
    "\n"
    "Exits with 0 on success, 2 on bad input and 1 on any other failure.\n";

static const char *const commands[] = {"run",    "check", "list", "show",   "model",
                                       "schema", "cast",  "help", "version"};

typedef enum flag {
    SEED,
    SET,
    DURATION,
    THREADS,
    SIMD,
    FPS,
    JSON,
    CSV,
    EVERY,
    FIELDS,
    EVENTS,
    HTML,
    SAVE,
    RESUME,
    BRANCH,
    TARGET,
    COUNT,
    RATINGS,
    WITH_BUILTIN,
    VARIANCE,
    AFFECT_WEIGHT,
    VARIANCE_WEIGHT,
    DUPLICATE_WEIGHT,
    LIST_RATINGS
} flag;

static const struct {
    const char *name;
    unsigned commands;
} flags[] = {
    [SEED] = {"--seed", LOADERS | BIT(CAST)},
    [SET] = {"--set", LOADERS},
    [DURATION] = {"--duration", BIT(RUN)},
    [THREADS] = {"--threads", BIT(RUN)},
    [SIMD] = {"--simd", BIT(RUN)},
    [FPS] = {"--fps", BIT(RUN)},
    [JSON] = {"--json", BIT(RUN) | BIT(CAST)},
    [CSV] = {"--csv", BIT(RUN)},
    [EVERY] = {"--every", BIT(RUN)},
    [FIELDS] = {"--fields", BIT(RUN)},
    [EVENTS] = {"--events", BIT(RUN)},
    [HTML] = {"--html", BIT(RUN)},
    [SAVE] = {"--save", BIT(RUN)},
    [RESUME] = {"--resume", BIT(RUN)},
    [BRANCH] = {"--branch", BIT(RUN)},
    [TARGET] = {"--target", BIT(CAST)},
    [COUNT] = {"--count", BIT(CAST)},
    [RATINGS] = {"--ratings", BIT(CAST)},
    [WITH_BUILTIN] = {"--with-builtin", BIT(CAST)},
    [VARIANCE] = {"--variance", BIT(CAST)},
    [AFFECT_WEIGHT] = {"--affect-weight", BIT(CAST)},
    [VARIANCE_WEIGHT] = {"--variance-weight", BIT(CAST)},
    [DUPLICATE_WEIGHT] = {"--duplicate-weight", BIT(CAST)},
    [LIST_RATINGS] = {"--list", BIT(CAST)},
};

static command find_command(const char *word)
{
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++)
        if (strcmp(word, commands[i]) == 0)
            return (command)i;
    quit(EXIT_BAD_INPUT, "unknown command \"%s\"; start with run, check, list, show, model or cast",
         word);
}

static flag find_flag(const options *o, const char *argument)
{
    size_t length = strcspn(argument, "=");
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++) {
        if (strlen(flags[i].name) != length || strncmp(argument, flags[i].name, length) != 0)
            continue;
        if (!(flags[i].commands & BIT(o->command)))
            quit(EXIT_BAD_INPUT, "%s is not an option of %s", flags[i].name, commands[o->command]);
        return (flag)i;
    }
    quit(EXIT_BAD_INPUT, "unknown option %.*s; crowdsim --help lists them", (int)length, argument);
}

/* NaN for anything but a plain decimal number. */
static double number_in(const char *text)
{
    char *end;
    double number = strtod(text, &end);
    return end == text || *end || strpbrk(text, "xX") ? NAN : number;
}

static double read_whole(flag f, const char *text, double low, double high)
{
    double number = number_in(text);
    if (!(number >= low && number <= high) || number != floor(number))
        quit(EXIT_BAD_INPUT, "%s takes a whole number from %.0f to %.0f, not \"%s\"", flags[f].name,
             low, high, text);
    return number;
}

static double read_seconds(flag f, const char *text, double low)
{
    double number = number_in(text);
    if (!(number >= low && number <= MAX_SECONDS))
        quit(EXIT_BAD_INPUT, "%s takes seconds from %g to %.0f, such as 2.5, not \"%s\"",
             flags[f].name, low, MAX_SECONDS, text);
    return number;
}

static double read_up_to(flag f, const char *text, double high)
{
    double number = number_in(text);
    if (!(number >= 0 && number <= high))
        quit(EXIT_BAD_INPUT, "%s takes a number from 0 to %.0f, such as 0.3, not \"%s\"",
             flags[f].name, high, text);
    return number;
}

static void read_path(flag f, const char *text, const char **path)
{
    if (*path)
        quit(EXIT_BAD_INPUT, "%s is given twice", flags[f].name);
    *path = text;
}

static void read_value(options *o, flag f, const char *text)
{
    const char **paths[] = {
        [CSV] = &o->csv,   [FIELDS] = &o->fields, [EVENTS] = &o->events,  [HTML] = &o->html,
        [SAVE] = &o->save, [RESUME] = &o->resume, [RATINGS] = &o->ratings};
    double *numbers[] = {[TARGET] = &o->cast.target,
                         [VARIANCE] = &o->cast.target_variance,
                         [AFFECT_WEIGHT] = &o->cast.affect_weight,
                         [VARIANCE_WEIGHT] = &o->cast.variance_weight,
                         [DUPLICATE_WEIGHT] = &o->cast.duplicate_weight};
    switch (f) {
    case SEED:
        o->cast.seed = (uint64_t)read_whole(f, text, 0, MAX_SEED);
        snprintf(o->seed_override, sizeof o->seed_override, "seed=%.0f", (double)o->cast.seed);
        break;
    case BRANCH:
        o->branch = (uint64_t)read_whole(f, text, 0, MAX_SEED);
        o->branches = true;
        break;
    case COUNT:
        o->cast.count = (uint32_t)read_whole(f, text, 1, CROWD_MAX_CAST);
        break;
    case TARGET:
    case VARIANCE:
        *numbers[f] = read_up_to(f, text, 1);
        break;
    case AFFECT_WEIGHT:
    case VARIANCE_WEIGHT:
    case DUPLICATE_WEIGHT:
        *numbers[f] = read_up_to(f, text, MAX_WEIGHT);
        break;
    case SET:
        o->overrides[o->override_count++] = text;
        break;
    case DURATION:
        o->duration = read_seconds(f, text, 0);
        break;
    case EVERY:
        o->every = read_seconds(f, text, 0.001);
        break;
    case THREADS:
        o->threads = (uint32_t)read_whole(f, text, 1, MAX_THREADS);
        break;
    case FPS:
        o->fps = read_whole(f, text, 1, MAX_FPS);
        break;
    case SIMD:
        if (crowd_lookup(NULL, CROWD_NAMES_SIMD, text, &o->simd) != CROWD_OK)
            quit(EXIT_BAD_INPUT, "--simd takes scalar, sse2, avx2, neon or best, not \"%s\"", text);
        break;
    default:
        read_path(f, text, paths[f]);
    }
}

/* Returns how many arguments it took after the first. The list ends with NULL. */
static int read_flag(options *o, char **arguments)
{
    flag f = find_flag(o, arguments[0]);
    const char *equals = strchr(arguments[0], '=');
    if (f == JSON || f == LIST_RATINGS || f == WITH_BUILTIN) {
        if (equals)
            quit(EXIT_BAD_INPUT, "%s takes no value%s", flags[f].name,
                 f == WITH_BUILTIN ? "" : "; it prints to standard output");
        *(f == JSON ? &o->json : f == LIST_RATINGS ? &o->list_ratings : &o->with_builtin) = true;
        return 0;
    }
    const char *value = equals ? equals + 1 : arguments[1];
    if (!value || !*value || (!equals && strncmp(value, "--", 2) == 0))
        quit(EXIT_BAD_INPUT, "%s needs a value", flags[f].name);
    read_value(o, f, value);
    return !equals;
}

static void check_cast(const options *o)
{
    if (o->list_ratings && (o->json || o->cast.target >= 0))
        quit(EXIT_BAD_INPUT, "--list prints the ratings as CSV, so takes no --target or --json");
    if (!o->list_ratings && o->cast.target < 0)
        quit(EXIT_BAD_INPUT, "cast needs --target, from 0 (at ease) to 1 (most unsettling)");
}

static void check_together(const options *o)
{
    if (o->command == CAST) {
        check_cast(o);
        return;
    }
    bool needs_scenario = BIT(o->command) & (BIT(RUN) | BIT(CHECK) | BIT(SHOW)) && !o->resume;
    if (needs_scenario && !o->scenario)
        quit(EXIT_BAD_INPUT, "%s needs a scenario; crowdsim list names the built-in ones",
             commands[o->command]);
    if (o->resume && o->override_count)
        quit(EXIT_BAD_INPUT, "--seed and --set cannot go with --resume: a snapshot keeps its own; "
                             "--branch gives it another future");
    if (o->branches && !o->resume)
        quit(EXIT_BAD_INPUT, "--branch goes with --resume; for a whole run, give --seed");
    if (!o->scenario && o->override_count)
        quit(EXIT_BAD_INPUT, "--seed and --set need a scenario to change");
    if (o->fields && !o->csv)
        quit(EXIT_BAD_INPUT, "--fields adds columns to --csv, so give that too");
    if (o->every > 0 && !o->csv)
        say("--every has no effect without --csv");
}

/* --help and --version answer wherever they stand, whatever else is wrong. */
static command choose_command(int count, char **arguments)
{
    for (int i = 1; i < count && strcmp(arguments[i], "--") != 0; i++) {
        if (strcmp(arguments[i], "--help") == 0 || strcmp(arguments[i], "-h") == 0)
            return HELP;
        if (strcmp(arguments[i], "--version") == 0)
            return VERSION;
    }
    if (count < 2)
        quit(EXIT_BAD_INPUT, "a command is needed\n\n%.*s", (int)strlen(usage) - 1, usage);
    return find_command(arguments[1]);
}

void options_read(options *o, int count, char **arguments)
{
    *o = (options){.command = choose_command(count, arguments), .threads = 1, .duration = -1};
    if (o->command == HELP || o->command == VERSION)
        return;
    o->cast = crowd_cast_def_default();
    o->cast.target = -1;
    o->overrides = resize(NULL, (size_t)count, sizeof *o->overrides);
    bool flags_ended = false;
    for (int i = 2; i < count; i++) {
        if (!flags_ended && strcmp(arguments[i], "--") == 0)
            flags_ended = true;
        else if (!flags_ended && arguments[i][0] == '-')
            i += read_flag(o, arguments + i);
        else if (o->scenario || !(BIT(o->command) & (LOADERS | BIT(SHOW))))
            quit(EXIT_BAD_INPUT, "unexpected argument \"%s\"; see crowdsim --help", arguments[i]);
        else
            o->scenario = arguments[i];
    }
    if (o->seed_override[0])
        o->overrides[o->override_count++] = o->seed_override;
    check_together(o);
    o->every = o->every > 0 ? o->every : 1;
}

void options_release(options *o)
{
    free(o->overrides);
}
