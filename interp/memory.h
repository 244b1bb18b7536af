/* The address space of an interpreted program.
 *
 * Addresses are plain numbers, as wide as the target's pointers. Each global, alloca and heap block
 * is a region with unused space around it, and every access must lie within one live region. */
#ifndef EHC_INTERP_MEMORY_H
#define EHC_INTERP_MEMORY_H

#include "ir/module.h"

enum { NULL_PAGE_SIZE = 0x10000, HEAP_SIZE_CLASSES = 33 };

typedef enum { SEGMENT_STACK, SEGMENT_IMAGE, SEGMENT_HEAP, SEGMENT_COUNT } SegmentId;
typedef enum { REGION_WRITABLE, REGION_CONSTANT, REGION_EXTERNAL, REGION_FREED } RegionKind;

typedef struct {
    uint64_t address;
    uint8_t *bytes;
    uint32_t size;
    RegionKind kind;
    GlobalId global; /* in the image */
    ArenaMark mark;  /* on the stack: what to release with it */
} Region;

typedef struct {
    uint64_t start, next, end;
    VECTOR(Region) regions; /* by ascending address */
} Segment;

typedef struct {
    const Module *module;
    Location location; /* of the instruction that is running; errors are reported there */
    Arena arena;       /* lasts for the run */
    Arena stack_arena;
    Segment segments[SEGMENT_COUNT];
    uint64_t heap_room;
    uint8_t *spare_blocks[HEAP_SIZE_CLASSES]; /* lists of freed storage, by log2 of its size */
} AddressSpace;

#define FAIL_RUN(memory, ...) ehc_fail((memory)->module->context, (memory)->location, __VA_ARGS__)

void ehc_memory_init(AddressSpace *memory, const Module *module, uint32_t stack_limit,
                     uint32_t heap_limit);
void ehc_memory_finish(AddressSpace *memory);

/* The bytes at an address. These fail unless the program may touch them all. Any address will do
 * for no bytes. The result is never null, and holds for as long as the region lives. */
const uint8_t *ehc_readable(AddressSpace *memory, uint64_t address, uint64_t size);
uint8_t *ehc_writable(AddressSpace *memory, uint64_t address, uint64_t size);

/* Integers of at most 8 bytes. */
uint64_t ehc_load(AddressSpace *memory, uint64_t address, uint32_t size);
void ehc_store(AddressSpace *memory, uint64_t address, uint64_t value, uint32_t size);

/* The characters before the first zero byte, or the first `limit` if that is fewer. */
Text ehc_load_string(AddressSpace *memory, uint64_t address, uint64_t limit);

/* A zeroed block, aligned to 16 bytes, or 0 if the heap is full. */
uint64_t ehc_heap_allocate(AddressSpace *memory, uint64_t size);

/* These fail unless the address is that of a live heap block. */
uint32_t ehc_heap_block_size(AddressSpace *memory, uint64_t address);
void ehc_heap_free(AddressSpace *memory, uint64_t address);

/* A zeroed region of the image. The pointer holds until the next is added. */
Region *ehc_add_to_image(AddressSpace *memory, uint32_t size, uint32_t alignment);

/* The last region that starts at or before an address in its segment, or null. */
Region *ehc_region_before(AddressSpace *memory, uint64_t address);

/* The stack grows upwards. Cutting it ends the regions from a former top on. */
uint64_t ehc_stack_allocate(AddressSpace *memory, uint64_t size, uint32_t alignment);
void ehc_cut_stack(AddressSpace *memory, uint64_t top);

static inline uint64_t stack_top(const AddressSpace *memory)
{
    return memory->segments[SEGMENT_STACK].next;
}

static inline uint64_t image_base(const AddressSpace *memory)
{
    return memory->segments[SEGMENT_IMAGE].start;
}

static inline uint64_t load_pointer(AddressSpace *memory, uint64_t address)
{
    return ehc_load(memory, address, pointer_size(memory->module));
}

static inline void store_pointer(AddressSpace *memory, uint64_t address, uint64_t value)
{
    ehc_store(memory, address, value, pointer_size(memory->module));
}

#endif
