/* A small synthesiser for the sample games. */
#ifndef SAMPLES_SOUND_H
#define SAMPLES_SOUND_H

#include <stdint.h>

typedef enum Voice {
    VOICE_LEAD,
    VOICE_BELL,
    VOICE_BASS,
    VOICE_PAD,
    VOICE_KICK, /* from here on, the voices have no pitch */
    VOICE_SNARE,
    VOICE_HAT,
    VOICE_ZAP,
    VOICE_BOOM,
    VOICE_COUNT
} Voice;

typedef struct Sound {
    Voice voice;
    int32_t pitch;  /* in semitones; middle C is 60 */
    int32_t frames; /* how long it is held before it dies away */
} Sound;

typedef struct Speaker Speaker;

/* NULL where there is no audio device. The other calls take that, and do nothing. */
Speaker *speaker_open(void);
void speaker_play(Speaker *speaker, Sound sound);
void speaker_close(Speaker *speaker);

#endif
