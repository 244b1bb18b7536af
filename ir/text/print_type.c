/* Writing types. */
#include "ir/text/print.h"

static const char *const brackets[][2] = {[SHAPE_VECTOR] = {"<", ">"},
                                          [SHAPE_ARRAY] = {"[", "]"},
                                          [SHAPE_STRUCT] = {"{ ", " }"},
                                          [SHAPE_PACKED_STRUCT] = {"<{ ", " }>"}};

void ehc_print_opening(const Printer *printer, const Type *type)
{
    print(printer, brackets[type->shape][0]);
}

void ehc_print_closing(const Printer *printer, const Type *type)
{
    print(printer, brackets[type->shape][1]);
}

void ehc_print_struct_body(const Printer *printer, const Type *type)
{
    if (type->shape == SHAPE_OPAQUE) {
        print(printer, "opaque");
        return;
    }
    ehc_print_opening(printer, type);
    for (uint32_t i = 0; i < type->count; i++) {
        print_separator(printer, i);
        ehc_print_type(printer, type->fields[i].type);
    }
    ehc_print_closing(printer, type);
}

void ehc_print_type(const Printer *printer, TypeId type)
{
    static const char *const others[] = {"float", "double", "ptr", "token"};
    const Type *described = type_at(printer->module, type);
    if (is_integer_type(type)) {
        ehc_put_format(printer->out, "i%u", (unsigned)type);
    } else if (!is_aggregate_type(type)) {
        print(printer, type == TYPE_VOID ? "void" : others[type - TYPE_FLOAT]);
    } else if (described->name != NO_NAME) {
        ehc_print_name(printer->out, "%", name_text(&printer->module->names, described->name));
    } else if (described->element != TYPE_VOID) {
        ehc_print_opening(printer, described);
        ehc_put_format(printer->out, "%u x ", described->count);
        ehc_print_type(printer, described->element);
        ehc_print_closing(printer, described);
    } else {
        ehc_print_struct_body(printer, described);
    }
}

const char *ehc_describe_type(const Module *module, TypeId type)
{
    Buffer text = {.arena = &module->context->scratch};
    ehc_print_type(&(Printer){.out = &text, .module = module}, type);
    return ehc_buffer_string(&text);
}
