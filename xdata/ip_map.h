/* The IP-to-state map, which MSVC calls ip2state. On x64 no code keeps track of the state: the
 * personality looks up the address at which each frame stopped. In all frames but the one that
 * faulted, that is a return address, which lies just *after* a call.
 *
 *   code                 map
 *   00  prologue         00  state -1
 *   04  call make
 *   09  nop              so the return address 09 still has the state of its call
 *   0A  call use         0A  state 0
 *
 * So the assembler pads each call that the end of a state would follow, and reports the changes.
 * FH3 and FH4 each encode the map as it is. A scope table is made from it too. */
#ifndef EHC_XDATA_IP_MAP_H
#define EHC_XDATA_IP_MAP_H

#include "xdata/placement.h"

/* From `offset` on, up to the next change, the state is `state`. */
typedef struct {
    uint32_t offset;
    StateId state;
} StateChange;

typedef struct {
    Placement *placement;
    Arena *arena;
    Reference start;               /* of the function, from which the offsets count */
    const StateChange *next, *end; /* ascending, with one at the start of each piece */
} IpMapper;

/* Adds the points of the parent or of a catch, which must come in address order. */
void ehc_map_piece(IpMapper *mapper, uint32_t begin, uint32_t end);

#endif
