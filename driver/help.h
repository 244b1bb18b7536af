/* The help texts, made from the tables of commands and options. */
#ifndef EHC_DRIVER_HELP_H
#define EHC_DRIVER_HELP_H

#include "driver/command.h"

void ehc_put_program_help(Buffer *out);
void ehc_put_command_help(Buffer *out, const Command *command);

#endif
