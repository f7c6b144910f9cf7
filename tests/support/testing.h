/* cmocka, with the headers it needs and the assertions it lacks. */
#pragma once

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

/* Unlike assert_float_equal, these fail on NaN. */
#define assert_between(actual, low, high) check_between(actual, low, high, #actual, __FILE__, __LINE__)
#define assert_near(actual, expected, tolerance)                                                             \
    assert_between(actual, (double)(expected) - (tolerance), (double)(expected) + (tolerance))
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

void check_between(double actual, double low, double high, const char *expression, const char *file,
                   int line);
void check_contains(const char *text, const char *part, const char *file, int line);
