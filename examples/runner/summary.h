/* How a run ended, for a program or for a person. */
#ifndef RUNNER_SUMMARY_H
#define RUNNER_SUMMARY_H

#include "pacing.h"

#include <stdio.h>

void summary_write_json(FILE *file, crowd_world *world, effort spent);
void summary_write_text(FILE *file, crowd_world *world, effort spent);

#endif
