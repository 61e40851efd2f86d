/* Hands each PDU that arrives to the part that deals with its kind. */
#ifndef DIS_HEARING_H
#define DIS_HEARING_H

#include "federate.h"

/* `time` is in seconds on the world's clock. */
void hear_datagram(federate *f, const uint8_t *datagram, size_t size, double time);

#endif
