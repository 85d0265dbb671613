/* The target for the rhythm game's charts: one that is read must keep what chart.h promises. */
#include "samples/rhythm/chart.h"
#include "tests/fuzz/targets.h"

#include <string.h>

static void check_track(const Chart *chart, const Track *track) {
    REQUIRE(track->count <= MAX_NOTES);
    int32_t last_end = -1;
    for (const Note *note = track->notes; note < track->notes + track->count; note++) {
        REQUIRE(last_end < note->start && note->start <= note->end && note->end <= chart->end);
        REQUIRE(chart_distance(chart, last_end) < chart_distance(chart, note->start));
        last_end = note->end;
    }
}

void take_chart(Bytes input) {
    static Chart chart;
    ChartError error = {0};
    if (!chart_read(&chart, input.start, input.size, &error)) {
        REQUIRE(error.line >= 1 && error.line <= input.size + 1 && strlen(error.text) > 0);
        return;
    }
    REQUIRE(chart.judgements > 0 && strlen(chart.title) <= MAX_TITLE);
    for (int track = 0; track < TRACKS; track++)
        check_track(&chart, &chart.tracks[track]);
    for (uint32_t i = 0; i < chart.sounding_count; i++)
        REQUIRE(chart.soundings[i].lane >= BACKING && chart.soundings[i].lane < LANES);
}
