/* Matches the names of files against patterns, in which * is any characters but / and ? is one. */
#ifndef ACC_ART_PATTERNS_H
#define ACC_ART_PATTERNS_H

#include <stdbool.h>

/* These two match a name against the pattern up to its first /. The first ignores case from
 * `any_case` on, which points into the name. */
bool pattern_matches(const char *pattern, const char *name, const char *any_case);
bool pattern_matches_in_any_case(const char *pattern, const char *name);

/* Whether the last parts of a path match all the parts of a pattern. */
bool pattern_matches_end(const char *pattern, const char *path);

/* A quick look at the plain ASCII with which both start. False if no case of the name can match. */
bool pattern_may_match(const char *pattern, const char *name);

#endif
