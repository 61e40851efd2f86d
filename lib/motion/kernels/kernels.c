/* Compiled once per level, with KERNELS naming the table. */
#include "motion/kernels/look.h"
#include "motion/kernels/pace.h"
#include "motion/kernels/separate.h"
#include "motion/kernels/step.h"

extern const kernels KERNELS;
const kernels KERNELS = {set_courses, look, draw_noise, set_paces, advise, step, separate};
