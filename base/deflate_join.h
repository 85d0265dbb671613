/* Lets deflate streams that were made apart be joined into one. libdeflate can only end a stream.
 */
#ifndef ACC_BASE_DEFLATE_JOIN_H
#define ACC_BASE_DEFLATE_JOIN_H

#include <stddef.h>
#include <stdint.h>

enum { DEFLATE_JOIN_ROOM = 16 }; /* bytes that must be free after a stream */

/* Rewrites the raw stream of `plain` so that another can follow it, and gives its new size.
 * `scratch` has room for `plain_size` bytes. */
size_t deflate_leave_open(uint8_t *stream, size_t size, const uint8_t *plain, size_t plain_size,
                          uint8_t *scratch);

#endif
