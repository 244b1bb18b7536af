// Code with something for each rule of streams_test.sh to lose. It is never run.
void use(void *);
int pick(int);
double real();

struct alignas(64) Wide {
    int number;
};

int large_frame(int size)
{
    char large[9000];
    double kept = real();
    use(large);
    use(__builtin_alloca(size));
    return size + kept;
}

int small_frame(int number)
{
    return pick(number);
}

int catches(int number)
{
    try {
        pick(number);
    } catch (Wide wide) {
        try {
            use(&wide);
        } catch (int) {
            pick(1);
        }
        pick(2);
    }
    switch (pick(number)) {
    case 0:
        pick(9);
    case 1:
        pick(8);
    case 2:
        pick(7);
    case 3:
        pick(6);
    case 4:
        pick(5);
    case 5:
        pick(4);
    }
    return 0;
}
