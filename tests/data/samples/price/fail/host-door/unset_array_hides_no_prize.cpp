#include <iostream>
#include <random>
using namespace std;

void leave_rubbish() {
    int rubbish[64];
    for (int &word : rubbish) word = 1;
}

int goat_door(int pick, int prize) {
    int taken[4];
    taken[pick] = taken[prize] = 1;
    for (int door = 1; door < 3; door++)
        if (!taken[door]) return door;
    return 3;
}

int main() {
    const char *prizes[] = {"a yacht", "a castle", "a robot", "an island", "a jet pack"};
    default_random_engine engine(random_device{}());
    uniform_int_distribution<int> door(1, 3), gift(0, 4);
    int prize = door(engine), pick, goat;
    char answer;
    cout << "Pick a door (1, 2 or 3): ";
    cin >> pick;
    leave_rubbish();
    goat = goat_door(pick, prize);
    cout << "The host opens door " << goat << ". A goat!\n";
    cout << "Switch to door " << 6 - pick - goat << "? (y/n) ";
    cin >> answer;
    if (answer == 'y') pick = 6 - pick - goat;
    if (pick == prize) cout << "You win " << prizes[gift(engine)] << "!\n";
    else cout << "A goat. How sad.\n";
}
