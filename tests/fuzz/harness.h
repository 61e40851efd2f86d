/* What the fuzz targets share. A failed assertion ends the run, as a sanitizer's finding does. */
#ifndef TESTS_FUZZ_HARNESS_H
#define TESTS_FUZZ_HARNESS_H

#include "support/exercise.h"

/* Each target defines this. A zero follows the `size` bytes. Returns whether it was accepted. */
bool try_input(char *input, size_t size);

/* Takes what comes before the next zero byte, or before the end. */
char *take_text(char **input, size_t *size);

/* Until this input is done, every path that is opened gives these bytes. Before it is called, no
 * path can be opened. */
void serve_as_every_file(const char *bytes, size_t size);

/* A refusal must be of a kind that input can cause, and give a reason. */
void assert_explained(crowd_status status, const char *reason);

/* A snapshot holds more than the state hash covers: areas, the timeline, the next ids. */
void assert_unchanged(crowd_world *world, saved before);

/* libFuzzer's own changes to bytes. Returns the new size. */
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

#endif
