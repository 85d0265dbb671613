/* A program that plays one sequence of sprites, so that a sequence is replayed, shown and exported
 * just as an event is. */
#ifndef ACC_RUN_SEQUENCE_PROGRAM_H
#define ACC_RUN_SEQUENCE_PROGRAM_H

#include <acc.h>

/* Its one event has the sequence's name, and draws each sprite at (0, 0) for that sprite's
 * duration. Gives the program's bytes, to be freed when it is no longer in use. */
void *sequence_program(acc_program *program, const acc_sprites *sprites, acc_sequence sequence);

/* The frame at which that sprite of the sequence, counted from 0, appears. */
uint32_t sequence_frame_of(const acc_sprites *sprites, acc_sequence sequence, uint32_t index);

#endif
