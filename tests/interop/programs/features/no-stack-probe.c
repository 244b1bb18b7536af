// Under "no-stack-arg-probe", a large frame is made with no call to the probe.
// flags: -mno-stack-arg-probe
#include "probe.h"

int main(void)
{
    char big[5000] = "not probed";
    print(big);
    return 0;
}
