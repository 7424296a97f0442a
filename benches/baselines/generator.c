/* The simulator's generator alone: eight SFC64 streams, with nothing done to the bits but a sum. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* A vector wider than the processor's is kept in memory, and would flatter the simulator. */
#if defined(__AVX512F__)
#define LANES 8
#elif defined(__AVX2__)
#define LANES 4
#else
#define LANES 2
#endif
#define VECTORS (8 / LANES)

typedef uint64_t lanes __attribute__((vector_size(8 * LANES)));

int main(int argc, char **argv) {
    uint64_t steps = (argc > 1 ? strtoull(argv[1], NULL, 10) : 0) / 512, total = 0;
    lanes a[VECTORS], b[VECTORS], c[VECTORS], counter = {0}, sum = {0};
    for (int v = 0; v < VECTORS; v++) {
        lanes seed;
        for (int lane = 0; lane < LANES; lane++) seed[lane] = v * LANES + lane + 1;
        a[v] = seed, b[v] = seed * 3, c[v] = seed * 5;
    }
    for (uint64_t step = 0; step < steps; step++) {
        counter += 1;
        for (int v = 0; v < VECTORS; v++) {
            lanes out = a[v] + b[v] + counter;
            a[v] = b[v] ^ b[v] >> 11;
            b[v] = c[v] + (c[v] << 3);
            c[v] = (c[v] << 24 | c[v] >> 40) + out;
            sum += out;
        }
    }
    for (int lane = 0; lane < LANES; lane++) total += sum[lane];
    printf("%" PRIu64 "\n", total);
    return 0;
}
