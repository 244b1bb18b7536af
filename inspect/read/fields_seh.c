/* The fields of the scope tables of structured exception handling. */
#include "inspect/read/field_reader.h"

static void read_filter(FieldReader *reader, const char *name)
{
    const Reference filter = ehc_address_field(reader, name);
    if (filter.symbol != NO_SYMBOL)
        ehc_field_means(reader, "the filter, which is asked before anything is unwound");
    else if (filter.offset == 0)
        ehc_field_means(reader, "no filter, which marks a __finally");
    else
        ehc_field_means(reader, "no filter to ask: this __except takes every exception");
}

static Reference read_handler(FieldReader *reader, const char *name, const DecodedScope *scope)
{
    const Reference handler = ehc_address_field(reader, name);
    ehc_field_means(reader, scope->is_finally ? "the __finally funclet, called while unwinding"
                                              : "the __except block, jumped to after unwinding");
    return handler;
}

static void read_x64_scopes(FieldReader *reader, const DecodedScopeTable *table)
{
    ehc_begin_table(reader, "ScopeTable", "which code each __try guards", table->address);
    ehc_begin_row(reader, "");
    ehc_number_field(reader, "Count");
    ehc_field_means(reader, "scopes follow, inner ones first");
    for (uint32_t i = 0; i < table->scopes.count; i++) {
        const DecodedScope *scope = &table->scopes.items[i];
        ehc_begin_row(reader, ehc_phrase(reader->arena, "scope %u", (unsigned)i))->code =
            scope->begin;
        ehc_address_field(reader, "BeginAddress");
        ehc_field_means(reader, "the first guarded byte");
        ehc_address_field(reader, "EndAddress");
        ehc_field_means(reader, "the first byte that is no longer guarded");
        if (scope->is_finally) {
            read_handler(reader, "HandlerAddress", scope);
            ehc_address_field(reader, "JumpTarget");
            ehc_field_means(reader, "nowhere to jump, which marks a __finally");
        } else {
            read_filter(reader, "HandlerAddress");
            read_handler(reader, "JumpTarget", scope);
        }
    }
}

static void read_cookie(FieldReader *reader, const char *name, const char *xor_name,
                        bool may_be_absent)
{
    const int offset = ehc_number_field(reader, name);
    const bool is_absent = may_be_absent && offset == NO_GS_COOKIE;
    if (is_absent)
        ehc_field_means(reader, "there is no cookie against buffer overruns");
    else
        ehc_field_means(reader, "the cookie at ebp%+d is checked before anything runs", offset);
    const int xor_offset = ehc_number_field(reader, xor_name);
    if (is_absent)
        ehc_field_means(reader, "unused");
    else
        ehc_field_means(reader, "it holds __security_cookie XOR the address ebp%+d", xor_offset);
}

static void read_x86_scopes(FieldReader *reader, const DecodedFunction *function)
{
    const DecodedScopeTable *table = function->scopes;
    ehc_begin_table(reader, "ScopeTable", "the __try that each state stands for", table->address);
    if (function->kind == FORMAT_HANDLER4) {
        ehc_begin_row(reader, "");
        read_cookie(reader, "GSCookieOffset", "GSCookieXOROffset", true);
        read_cookie(reader, "EHCookieOffset", "EHCookieXOROffset", false);
    }
    for (StateId state = 0; state < (StateId)table->scopes.count; state++) {
        TableRow *row = ehc_begin_row(reader, ehc_state_words(reader, state));
        row->first_state = row->last_state = state;
        const StateId enclosing = ehc_number_field(reader, "EnclosingLevel");
        ehc_field_means(reader, "leaving state %d goes on in %s", (int)state,
                        ehc_state_words(reader, enclosing));
        read_filter(reader, "FilterFunc");
        row->code = read_handler(reader, "HandlerFunc", &table->scopes.items[state]);
    }
}

void ehc_read_scope_fields(FieldReader *reader, const DecodedFunction *function)
{
    if (function->kind == FORMAT_SCOPES_X64)
        read_x64_scopes(reader, function->scopes);
    else
        read_x86_scopes(reader, function);
}
