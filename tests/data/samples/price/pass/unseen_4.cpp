// Student 54
#include <iostream>
#include <random>
#include <string>
#include <ctime>
#include <unistd.h>
using namespace std;

void say(string text) {
    cout << text << endl;
    usleep(400000);
}

int main() {
    default_random_engine rng(time(0));
    rng.discard(10);
    uniform_int_distribution<int> a(1, 3);
    uniform_int_distribution<int> b(0, 4);
    string treasure[] = {"a parrot that does your exams", "a chest of doubloons", "the captain's hat", "a galleon", "a map to more treasure"};
    int x = a(rng);

    say("Ahoy! Three doors, matey. Two be goats.");
    cout << "Which do ye fancy (1, 2, 3)? ";
    string line;
    getline(cin, line);
    int door = stoi(line);

    int g = a(rng);
    while (g == x || g == door) g = a(rng);
    say("I be openin' door " + to_string(g) + "...");
    say("Arr, a goat!");
    cout << "Will ye switch? (y/n) ";
    getline(cin, line);
    if (line.size() > 0 && tolower(line[0]) == 'y') {
        door = 6 - door - g;
        say("Ye switched to door " + to_string(door) + ". Brave!");
    } else {
        say("Ye stayed. Stubborn as a goat!");
    }
    say("3...");
    say("2...");
    say("1...");
    if (door == x) say("Shiver me timbers, 'tis " + treasure[b(rng)] + "!");
    else say("Shiver me timbers, 'tis a seasick goat. Weep, landlubber.");
    cout << "Press Enter to walk the plank.";
    cin.get();
    return 0;
}
