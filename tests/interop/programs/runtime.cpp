// Uses each part of the link support, and ends with status 7.
extern "C" {
int printf(const char *, ...);
int puts(const char *);
float fmodf(float, float);
double round(double);
void *malloc(decltype(sizeof 0));
}

struct Global {
    Global()
    {
        puts("constructed");
    }
    ~Global()
    {
        puts("destroyed");
    }
} global;

void *operator new[](decltype(sizeof 0) size)
{
    puts("replaced operator new[]");
    return malloc(size);
}

int main(int argc, char **argv)
{
    printf("%d argument, %s\n", argc, argv[argc] ? "unterminated" : "terminated");
    printf("%.1f %.1f\n", fmodf(argc + 6.5f, 2), round(argc + 0.6));
    printf("%lld\n", 30000000000 / (argc + 2));
    delete[] new int[2];
    try {
        throw new int(7);
    } catch (int *thrown) {
        const int status = *thrown;
        delete thrown;
        return status;
    }
}
