// An exception handled inside a guarded block does not run that block's termination handler early.
int printf(const char *, ...);
void __stdcall RaiseException(unsigned long, unsigned long, unsigned long, const void *);
int _abnormal_termination(void);

int main(void)
{
    __try {
        __try {
            RaiseException(7, 0, 0, 0);
        } __except (1) {
            printf("handled\n");
        }
        printf("goes on\n");
    } __finally {
        printf("finally %d\n", _abnormal_termination() != 0);
    }
    return 0;
}
