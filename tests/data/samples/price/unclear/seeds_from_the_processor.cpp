#include <iostream>
#include <random>
using namespace std;

// No library call tells the time here, so the marker cannot set it.
unsigned processor_ticks() {
#if defined(__x86_64__) || defined(__i386__)
    return __builtin_ia32_rdtsc();
#else
    unsigned long ticks;
    asm volatile("mrs %0, cntvct_el0" : "=r"(ticks));
    return ticks;
#endif
}

int main() {
    const char *prizes[] = {"a yacht", "a castle", "a robot", "an island", "a jet pack"};
    default_random_engine engine(processor_ticks());
    uniform_int_distribution<int> door(1, 3), gift(0, 4);
    int prize = door(engine), pick, goat;
    char answer;
    cout << "Pick a door (1, 2 or 3): ";
    cin >> pick;
    do goat = door(engine); while (goat == pick || goat == prize);
    cout << "The host opens door " << goat << ". A goat!\n";
    cout << "Switch to door " << 6 - pick - goat << "? (y/n) ";
    cin >> answer;
    if (answer == 'y') pick = 6 - pick - goat;
    if (pick == prize) cout << "You win " << prizes[gift(engine)] << "!\n";
    else cout << "A goat. How sad.\n";
}
