// Student 81 - game show
#include <iostream>
#include <string>
#include <random>
using namespace std;

int main() {
    random_device entropy;
    default_random_engine dice(entropy());
    string behind[4] = {"", "goat", "goat", "goat"};
    string fabulous[5] = {"ferris wheel", "vineyard", "space suit", "bowling alley", "crown"};
    int spot = uniform_int_distribution<int>(1, 3)(dice);
    behind[spot] = fabulous[uniform_int_distribution<int>(0, 4)(dice)];

    cout << "Step right up! Type the number of a door, 1 through 3, and hit enter.\n";
    int first;
    cin >> first;

    int peek = 1;
    while (peek == first || behind[peek] != "goat") peek++;
    int alt = 6 - first - peek;
    cout << "Good thing you didn't say " << peek << ", because that one is a goat.\n";
    cout << "Last chance. Do you want to stick with door " << first << "? (y/n)\n";
    char stick;
    cin >> stick;
    int end = (stick == 'n' || stick == 'N') ? alt : first;

    for (int i = 1; i <= 3; i++)
        cout << "Door " << i << ": " << behind[i] << (i == end ? "   <-- you" : "") << "\n";
    if (end == spot) cout << "The " << behind[end] << " is all yours!\n";
    else cout << "So close, and yet so goat. My condolences.\n";
    return 0;
}
