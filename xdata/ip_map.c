/* From the changes of state in the code to the points of the map. */
#include "xdata/ip_map.h"

static Reference address_at(const IpMapper *mapper, uint32_t offset)
{
    return (Reference){mapper->start.symbol, mapper->start.offset + (int32_t)offset};
}

/* A change needs no point if another follows before any code, or if the state stays as it was. But
 * each piece keeps its first, so that its state never depends on the piece before it. */
void ehc_map_piece(IpMapper *mapper, uint32_t begin, uint32_t end)
{
    Placement *placement = mapper->placement;
    while (mapper->next < mapper->end && mapper->next->offset < end) {
        const StateChange change = *mapper->next++;
        if (change.offset < begin ||
            (mapper->next < mapper->end && mapper->next->offset == change.offset))
            continue;
        if (change.offset == begin || change.state != LAST(&placement->points).state)
            PUSH(mapper->arena, &placement->points,
                 (StatePoint){address_at(mapper, change.offset), change.state});
    }
    placement->end = address_at(mapper, end);
}
