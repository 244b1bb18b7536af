/* Under /guard:cf, code asks through this pointer whether it may call an address. A loader that has
 * Control Flow Guard points it at its own check, which ends the process if not. */
static void allow_call(void)
{
}

#pragma section(".00cfg", read)
__declspec(allocate(".00cfg")) void (*const __guard_check_icall_fptr)(void) = allow_call;
