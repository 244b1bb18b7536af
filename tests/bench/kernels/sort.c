/* Quicksort that ends in insertion sort, and heapsort through a comparison function. */
// flags: -msse2
#include <stdint.h>

enum { COUNT = 10000 };
static int items[COUNT];

static void swap(int *a, int *b)
{
    const int old = *a;
    *a = *b;
    *b = old;
}

static void quicksort(int *array, int low, int high)
{
    while (high - low > 12) {
        const int pivot = array[low + (high - low) / 2];
        int i = low;
        int j = high;
        while (i <= j) {
            while (array[i] < pivot)
                i++;
            while (array[j] > pivot)
                j--;
            if (i <= j)
                swap(&array[i++], &array[j--]);
        }
        quicksort(array, low, j);
        low = i;
    }
    for (int i = low + 1; i <= high; i++) {
        const int item = array[i];
        int j = i;
        for (; j > low && array[j - 1] > item; j--)
            array[j] = array[j - 1];
        array[j] = item;
    }
}

static void sift(int *heap, int parent, int count, int (*less)(int, int))
{
    for (int child = 2 * parent + 1; child < count; child = 2 * parent + 1) {
        if (child + 1 < count && less(heap[child], heap[child + 1]))
            child++;
        if (!less(heap[parent], heap[child]))
            return;
        swap(&heap[parent], &heap[child]);
        parent = child;
    }
}

void heap_sort(int *array, int count, int (*less)(int, int))
{
    for (int i = count / 2; i-- > 0;)
        sift(array, i, count, less);
    while (--count > 0) {
        swap(&array[0], &array[count]);
        sift(array, 0, count, less);
    }
}

static int by_low_bits(int a, int b)
{
    return (a & 0xFFF) < (b & 0xFFF);
}

uint32_t sort_kernel(int size)
{
    uint32_t state = 1;
    uint32_t sum = 0;
    for (int round = 0; round < size * 3 / 2; round++) {
        for (int i = 0; i < COUNT; i++) {
            state = state * 1664525 + 1013904223;
            items[i] = (int)(state >> 4);
        }
        quicksort(items, 0, COUNT - 1);
        heap_sort(items, COUNT, by_low_bits);
        for (int i = 0; i < COUNT; i++)
            sum = sum * 31 + (uint32_t)items[i];
    }
    return sum;
}
