/* The DIS federate with no network, clock or terminal: what it sends is read back, and dropped. */
#ifndef TESTS_FUZZ_FEDERATION_H
#define TESTS_FUZZ_FEDERATION_H

#include "../../examples/dis/federate.h"

crowd_world *federation_world(void);

/* Reads the file that is being served. False if that was refused, as it should be, with a reason.
 */
bool federation_read_mapping(crowd_world *world, mapping *m);

/* It takes over the world and the mapping, and leaving frees them. */
federate federation_join(crowd_world *world, mapping m);
void federation_tick(federate *f);
void federation_leave(federate *f);

#endif
