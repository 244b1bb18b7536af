/* Calls and tail calls: the target, the state, and the result. Whoever removes the arguments, the
 * stack pointer is back in its place after each call. */
#include "codegen/x86/select/call.h"

#include "analysis/queries.h"
#include "codegen/coff/emitter_parts.h"

static void receive_result(const Call *call, ValueId id)
{
    Selector *selector = call->selector;
    const TypeId type = call->placer.signature->result.type;
    if (id == NO_VALUE || type == TYPE_VOID)
        return;
    const bool is_used = selector->facts[id].use_count > 0;
    const Register first = ehc_result_register(selector, id);
    if (call->result.is_indirect)
        ehc_load_value(selector, first, type, call->result_room);
    for (uint32_t i = 0; i < call->result.count; i++) {
        const uint32_t size = register_size(selector->machine, nth(first, i));
        if (call->result.parts[i].bank == BANK_X87)
            ehc_pop_x87(selector, nth(first, i), size);
        else if (is_used)
            move(selector, size, nth(first, i), in_register(ehc_result_place(&call->result, i)));
    }
}

Instruction *ehc_emit_call_to(Selector *selector, Operand target)
{
    Piece *piece = selector->piece;
    piece->outgoing_size = MAX(piece->outgoing_size, selector->machine->processor->home_space);
    return operate(selector, X_CALL, selector->word, NO_REGISTER, NO_REGISTER, target);
}

void ehc_call_with_rcx(Selector *selector, Operand target, Register argument)
{
    move(selector, selector->word, RCX, in_register(argument));
    Instruction *call = ehc_emit_call_to(selector, target);
    call->reads = ONLY(RCX);
    call->writes = selector->machine->processor->clobbered;
}

static void restore_stack_pointer(const Call *call, const Value *written)
{
    Selector *selector = call->selector;
    const int64_t excess =
        (int64_t)call->pushed_count * selector->word - ehc_popped_bytes(&call->placer);
    if (excess != 0 && !(written && never_returns(selector, written)))
        operate(selector, excess > 0 ? X_ADD : X_SUB, selector->word, RSP, RSP,
                immediate(MAX(excess, -excess)));
}

/* For inalloca the stack pointer is moved up to the block, which lies just above the usual area. */
static void finish_call(Call *call, Operand target, const Value *written, ValueId result)
{
    Selector *selector = call->selector;
    const uint32_t word = selector->word;
    const Register level = call->argument_block ? temporary(selector, word) : NO_REGISTER;
    if (level) {
        selector->machine->frame->has_frame_pointer = true;
        move(selector, word, level, in_register(RSP));
        ehc_copy_part(selector, RSP, call->argument_block, 0);
    } else if (call->pushed) {
        ehc_push_arguments(call);
    } else {
        const uint32_t size =
            MAX((uint32_t)call->placer.stack_size, ehc_popped_bytes(&call->placer));
        selector->piece->outgoing_size = MAX(selector->piece->outgoing_size, size);
    }
    const RegisterSet loaded = ehc_load_argument_registers(call);
    ehc_enter_call_state(selector, written);
    Instruction *instruction = ehc_emit_call_to(selector, target);
    instruction->variant = written && returns_twice(selector->function, written);
    instruction->reads = loaded;
    instruction->writes = selector->machine->processor->clobbered;
    if (level)
        move(selector, word, RSP, in_register(level));
    else
        restore_stack_pointer(call, written);
    receive_result(call, result);
}

/* A register to jump through that the epilogue leaves alone. */
static Register free_scratch(const Selector *selector, RegisterSet taken)
{
    const RegisterSet free = selector->machine->processor->clobbered & GENERAL_REGISTERS & ~taken;
    if (free == 0)
        FAIL_AT(selector->function, selector->current,
                "this musttail call leaves no register to jump through");
    return first_register(free);
}

static void finish_tail_call(const Call *call, Operand target)
{
    Selector *selector = call->selector;
    if (selector->machine->frame->forced_alignment != 0)
        FAIL_AT(selector->function, selector->current,
                "a function that realigns its stack, for a catch object or by an attribute, cannot "
                "make a musttail call");
    if (selector->machine->frame->kept & selector->machine->processor->clobbered)
        FAIL_AT(selector->function, selector->current,
                "a function that keeps all registers cannot make a musttail call");
    ehc_unlink_registration_node(selector);
    RegisterSet loaded = ehc_load_argument_registers(call);
    Register kept = selector->first_forwarded;
    for (RegisterSet rest = selector->forwarded; rest; rest &= rest - 1, kept++)
        move(selector, register_size(selector->machine, kept), first_register(rest),
             in_register(kept));
    loaded |= selector->forwarded;
    if (selector->machine->frame->tail_call_room >= PAGE_SIZE)
        FAIL_AT(selector->function, selector->current,
                "a tail call may pass at most 4 KiB more than its caller was given");
    if (target.form == FORM_REGISTER) {
        const Register through = free_scratch(selector, loaded);
        move(selector, selector->word, through, target);
        target = in_register(through);
    }
    emit_bare(selector, M_LEAVE)->immediate = (int32_t)call->lifted;
    operate(selector, X_TAIL_CALL, selector->word, NO_REGISTER, NO_REGISTER, target)->reads =
        loaded;
}

static Operand call_target(Selector *selector, GlobalId global)
{
    if (is_reached_by_pointer(global_at(selector->module, global)))
        return in_memory(refer_to(selector, REFERS_TO_POINTER, global, 0));
    return directly(ehc_global_memory(selector, (Address){global, 0}));
}

static bool is_direct(const Selector *selector, ValueId callee)
{
    const GlobalId global = ehc_global_of(selector->function, callee);
    return global != NO_GLOBAL && !ehc_is_thread_local(selector->module, global);
}

/* /guard:cf. The loader points two variables at routines that end the process unless a target is
 * listed. x86 calls the one first, with the target in ECX. x64 calls the other in the target's
 * stead, with the target in RAX. */
static bool is_guarded(const Selector *selector, const Value *call)
{
    return selector->module->flags[MODULE_GUARDS_CALLS] >= GUARD_WITH_CHECKS &&
           !(call->flags & FLAG_UNGUARDED) && !is_direct(selector, call->operands[CALL_CALLEE]);
}

static Operand choose_target(Call *call, const Value *written)
{
    Selector *selector = call->selector;
    const ValueId callee = written->operands[CALL_CALLEE];
    if (is_direct(selector, callee))
        return call_target(selector, ehc_global_of(selector->function, callee));
    if (!call->is_tail && !call->argument_block && !selector->has_exact_states &&
        !is_guarded(selector, written))
        return ehc_register_or_memory(selector, callee, selector->word);
    const Operand pointer = in_register(ehc_in_register(selector, callee, 0));
    if (!selector->is_64_bit || !is_guarded(selector, written))
        return pointer;
    ehc_pass_operand(call, (Place){.reg = RAX}, selector->word, pointer);
    return in_memory(ehc_runtime_memory(selector, "__guard_dispatch_icall_fptr"));
}

/* On x64, longjmp unwinds up to the frame that setjmp was given. Front ends pass llvm.frameaddress,
 * which is the parent's; from a funclet that would unwind the funclet too. */
static void pass_frame_of_funclet(Call *call, const Value *written)
{
    Selector *selector = call->selector;
    const GlobalId callee = ehc_global_of(selector->function, written->operands[CALL_CALLEE]);
    if (selector->piece->kind == PIECE_PARENT || written->operand_count != CALL_ARGUMENTS + 2 ||
        callee == NO_GLOBAL || !strstr(global_name(selector->module, callee), "_setjmp") ||
        is_constant(selector->function, written->operands[CALL_ARGUMENTS + 1]))
        return;
    const Register frame = temporary(selector, 8);
    move(selector, 8, frame,
         selector->piece->moves_stack ? ehc_stack_at_entry(selector) : in_register(RSP));
    ehc_pass_operand(call, (Place){.reg = RDX}, 8, in_register(frame));
}

static Call start_call(Selector *selector, const Signature *signature)
{
    Call call; /* not cleared, since it is large and calls are many */
    selector->call_slots_taken = 0;
    call.selector = selector;
    call.placer = (Placer){.module = selector->module, .signature = signature};
    call.is_tail = false;
    call.argument_block = NO_VALUE;
    call.pushed = NULL;
    call.register_count = call.pushed_count = call.lifted = call.copies_passed = 0;
    return call;
}

Placer ehc_place_all(const Selector *selector, const Signature *signature)
{
    Placer placer = {.module = selector->module, .signature = signature};
    if (ehc_place_result(selector->module, signature).is_indirect)
        ehc_place_argument(&placer, &ehc_hidden_result, 0);
    for (uint32_t i = 0; i < signature->count; i++) {
        const uint32_t count = ehc_checked_part_count(selector, signature->parameters[i].type);
        for (uint32_t part = 0; part < count; part++)
            ehc_place_argument(&placer, &signature->parameters[i], part);
    }
    return placer;
}

void ehc_select_call(Selector *selector, ValueId id)
{
    const Value *value = value_of(selector, id);
    const Intrinsic intrinsic = ehc_called_intrinsic(selector->function, value);
    if (intrinsic != NOT_INTRINSIC) {
        ehc_select_intrinsic(selector, id, intrinsic);
        return;
    }
    Call call = start_call(selector, signature_at(selector->module, value->signature));
    call.is_tail =
        (value->flags & FLAG_MUST_TAIL) || id == sibling_call_in(selector, selector->block);
    if (call.is_tail) {
        const Placer placed = ehc_place_all(selector, call.placer.signature);
        call.lifted = selector->machine->frame->popped_bytes - ehc_popped_bytes(&placed);
        ehc_check_cookie(selector);
    }
    if (!selector->is_64_bit && is_guarded(selector, value))
        ehc_call_with_rcx(selector,
                          in_memory(ehc_runtime_memory(selector, "__guard_check_icall_fptr")),
                          ehc_in_register(selector, value->operands[CALL_CALLEE], 0));
    ehc_pass_arguments(&call, value->operands + CALL_ARGUMENTS);
    if (selector->is_64_bit && returns_twice(selector->function, value))
        pass_frame_of_funclet(&call, value);
    else if (selector->machine->returns_twice)
        call.placer.stack_size =
            MAX(call.placer.stack_size, ehc_pass_longjmp_data(selector, value));
    const Operand target = choose_target(&call, value);
    if (call.is_tail)
        finish_tail_call(&call, target);
    else
        finish_call(&call, target, value, id);
    if (returns_twice(selector->function, value))
        ehc_reset_unwind_help(selector);
}

/* A program may bring its own memcpy, but that must be callable as the library's is. */
static void refuse_namesake(const Selector *selector, const char *name, Convention convention)
{
    const Module *module = selector->module;
    const GlobalId id = ehc_find_global(module, text_of(name));
    if (!id || !ehc_is_defined_here(global_at(module, id)) ||
        is_local_linkage(global_at(module, id)->linkage))
        return;
    const Signature *signature = ehc_signature_behind(module, id);
    if (!signature || signature->convention != convention)
        FAIL_AT(selector->function, selector->current,
                "this needs the C library's %s, but the module has another use for that name",
                name);
}

/* The routines take only words, each in the next place. */
void ehc_call_routine(Selector *selector, const char *name, Convention convention, ValueId result,
                      const Register *words, uint32_t count)
{
    const Signature signature = {.result.type =
                                     result ? value_of(selector, result)->type : TYPE_VOID,
                                 .convention = convention};
    refuse_namesake(selector, name, convention);
    Call call = start_call(selector, &signature);
    call.result = ehc_place_result(selector->module, &signature);
    for (uint32_t i = 0; i < count; i++)
        ehc_pass_pointer(&call, &(Parameter){.type = TYPE_POINTER}, words[i]);
    finish_call(&call, directly(ehc_runtime_memory(selector, name)), NULL, result);
}
