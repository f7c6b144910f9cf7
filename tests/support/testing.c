#include "support/testing.h"

void check_between(double actual, double low, double high, const char *expression, const char *file, int line)
{
    if (actual >= low && actual <= high) return;
    print_error("%s is %.9g, not from %.9g to %.9g\n", expression, actual, low, high);
    _fail(file, line);
}

void check_contains(const char *text, const char *part, const char *file, int line)
{
    if (strstr(text, part)) return;
    print_error("\"%s\" is not in:\n%s\n", part, text);
    _fail(file, line);
}
