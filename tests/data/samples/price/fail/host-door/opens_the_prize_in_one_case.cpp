// Student 15
#include <iostream>
#include <random>
#include <ctime>
using namespace std;

int main()
{
    default_random_engine e(time(0));
    uniform_int_distribution<int> d(1, 3);
    uniform_int_distribution<int> p(1, 5);
    int win = d(e), guess, goat, spare;
    char c;

    cout << "Let's play The Price is Wrong!" << endl;
    cout << "Choose door 1, 2, or 3." << endl;
    cin >> guess;

    if (guess == 1) {
        if (win == 2) { goat = 3; spare = 2; } else { goat = 2; spare = 3; }
    } else if (guess == 2) {
        if (win == 3) { goat = 1; spare = 3; } else { goat = 3; spare = 1; }
    } else {
        if (win == 2) { goat = 2; spare = 1; } else if (win == 1) { goat = 2; spare = 1; } else { goat = 1; spare = 2; }
    }

    cout << "I'll show you that door " << goat << " had a goat." << endl;
    cout << "Do you wish to change your choice? y/n" << endl;
    cin >> c;
    if (c == 'y') guess = spare;

    if (guess == win) {
        int n = p(e);
        if (n == 1) cout << "You win a convertible!" << endl;
        if (n == 2) cout << "You win a ski holiday!" << endl;
        if (n == 3) cout << "You win a big TV!" << endl;
        if (n == 4) cout << "You win a puppy!" << endl;
        if (n == 5) cout << "You win a bag of rubies!" << endl;
    } else {
        cout << "Wrong door. Your family is disappointed." << endl;
    }
    return 0;
}
