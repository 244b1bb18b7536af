/* The table of commands, and the steps they share. */
#include "driver/command.h"

#include "analysis/verifier.h"
#include "ir/parser.h"
#include "transforms/mend_dispatches.h"

const Command *const ehc_commands[] = {&ehc_compile_command, &ehc_opt_command, &ehc_run_command,
                                       NULL};

const Command *ehc_find_command(const char *name)
{
    const Command *const *command = ehc_commands;
    while (*command && strcmp((*command)->name, name) != 0)
        command++;
    return *command;
}

Module *ehc_load_module(Session *session)
{
    ehc_read_input(&session->context, &session->input, session->request.input);
    session->context.source = &session->input.source;
    ehc_parse_module(&session->module, session->input.source, session->request.target);
    ehc_mend_dispatches(&session->module);
    ehc_verify_module(&session->module);
    return &session->module;
}
