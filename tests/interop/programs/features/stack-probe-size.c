// Under "stack-probe-size", frames far smaller than a page are probed, if they are over that size.
// flags: -mstack-probe-size=512
#include "probe.h"

__attribute__((noinline)) static void small(void)
{
    char bytes[200] = "small";
    print(bytes);
}

__attribute__((noinline)) static void large(void)
{
    char bytes[1000] = "large";
    print(bytes);
}

int main(void)
{
    small();
    large();
    return 1;
}
