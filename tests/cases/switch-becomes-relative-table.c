// On x64, clang -O2 turns this switch into a table of distances, read by llvm.load.relative.
int printf(const char *, ...);

static const char zero[] = "zero", one[] = "one", two[] = "two", three[] = "three";

__attribute__((noinline)) const char *name_of(int number)
{
    switch (number) {
    case 0:
        return zero;
    case 1:
        return one;
    case 2:
        return two;
    case 3:
        return three;
    default:
        return "many";
    }
}

int main(void)
{
    for (int number = 0; number < 5; number++)
        printf("%s\n", name_of(number));
    return 0;
}
