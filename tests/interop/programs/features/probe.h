/* Takes the place of the stack probe, to show that it was called. */
int puts(const char *text);
void exit(int status);

/* The optimiser cannot see through this, so an array that is printed stays on the stack. */
static int (*volatile print)(const char *) = puts;

/* A prologue may call this with the stack out of line. */
void probe(void) __asm__("__chkstk");
__attribute__((force_align_arg_pointer)) void probe(void)
{
    puts("probed");
    exit(0);
}
