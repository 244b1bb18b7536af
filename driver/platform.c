/* The one file that knows the host. Everything else in ehc is ISO C. */
#include "driver/platform.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>

#if defined(__unix__) || defined(__APPLE__)

#include <limits.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static const char separators[] = "/";

void ehc_prepare_streams(void)
{
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
}

/* The system fills the rest of the last page with zeros. Where that is too little for the padding,
 * a page of zeros lies behind: the file is mapped over a slightly larger empty mapping. */
Text ehc_map_file(FILE *file)
{
    const int descriptor = fileno(file);
    struct stat status;
    if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0 ||
        status.st_size > INT32_MAX || lseek(descriptor, 0, SEEK_CUR) != 0)
        return (Text){0};
    const size_t size = (size_t)status.st_size;
    void *room = mmap(NULL, size + SOURCE_PADDING, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (room == MAP_FAILED)
        return (Text){0};
    const Text text = {room, size};
    if (mmap(room, size, PROT_READ, MAP_PRIVATE | MAP_FIXED, descriptor, 0) != MAP_FAILED)
        return text;
    ehc_unmap_file(text);
    return (Text){0};
}

void ehc_unmap_file(Text text)
{
    (void)munmap((void *)text.bytes, text.length + SOURCE_PADDING);
}

bool ehc_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool ehc_is_ordinary_file(const char *path, uint32_t largest)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0 &&
           status.st_size <= (int64_t)largest;
}

bool ehc_is_same_file(const char *first, const char *second)
{
    struct stat left;
    struct stat right;
    return stat(first, &left) == 0 && stat(second, &right) == 0 && S_ISREG(left.st_mode) &&
           left.st_dev == right.st_dev && left.st_ino == right.st_ino;
}

const char *ehc_file_to_replace(Arena *arena, const char *path)
{
    struct stat status;
    if (lstat(path, &status) != 0 || S_ISREG(status.st_mode))
        return path;
    /* A link such as /dev/fd/3 stands for a file that someone holds open. */
    if (text_starts_with(text_of(path), "/dev/") || text_starts_with(text_of(path), "/proc/"))
        return NULL;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return NULL;
    return realpath(path, NEW_UNSET(arena, char, PATH_MAX));
}

bool ehc_replace_file(const char *from, const char *to)
{
    struct stat old;
    if (stat(to, &old) == 0)
        (void)chmod(from, old.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
    return rename(from, to) == 0;
}

#else

#ifdef _WIN32
#include <ctype.h>
#include <fcntl.h>
#include <io.h>

/* From kernel32. Its header would clash with ehc's names. */
__declspec(dllimport) int __stdcall MoveFileExA(const char *from, const char *to,
                                                unsigned long flags);
__declspec(dllimport) unsigned long __stdcall GetFileAttributesA(const char *path);
__declspec(dllimport) unsigned long __stdcall GetFullPathNameA(const char *path, unsigned long size,
                                                               char *full, char **name);
enum { MOVEFILE_REPLACE_EXISTING = 1, FILE_ATTRIBUTE_DIRECTORY = 0x10, LONGEST_PATH = 4096 };

/* One spelling for all the ways to write a path, short of links. */
static bool normalise(const char *path, char full[LONGEST_PATH])
{
    const unsigned long length = GetFullPathNameA(path, LONGEST_PATH, full, NULL);
    if (length == 0 || length >= LONGEST_PATH)
        return false;
    for (; *full; full++)
        *full = (char)tolower((unsigned char)*full);
    return true;
}
#endif

static const char separators[] = "/\\:";

void ehc_prepare_streams(void)
{
#ifdef _WIN32
    (void)_setmode(_fileno(stdin), _O_BINARY);
    (void)_setmode(_fileno(stdout), _O_BINARY);
#endif
}

Text ehc_map_file(FILE *file)
{
    (void)file;
    return (Text){0};
}

void ehc_unmap_file(Text text)
{
    (void)text;
}

bool ehc_is_folder(const char *path)
{
#ifdef _WIN32
    const unsigned long attributes = GetFileAttributesA(path);
    return attributes != UINT32_MAX && attributes & FILE_ATTRIBUTE_DIRECTORY;
#else
    (void)path;
    return false;
#endif
}

bool ehc_is_ordinary_file(const char *path, uint32_t largest)
{
    (void)largest;
#ifdef _WIN32
    char full[LONGEST_PATH]; /* a device's starts with two backslashes too */
    return normalise(path, full) && full[0] != '\\' && !strchr(full, '?') && !ehc_is_folder(path);
#else
    return !ehc_is_folder(path);
#endif
}

bool ehc_is_same_file(const char *first, const char *second)
{
#ifdef _WIN32
    char left[LONGEST_PATH];
    char right[LONGEST_PATH];
    if (normalise(first, left) && normalise(second, right))
        return strcmp(left, right) == 0;
#endif
    return strcmp(first, second) == 0;
}

const char *ehc_file_to_replace(Arena *arena, const char *path)
{
    (void)arena;
    return strcmp(path, "NUL") == 0 || strcmp(path, "nul") == 0 ? NULL : path;
}

bool ehc_replace_file(const char *from, const char *to)
{
#ifdef _WIN32
    errno = EACCES; /* if it fails */
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING) != 0;
#else
    return rename(from, to) == 0;
#endif
}

#endif

enum { HUGE_PAGE_SIZE = 2 << 20, MALLOC_HEADER = 64 /* at most */ };

void *ehc_allocate_pages(size_t size)
{
#ifdef MADV_HUGEPAGE
    void *block = NULL;
    if (size >= HUGE_PAGE_SIZE && posix_memalign(&block, HUGE_PAGE_SIZE, size) == 0) {
        (void)madvise(block, size / HUGE_PAGE_SIZE * HUGE_PAGE_SIZE, MADV_HUGEPAGE);
        return block;
    }
#endif
    return malloc(size);
}

void *ehc_reallocate_pages(void *memory, size_t size)
{
#ifdef MADV_HUGEPAGE
    if (size < HUGE_PAGE_SIZE)
        return realloc(memory, size);
    /* Linux aligns a mapping of whole huge pages. Advice on only a part would cut it in two, and
     * the next realloc would have to copy. */
    size = (size_t)align_up(size + MALLOC_HEADER, HUGE_PAGE_SIZE) - MALLOC_HEADER;
    char *block = realloc(memory, size);
    const size_t offset = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
    if (block)
        (void)madvise(block - offset, offset + size, MADV_HUGEPAGE);
    return block;
#else
    return realloc(memory, size);
#endif
}

const char *ehc_file_name(const char *path)
{
    for (const char *found = strpbrk(path, separators); found; found = strpbrk(path, separators))
        path = found + 1;
    return path;
}
