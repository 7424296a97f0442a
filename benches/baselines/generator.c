/* The simulator's generator alone: eight SFC64 streams, with nothing done to the bits but a sum. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

typedef uint64_t lanes __attribute__((vector_size(64)));

int main(int argc, char **argv) {
    uint64_t steps = (argc > 1 ? strtoull(argv[1], NULL, 10) : 0) / 512, total = 0;
    lanes a = {1, 2, 3, 4, 5, 6, 7, 8}, b = a * 3, c = a * 5, counter = a * 0 + 1, sum = a;
    for (uint64_t step = 0; step < steps; step++) {
        lanes out = a + b + counter;
        counter += 1;
        a = b ^ b >> 11;
        b = c + (c << 3);
        c = (c << 24 | c >> 40) + out;
        sum += out;
    }
    for (int lane = 0; lane < 8; lane++) total += sum[lane];
    printf("%" PRIu64 "\n", total);
    return 0;
}
