/* What --help prints, made from the tables of commands and options. */
#pragma once

#include "cli/command.h"

void help_write_overview(Text *help);
void help_write_command(const Command *command, Text *help);
