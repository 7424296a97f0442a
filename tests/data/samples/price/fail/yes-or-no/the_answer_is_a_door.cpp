#include <iostream>
#include <random>
using namespace std;

int main() {
    const char *prizes[] = {"a yacht", "a castle", "a robot", "an island", "a jet pack"};
    default_random_engine engine(random_device{}());
    uniform_int_distribution<int> door(1, 3), gift(0, 4);
    int prize = door(engine), pick, goat;
    cout << "Pick a door (1, 2 or 3): ";
    cin >> pick;
    do goat = door(engine); while (goat == pick || goat == prize);
    cout << "The host opens door " << goat << ". A goat!\n";
    cout << "Enter " << pick << " to keep your door or " << 6 - pick - goat << " to switch: ";
    cin >> pick;
    if (pick == prize) cout << "You win " << prizes[gift(engine)] << "!\n";
    else cout << "A goat. How sad.\n";
}
