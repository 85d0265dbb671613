/* Each voice is one oscillator and some noise, mixed in SDL's audio thread. */
#include "sound.h"

#include <SDL.h>
#include <acc.h>
#include <math.h>
#include <stdlib.h>

enum { RATE = 44100, CHANNELS = 24 };

#define TURN 6.2831853f
#define SILENCE 0.0005f

typedef struct Timbre {
    float volume;
    float seconds;         /* to die away to a third */
    float ratio, richness; /* of a second sine, which bends the first one's phase */
    float hertz, glide;    /* with no pitch given: where it starts, and octaves a second */
    float noise, hiss;     /* the share of noise, and how bright it is; both 0 to 1 */
} Timbre;

static const Timbre timbres[VOICE_COUNT] = {
    [VOICE_LEAD] = {0.22f, 0.18f, .ratio = 1, .richness = 2.2f},
    [VOICE_BELL] = {0.24f, 0.35f, .ratio = 4, .richness = 1.1f},
    [VOICE_BASS] = {0.26f, 0.16f, .ratio = 1, .richness = 1.8f},
    [VOICE_PAD] = {0.07f, 0.90f, .ratio = 2, .richness = 0.7f},
    [VOICE_KICK] = {0.50f, 0.07f, .hertz = 150, .glide = -14},
    [VOICE_SNARE] = {0.26f, 0.05f, .hertz = 220, .glide = -4, .noise = 0.75f, .hiss = 0.6f},
    [VOICE_HAT] = {0.06f, 0.02f, .noise = 1, .hiss = 1},
    [VOICE_ZAP] = {0.05f, 0.04f, .ratio = 2, .richness = 1, .hertz = 1500, .glide = -18},
    [VOICE_BOOM] = {0.80f, 0.22f, .hertz = 90, .glide = -3, .noise = 0.8f, .hiss = 0.04f},
};

typedef struct Channel {
    const Timbre *timbre;
    float level, fade;        /* fade and glide multiply level and step, each sample */
    float phase, step, glide; /* in turns */
    float noise;
    int32_t age, held; /* in samples */
} Channel;

struct Speaker {
    SDL_AudioDeviceID device;
    uint32_t random;
    Channel channels[CHANNELS];
};

static float next_sample(Channel *channel, float white) {
    const Timbre *timbre = channel->timbre;
    float bend = timbre->richness * channel->level * sinf(TURN * timbre->ratio * channel->phase);
    float tone = sinf(TURN * channel->phase + bend);
    float attack = fminf(1, (float)channel->age / 64); /* a sudden start would click */
    channel->noise += (white - channel->noise) * timbre->hiss;
    channel->phase = fmodf(channel->phase + channel->step, 1);
    channel->step *= channel->glide;
    if (channel->age++ >= channel->held)
        channel->level *= channel->fade;
    return (tone + (channel->noise - tone) * timbre->noise) * timbre->volume * channel->level *
           attack;
}

static void mix(void *context, Uint8 *bytes, int size) {
    Speaker *speaker = context;
    float *samples = (float *)(void *)bytes;
    for (size_t i = 0; i < (size_t)size / sizeof *samples; i++) {
        speaker->random = speaker->random * 1664525 + 1013904223;
        float white = (float)speaker->random * 0x1p-31f - 1, sum = 0;
        for (int c = 0; c < CHANNELS; c++)
            if (speaker->channels[c].level > SILENCE)
                sum += next_sample(&speaker->channels[c], white);
        samples[i] = tanhf(sum); /* rounds off the peaks that would clip */
    }
}

Speaker *speaker_open(void) {
    Speaker *speaker = calloc(1, sizeof *speaker);
    SDL_AudioSpec spec = {.freq = RATE,
                          .format = AUDIO_F32SYS,
                          .channels = 1,
                          .samples = 512,
                          .callback = mix,
                          .userdata = speaker};
    if (speaker && SDL_InitSubSystem(SDL_INIT_AUDIO) == 0)
        speaker->device = SDL_OpenAudioDevice(NULL, 0, &spec, NULL, 0);
    if (!speaker || !speaker->device) {
        free(speaker);
        return NULL;
    }
    SDL_PauseAudioDevice(speaker->device, 0);
    return speaker;
}

void speaker_play(Speaker *speaker, Sound sound) {
    if (!speaker)
        return;
    const Timbre *timbre = &timbres[sound.voice];
    float hertz =
        sound.voice < VOICE_KICK ? 440 * exp2f((float)(sound.pitch - 69) / 12) : timbre->hertz;

    SDL_LockAudioDevice(speaker->device);
    Channel *quietest = speaker->channels;
    for (int c = 1; c < CHANNELS; c++)
        if (speaker->channels[c].level < quietest->level)
            quietest = &speaker->channels[c];
    *quietest = (Channel){.timbre = timbre,
                          .level = 1,
                          .fade = expf(-1 / (timbre->seconds * RATE)),
                          .step = hertz / RATE,
                          .glide = exp2f(timbre->glide / RATE),
                          .held = sound.frames * (RATE / ACC_STEPS_PER_SECOND)};
    SDL_UnlockAudioDevice(speaker->device);
}

void speaker_close(Speaker *speaker) {
    if (speaker)
        SDL_CloseAudioDevice(speaker->device);
    free(speaker);
}
