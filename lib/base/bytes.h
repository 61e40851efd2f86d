/* Hashing and growing runs of bytes. */
#ifndef BASE_BYTES_H
#define BASE_BYTES_H

#include <stddef.h>
#include <stdint.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "hashes and snapshots assume a little-endian processor"
#endif

/* Changing any one 8-byte word always changes the result. Not for secrets. It is the
 * checksum of snapshots, and so can never change. */
uint64_t hash_bytes(uint64_t hash, const void *data, size_t size);

/* Writes what fits and counts it all, so that the same code can measure and then fill. */
typedef struct byte_sink {
    unsigned char *data;
    size_t capacity;
    size_t size;
} byte_sink;

void sink_bytes(byte_sink *sink, const void *data, size_t size);
void sink_text(byte_sink *sink, const char *text);

#endif
