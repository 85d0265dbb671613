/* Reads a chart a line at a time. A new word of the format is a row in `commands`. */
#include "chart.h"

#include <acc.h>
#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_BEAT 9999

typedef struct Reader {
    Chart *chart;
    ChartError *error;
    const char *at, *line_end;
    char word[32]; /* the last one read, in small letters; empty at the end of the line */
    double beat;
    Sound sounds[LANES];
} Reader;

__attribute__((format(printf, 2, 3))) static bool fail(Reader *reader, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reader->error->text, sizeof reader->error->text, format, arguments);
    va_end(arguments);
    return false;
}

static bool expected(Reader *reader, const char *what) {
    return *reader->word ? fail(reader, "expected %s, not '%s'", what, reader->word)
                         : fail(reader, "expected %s before the end of the line", what);
}

static bool skip(const char **at, const char *end, const char *text) {
    size_t size = strlen(text);
    bool found = (size_t)(end - *at) >= size && memcmp(*at, text, size) == 0;
    *at += found ? size : 0;
    return found;
}

static bool skip_space(Reader *reader) {
    const char **at = &reader->at, *end = reader->line_end;
    return skip(at, end, " ") || skip(at, end, "\t") || skip(at, end, "\xc2\xa0");
}

/* A comment begins only where a word could, which leaves the # in C#4 alone. */
static bool next_word(Reader *reader) {
    while (skip_space(reader))
        continue;
    if (skip(&reader->at, reader->line_end, "#") || skip(&reader->at, reader->line_end, "//"))
        reader->at = reader->line_end;
    size_t size = 0;
    while (reader->at < reader->line_end && !skip_space(reader)) {
        unsigned char byte = (unsigned char)*reader->at++;
        if (size < sizeof reader->word - 1)
            reader->word[size++] = isprint(byte) ? (char)tolower(byte) : '?';
        else
            reader->word[size - 1] = '?'; /* so that a word cut short matches nothing */
    }
    reader->word[size] = '\0';
    return size > 0;
}

static bool word_as_number(Reader *reader, const char *what, double low, double high,
                           double *number) {
    char *end, range[80];
    *number = strtod(reader->word, &end);
    if (*reader->word && !*end && *number >= low && *number <= high)
        return true;
    snprintf(range, sizeof range, "%s from %g to %g", what, low, high);
    return expected(reader, range);
}

static bool read_number(Reader *reader, const char *what, double low, double high, double *number) {
    next_word(reader);
    return word_as_number(reader, what, low, high, number);
}

static bool read_one_to_five(Reader *reader, const char *what, int32_t *number) {
    next_word(reader);
    *number = reader->word[0] - '0';
    return (*number >= 1 && *number <= 5 && !reader->word[1]) || expected(reader, what);
}

static bool read_lane(Reader *reader, int32_t *lane) {
    bool read = read_one_to_five(reader, "a lane from 1 to 5", lane);
    --*lane;
    return read;
}

static bool read_pitch(Reader *reader, int32_t *pitch) {
    static const char scale[] = "c d ef g a b";
    const char *letter = next_word(reader) ? strchr(scale, reader->word[0]) : NULL;
    int accidental = letter ? (reader->word[1] == '#') - (reader->word[1] == 'b') : 0;
    const char *octave = reader->word + 1 + abs(accidental);
    if (!letter || *octave < '0' || *octave > '8' || octave[1])
        return expected(reader, "a pitch such as C4, F#3 or Bb5");
    *pitch = 12 * (*octave - '0' + 1) + (int32_t)(letter - scale) + accidental;
    return true;
}

static bool read_sound(Reader *reader, Sound *sound) {
    static const char *const names[] = {
        [VOICE_LEAD] = "lead", [VOICE_BELL] = "bell",   [VOICE_BASS] = "bass", [VOICE_PAD] = "pad",
        [VOICE_KICK] = "kick", [VOICE_SNARE] = "snare", [VOICE_HAT] = "hat"};
    next_word(reader);
    for (size_t voice = 0; voice < sizeof names / sizeof *names; voice++) {
        if (strcmp(reader->word, names[voice]) == 0) {
            *sound = (Sound){.voice = (Voice)voice};
            return voice >= VOICE_KICK || read_pitch(reader, &sound->pitch);
        }
    }
    return expected(reader, "lead, bell, bass, pad, kick, snare or hat");
}

static int32_t frame_of(const Reader *reader, double beat) {
    return (int32_t)lround(beat * 60 * ACC_STEPS_PER_SECOND / reader->chart->tempo);
}

static bool add_note(Reader *reader, int32_t track_number, double beats) {
    Chart *chart = reader->chart;
    Track *track = &chart->tracks[track_number];
    Note note = {frame_of(reader, reader->beat), frame_of(reader, reader->beat + beats), {0}};
    if (track->count > 0 && note.start <= track->notes[track->count - 1].end)
        return fail(reader, "this overlaps the one before it in its lane");
    if (track->count == MAX_NOTES)
        return fail(reader, "more than %d notes in a lane, or as many bars", MAX_NOTES);
    if (track_number != BAR_TRACK) {
        note.sound = reader->sounds[track_number];
        note.sound.frames = note.end - note.start;
        chart->judgements += 1 + (note.end > note.start);
    }
    track->notes[track->count++] = note;
    chart->end = note.end > chart->end ? note.end : chart->end;
    return true;
}

static bool add_sounding(Reader *reader, int32_t lane) {
    Chart *chart = reader->chart;
    Sounding sounding = {.frame = frame_of(reader, reader->beat), .lane = lane};
    if (!read_sound(reader, &sounding.sound))
        return false;
    if (chart->sounding_count == MAX_SOUNDINGS)
        return fail(reader, "more than %d sounds", MAX_SOUNDINGS);
    if (lane != BACKING)
        reader->sounds[lane] = sounding.sound;
    chart->soundings[chart->sounding_count++] = sounding;
    chart->end = sounding.frame > chart->end ? sounding.frame : chart->end;
    return true;
}

/* In capitals, which are all that the fonts have. */
static bool read_title(Reader *reader) {
    char title[MAX_TITLE + 1] = "";
    for (size_t size = 0; next_word(reader);) {
        if (strchr(reader->word, '?') || size + (size > 0) + strlen(reader->word) > MAX_TITLE)
            return fail(reader, "a title is at most %d ASCII characters, and no '?'", MAX_TITLE);
        if (size > 0)
            title[size++] = ' ';
        for (const char *letter = reader->word; *letter; letter++)
            title[size++] = (char)toupper(*letter);
    }
    memcpy(reader->chart->title, title, sizeof title);
    return *title || expected(reader, "a title");
}

static bool read_tempo(Reader *reader) {
    return read_number(reader, "a tempo", 30, 400, &reader->chart->tempo);
}

static bool read_level(Reader *reader) {
    return read_one_to_five(reader, "a level from 1 to 5", &reader->chart->level);
}

static bool read_note(Reader *reader) {
    int32_t lane;
    return read_lane(reader, &lane) && add_note(reader, lane, 0);
}

static bool read_long(Reader *reader) {
    int32_t lane;
    double beats;
    return read_lane(reader, &lane) && read_number(reader, "a length in beats", 0.25, 64, &beats) &&
           add_note(reader, lane, beats);
}

static bool read_bar(Reader *reader) {
    return add_note(reader, BAR_TRACK, 0);
}

static bool read_speed(Reader *reader) {
    Chart *chart = reader->chart;
    Speed speed = {.frame = frame_of(reader, reader->beat)};
    if (!read_number(reader, "a speed", 0.25, 4, &speed.factor))
        return false;
    if (chart->speed_count == MAX_SPEEDS)
        return fail(reader, "more than %d changes of speed", MAX_SPEEDS);
    speed.distance = chart_distance(chart, speed.frame);
    chart->speeds[chart->speed_count++] = speed;
    return true;
}

static bool read_button_sound(Reader *reader) {
    int32_t lane;
    return read_lane(reader, &lane) && add_sounding(reader, lane);
}

static bool read_backing(Reader *reader) {
    return add_sounding(reader, BACKING);
}

static const struct Command {
    const char *word;
    bool timed; /* follows a beat */
    bool (*read)(Reader *);
} commands[] = {
    {"title", false, read_title}, {"tempo", false, read_tempo},       {"level", false, read_level},
    {"note", true, read_note},    {"long", true, read_long},          {"bar", true, read_bar},
    {"speed", true, read_speed},  {"sound", true, read_button_sound}, {"play", true, read_backing},
};

static bool read_command(Reader *reader, bool timed) {
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++)
        if (commands[i].timed == timed && strcmp(commands[i].word, reader->word) == 0)
            return commands[i].read(reader);
    return expected(reader, timed ? "note, long, bar, speed, sound or play"
                                  : "title, tempo, level or a beat");
}

static bool read_line(Reader *reader) {
    if (!next_word(reader))
        return true;
    double before = reader->beat;
    if (before < 0 && isalpha((unsigned char)reader->word[0]))
        return read_command(reader, false) &&
               (!next_word(reader) || expected(reader, "the end of the line"));
    if (!word_as_number(reader, "a beat", 0, MAX_BEAT, &reader->beat))
        return false;
    if (reader->beat < before)
        return fail(reader, "beat %g comes after beat %g; keep them in order", reader->beat,
                    before);
    while (next_word(reader))
        if (!read_command(reader, true))
            return false;
    return true;
}

bool chart_read(Chart *chart, const void *bytes, size_t size, ChartError *error) {
    const char *at = size ? bytes : "", *end = at + size;
    Reader reader = {.chart = chart, .error = error, .beat = -1};
    memset(chart, 0, sizeof *chart);
    strcpy(chart->title, "UNTITLED");
    chart->tempo = 120;
    chart->level = 1;
    for (int lane = 0; lane < LANES; lane++)
        reader.sounds[lane] = first_sound(lane);

    error->line = 1;
    if (skip(&at, end, "\xff\xfe") || skip(&at, end, "\xfe\xff"))
        return fail(&reader, "this file is UTF-16; save it as UTF-8");
    skip(&at, end, "\xef\xbb\xbf");
    for (; at < end; error->line += at < end) {
        for (reader.at = at; at < end && *at != '\r' && *at != '\n';)
            at++;
        reader.line_end = at;
        if (!read_line(&reader))
            return false;
        skip(&at, end, "\r");
        skip(&at, end, "\n");
    }
    return chart->judgements > 0 || fail(&reader, "the chart has no notes");
}

double chart_distance(const Chart *chart, int32_t frame) {
    uint32_t begun = 0; /* how many speeds have begun by then */
    for (uint32_t most = chart->speed_count; begun < most;) {
        uint32_t middle = (begun + most) / 2;
        if (chart->speeds[middle].frame <= frame)
            begun = middle + 1;
        else
            most = middle;
    }
    Speed speed = begun ? chart->speeds[begun - 1] : (Speed){.factor = 1};
    return speed.distance + (frame - speed.frame) * speed.factor;
}

Sound first_sound(int lane) {
    static const int32_t pentatonic[LANES] = {72, 74, 76, 79, 81};
    return (Sound){.voice = VOICE_BELL, .pitch = pentatonic[lane]};
}
