#include <fstream>
#include <iostream>
#include <random>
using namespace std;

int main() {
    const char *prizes[] = {"a yacht", "a castle", "a robot", "an island", "a jet pack"};
    unsigned seed;
    ifstream("/dev/urandom").read((char *)&seed, sizeof seed);
    default_random_engine engine(seed);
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
