/* Products of square matrices of doubles, by inner products and by rows. */
// flags: -msse2
#include <stdint.h>

enum { ORDER = 100 };
typedef double Matrix[ORDER][ORDER];
static Matrix a, b, c, d;

static void multiply(Matrix product, Matrix left, Matrix right)
{
    for (int i = 0; i < ORDER; i++)
        for (int j = 0; j < ORDER; j++) {
            double sum = 0;
            for (int k = 0; k < ORDER; k++)
                sum += left[i][k] * right[k][j];
            product[i][j] = sum;
        }
}

static void add_product(Matrix sum, Matrix left, Matrix right)
{
    for (int i = 0; i < ORDER; i++)
        for (int k = 0; k < ORDER; k++) {
            const double factor = left[i][k];
            for (int j = 0; j < ORDER; j++)
                sum[i][j] += factor * right[k][j];
        }
}

uint32_t matrix_kernel(int size)
{
    for (int i = 0; i < ORDER; i++)
        for (int j = 0; j < ORDER; j++) {
            a[i][j] = (i - j) / 97.0;
            b[i][j] = 1.0 / (i + j + 1);
        }
    for (int round = 0; round < size * 2; round++) {
        multiply(c, a, b);
        add_product(d, c, b);
        a[round % ORDER][round * 7 % ORDER] += 0.5;
    }
    double trace = 0;
    for (int i = 0; i < ORDER; i++)
        trace += d[i][i];
    return (uint32_t)(int64_t)(trace * 1e6);
}
