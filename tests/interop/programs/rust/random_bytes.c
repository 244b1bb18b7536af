/* Stands in for bcryptprimitives.dll, which Wine 8 lacks. Rust's std seeds its hashes from it. */
__declspec(dllexport) int ProcessPrng(unsigned char *bytes, __SIZE_TYPE__ count)
{
    for (__SIZE_TYPE__ i = 0; i < count; i++)
        bytes[i] = (unsigned char)(i * 37 + 11);
    return 1;
}
