/* A stack machine with a switch, which counts the steps of Collatz sequences. */
// flags: -msse2
#include <stdint.h>

enum { PUSH, LOAD, STORE, ADD, SUBTRACT, MULTIPLY, AND, SHIFT, JUMP, JUMP_IF_ZERO, HALT };

uint32_t interpret(const uint8_t *code, uint32_t *variables)
{
    uint32_t stack[16] = {0};
    uint32_t *top = stack;
    for (const uint8_t *next = code;;) {
        switch (*next++) {
        case PUSH:
            *++top = *next++;
            break;
        case LOAD:
            *++top = variables[*next++];
            break;
        case STORE:
            variables[*next++] = *top--;
            break;
        case ADD:
            top--;
            top[0] += top[1];
            break;
        case SUBTRACT:
            top--;
            top[0] -= top[1];
            break;
        case MULTIPLY:
            top--;
            top[0] *= top[1];
            break;
        case AND:
            top--;
            top[0] &= top[1];
            break;
        case SHIFT:
            *top >>= *next++;
            break;
        case JUMP:
            next = code + *next;
            break;
        case JUMP_IF_ZERO:
            next = *top-- ? next + 1 : code + *next;
            break;
        default:
            return *top;
        }
    }
}

// clang-format off
uint8_t collatz[] = {
    /*  0 */ LOAD, 0, PUSH, 1, SUBTRACT, JUMP_IF_ZERO, 41,
    /*  7 */ LOAD, 1, PUSH, 1, ADD, STORE, 1,
    /* 14 */ LOAD, 0, PUSH, 1, AND, JUMP_IF_ZERO, 33,
    /* 21 */ LOAD, 0, PUSH, 3, MULTIPLY, PUSH, 1, ADD, STORE, 0, JUMP, 0,
    /* 33 */ LOAD, 0, SHIFT, 1, STORE, 0, JUMP, 0,
    /* 41 */ LOAD, 1, HALT,
};
// clang-format on

uint32_t bytecode_kernel(int size)
{
    uint32_t sum = 0;
    for (int start = 1; start <= size * 500; start++) {
        uint32_t variables[2] = {(uint32_t)start, 0};
        sum += interpret(collatz, variables);
    }
    return sum;
}
