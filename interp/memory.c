/* Regions, and the checks on every access. Heap addresses are never used twice, so a pointer to a
 * freed block stays recognisable; only the storage behind it is recycled. */
#include "interp/memory.h"

#include <inttypes.h>

enum {
    GAP = 16, /* unused bytes before each region */
    MIN_ALIGNMENT = 16,
    STACK_START = 0x01000000,
    IMAGE_START = 0x20000000,
    HEAP_START = 0x60000000,
};

void ehc_memory_init(AddressSpace *memory, const Module *module, uint32_t stack_limit,
                     uint32_t heap_limit)
{
    /* On x64 no address fits in 32 bits, so that one cut short is noticed. */
    const uint64_t base = module->target == TARGET_X64 ? UINT64_C(1) << 32 : 0;
    const uint64_t heap_end = UINT32_MAX + (base << 8); /* 1 TiB more on x64 */
    const uint64_t bounds[SEGMENT_COUNT][2] = {
        [SEGMENT_STACK] = {STACK_START, MIN((uint64_t)STACK_START + stack_limit, IMAGE_START)},
        [SEGMENT_IMAGE] = {IMAGE_START, HEAP_START},
        [SEGMENT_HEAP] = {HEAP_START, heap_end}};
    *memory = (AddressSpace){.module = module,
                             .arena.context = module->context,
                             .stack_arena.context = module->context,
                             .heap_room = heap_limit};
    for (SegmentId id = 0; id < SEGMENT_COUNT; id++)
        memory->segments[id] = (Segment){.start = base + bounds[id][0],
                                         .next = base + bounds[id][0],
                                         .end = base + bounds[id][1]};
}

void ehc_memory_finish(AddressSpace *memory)
{
    ehc_arena_free(&memory->arena);
    ehc_arena_free(&memory->stack_arena);
}

/* Null if the segment is full. */
static Region *add_region(AddressSpace *memory, SegmentId id, uint64_t size, uint32_t alignment)
{
    Segment *segment = &memory->segments[id];
    const uint64_t address = align_up(segment->next + GAP, MAX(alignment, MIN_ALIGNMENT));
    if (size > INT32_MAX || address + size > segment->end)
        return NULL;
    segment->next = address + size;
    PUSH(&memory->arena, &segment->regions, (Region){.address = address, .size = (uint32_t)size});
    return &LAST(&segment->regions);
}

Region *ehc_region_before(AddressSpace *memory, uint64_t address)
{
    const Segment *segment = &memory->segments[SEGMENT_HEAP];
    while (segment != memory->segments && address < segment->start)
        segment--;
    Region *first = segment->regions.items;
    uint32_t count = segment->regions.count;
    if (count == 0 || address < first->address || address > segment->end)
        return NULL;
    for (; count > 1; count -= count / 2)
        first += first[count / 2].address <= address ? count / 2 : 0;
    return first;
}

static _Noreturn void refuse(AddressSpace *memory, const char *verb, uint64_t address,
                             uint64_t size)
{
    const Region *region = ehc_region_before(memory, address);
    const bool is_near = region && address - region->address < (uint64_t)region->size + GAP;
    const char *cause = "it is a wild pointer, or its object's life has ended";
    if (address < NULL_PAGE_SIZE)
        cause = "it is a null pointer";
    else if (is_near && region->kind == REGION_EXTERNAL)
        FAIL_RUN(memory, "unknown external variable @%s",
                 global_name(memory->module, region->global));
    else if (is_near && region->kind == REGION_FREED)
        cause = "the block has been freed";
    else if (is_near && size > region->size - MIN(region->size, address - region->address))
        cause = "that is out of its object's bounds";
    else if (is_near)
        cause = "the object is constant";
    FAIL_RUN(memory, "cannot %s %" PRIu64 " byte%s at 0x%" PRIX64 ": %s", verb, size,
             size == 1 ? "" : "s", address, cause);
}

static uint8_t *bytes_at(AddressSpace *memory, uint64_t address, uint64_t size, bool writes)
{
    if (size == 0)
        return (uint8_t *)memory; /* any pointer but null, which memcpy may not be given */
    const Region *region = ehc_region_before(memory, address);
    if (!region || size > region->size || address - region->address > region->size - size ||
        (region->kind != REGION_WRITABLE && (writes || region->kind != REGION_CONSTANT)))
        refuse(memory, writes ? "write" : "read", address, size);
    return region->bytes + (address - region->address);
}

const uint8_t *ehc_readable(AddressSpace *memory, uint64_t address, uint64_t size)
{
    return bytes_at(memory, address, size, false);
}

uint8_t *ehc_writable(AddressSpace *memory, uint64_t address, uint64_t size)
{
    return bytes_at(memory, address, size, true);
}

uint64_t ehc_load(AddressSpace *memory, uint64_t address, uint32_t size)
{
    return read_little_endian(ehc_readable(memory, address, size), size);
}

void ehc_store(AddressSpace *memory, uint64_t address, uint64_t value, uint32_t size)
{
    write_little_endian(ehc_writable(memory, address, size), value, size);
}

Text ehc_load_string(AddressSpace *memory, uint64_t address, uint64_t limit)
{
    if (limit == 0)
        return text_of("");
    const char *start = (const char *)ehc_readable(memory, address, 1);
    const Region *region = ehc_region_before(memory, address);
    const size_t room = (size_t)MIN(limit, region->address + region->size - address);
    const char *end = memchr(start, 0, room);
    if (!end && room < limit)
        refuse(memory, "read", address, (uint64_t)room + 1);
    return (Text){start, end ? (size_t)(end - start) : room};
}

static uint32_t size_class(uint32_t size)
{
    uint32_t log2 = 4;
    while (UINT64_C(1) << log2 < size)
        log2++;
    return log2;
}

uint64_t ehc_heap_allocate(AddressSpace *memory, uint64_t size)
{
    Region *region = size < memory->heap_room && size + GAP <= memory->heap_room
                         ? add_region(memory, SEGMENT_HEAP, size, MIN_ALIGNMENT)
                         : NULL;
    if (!region)
        return 0;
    memory->heap_room -= size + GAP;
    const uint32_t log2 = size_class(region->size);
    region->bytes = memory->spare_blocks[log2];
    if (region->bytes)
        memcpy((void *)&memory->spare_blocks[log2], region->bytes, sizeof(void *));
    else
        region->bytes = NEW_UNSET(&memory->arena, uint8_t, (size_t)1 << log2);
    memset(region->bytes, 0, region->size);
    return region->address;
}

static Region *heap_block(AddressSpace *memory, uint64_t address)
{
    Region *region = ehc_region_before(memory, address);
    if (!region || region->address != address || address < memory->segments[SEGMENT_HEAP].start)
        FAIL_RUN(memory, "0x%" PRIX64 " is not the address of a heap block", address);
    if (region->kind == REGION_FREED)
        FAIL_RUN(memory, "the block at 0x%" PRIX64 " has been freed already", address);
    return region;
}

uint32_t ehc_heap_block_size(AddressSpace *memory, uint64_t address)
{
    return heap_block(memory, address)->size;
}

void ehc_heap_free(AddressSpace *memory, uint64_t address)
{
    Region *region = heap_block(memory, address);
    uint8_t **list = &memory->spare_blocks[size_class(region->size)];
    memcpy(region->bytes, (const void *)list, sizeof *list);
    *list = region->bytes;
    region->kind = REGION_FREED;
    memory->heap_room += (uint64_t)region->size + GAP;
}

Region *ehc_add_to_image(AddressSpace *memory, uint32_t size, uint32_t alignment)
{
    Region *region = add_region(memory, SEGMENT_IMAGE, size, alignment);
    if (!region)
        FAIL_RUN(memory, "the globals are too large to interpret: together they exceed 1 GiB");
    region->bytes = NEW_ARRAY(&memory->arena, uint8_t, MAX(size, 1));
    return region;
}

uint64_t ehc_stack_allocate(AddressSpace *memory, uint64_t size, uint32_t alignment)
{
    const Segment *stack = &memory->segments[SEGMENT_STACK];
    Region *region = add_region(memory, SEGMENT_STACK, size, alignment);
    if (!region)
        FAIL_RUN(memory, "stack overflow: the program needs more than %" PRIu64 " KiB of stack",
                 (stack->end - stack->start) / 1024);
    region->mark = ehc_arena_mark(&memory->stack_arena);
    region->bytes = NEW_ARRAY(&memory->stack_arena, uint8_t, MAX(region->size, 1));
    return region->address;
}

void ehc_cut_stack(AddressSpace *memory, uint64_t top)
{
    Segment *stack = &memory->segments[SEGMENT_STACK];
    const Region *lowest = NULL;
    while (stack->regions.count > 0 && LAST(&stack->regions).address > top)
        lowest = &POP(&stack->regions);
    if (!lowest)
        return;
    ehc_arena_release(&memory->stack_arena, lowest->mark);
    stack->next = stack->regions.count == 0
                      ? stack->start
                      : LAST(&stack->regions).address + LAST(&stack->regions).size;
}
