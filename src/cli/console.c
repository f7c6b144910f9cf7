#include "cli/console.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

Status console_write(Text *data, Diagnostics *diagnostics)
{
    Status status = STATUS_OK;
    if (fwrite(text_string(data), 1, data->length, stdout) != data->length || fflush(stdout) != 0)
        status = diagnostics_fail(diagnostics, STATUS_FAILED, "cannot write to standard output: %s",
                                  strerror(errno));
    text_free(data);
    return status;
}

void console_report(Diagnostics *diagnostics, bool quiet)
{
    Text lines = {0};
    diagnostics_format(diagnostics, quiet ? SEVERITY_ERROR : SEVERITY_WARNING, &lines);
    (void)fputs(text_string(&lines), stderr);
    text_free(&lines);
    diagnostics_free(diagnostics);
}
