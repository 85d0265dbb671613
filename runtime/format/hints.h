/* What the core tells the compiler about speed and size. None of it changes a result, so a compiler
 * that knows only ISO C does without. */
#ifndef ACC_FORMAT_HINTS_H
#define ACC_FORMAT_HINTS_H

#if defined(__GNUC__) && !defined(ACC_NO_HINTS)

#define ALWAYS_INLINE __attribute__((always_inline)) static inline
#define NEVER_INLINE __attribute__((noinline))
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define UNREACHABLE() __builtin_unreachable()
#define MAYBE_UNUSED __attribute__((unused))

/* For a function that takes little of any frame. It is compiled for size, and so is any static
 * function that only such functions call. */
#define COLD __attribute__((cold))

#else

#define ALWAYS_INLINE static inline
#define NEVER_INLINE
#define UNLIKELY(condition) (condition)
#define UNREACHABLE() ((void)0)
#define MAYBE_UNUSED
#define COLD

#endif

#endif
