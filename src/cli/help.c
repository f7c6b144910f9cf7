#include "cli/help.h"

#include <string.h>

#include "base/memory.h"

enum { LINE_WIDTH = 80, OPTION_HELP_COLUMN = 24 };

/* Continues a line that has reached column `indent`, and starts each further line there. */
static void append_wrapped(Text *help, const char *words, int indent)
{
    int column = indent;
    while (*words) {
        int length = (int)strcspn(words, " ");
        if (column > indent && column + 1 + length > LINE_WIDTH) {
            text_printf(help, "\n%*s", indent, "");
            column = indent;
        }
        int gap = column > indent;
        text_printf(help, "%*s%.*s", gap, "", length, words);
        column += gap + length;
        words += length;
        words += strspn(words, " ");
    }
    text_append(help, "\n");
}

static void append_option(Text *help, const Option *option)
{
    Text label = {0}, meaning = {0};
    if (option->letter) text_printf(&label, "-%c, ", option->letter);
    text_printf(&label, "--%s", option->name);
    if (option->value_name) text_printf(&label, " %s", option->value_name);
    option_explain(option, &meaning);
    text_printf(help, "  %-*s ", OPTION_HELP_COLUMN - 3, text_string(&label));
    append_wrapped(help, text_string(&meaning), OPTION_HELP_COLUMN);
    text_free(&label);
    text_free(&meaning);
}

void help_write_overview(Text *help)
{
    text_append(help, "sploosh simulates water and renders it, the same to the bit on every machine.\n\n"
                      "Usage: sploosh COMMAND [OPTIONS]\n\nCommands:\n");
    for (const Command *const *command = COMMANDS; *command; command++)
        text_printf(help, "  %-8s %s\n", (*command)->name, (*command)->summary);
    text_append(help, "\nExample:\n"
                      "  sploosh init rock > rock.json\n"
                      "  sploosh render rock.json\n\n"
                      "sploosh COMMAND --help lists a command's options; sploosh --version prints the\n"
                      "version. Exit codes: 0 done, 1 differences or failed runs, 2 bad usage or\n"
                      "input, 3 failed while running.\n");
}

void help_write_command(const Command *command, Text *help)
{
    text_printf(help, "Usage: sploosh %s %s%s[OPTIONS]\n\n", command->name, command->operands,
                *command->operands ? " " : "");
    append_wrapped(help, command->description, 0);
    text_append(help, "\nOptions:\n");
    for (const OptionId *id = command->options; *id; id++)
        append_option(help, &OPTIONS[*id]);
    text_append(help, command->examples[1] ? "\nExamples:\n" : "\nExample:\n");
    for (size_t i = 0; i < COUNT_OF(command->examples) && command->examples[i]; i++)
        text_printf(help, "  %s\n", command->examples[i]);
}
