// Team B
#include <iostream>
#include <random>
#include <string>
using namespace std;

void welcome();
int askPlayers();
int askLimit();
void run(int players, int limit);

int main() {
    welcome();
    int players = askPlayers();
    int limit = askLimit();
    run(players, limit);
    return 0;
}

void welcome() { cout << "Welcome to Number Guessing game by Team B!\n\n"; }

int askPlayers() {
    int n = 0;
    cout << "Please enter the number of players (1 or 2) : ";
    cin >> n;
    while (n != 1 && n != 2) {
        cout << "Only 1 or 2 can play.\nPlease enter the number of players (1 or 2) : ";
        cin >> n;
    }
    return n;
}

int askLimit() {
    int option = -1;
    do {
        cout << "\nPlease choose an option :\n"
             << "  Press 0 for Instructions.\n"
             << "  Press 1 for easy difficulty (up to 10).\n"
             << "  Press 2 for medium difficulty (up to 100).\n"
             << "  Press 3 for hard difficulty (up to 1000).\n"
             << "Please choose from 0,1,2,3 : ";
        cin >> option;
        if (option == 0)
            cout << "\nHOW TO PLAY\n1) Pick a level.\n2) Guess the secret number using the hints.\n"
                 << "3) Two players each get their own number, and fewer tries wins.\n";
    } while (option < 1 || option > 3);
    int limit = 1;
    for (int i = 0; i < option; i++) limit *= 10;
    return limit;
}

void run(int players, int limit) {
    random_device rd;
    mt19937 gen(rd());
    uniform_int_distribution<> dist(0, limit);
    int secret[2] = {dist(gen), dist(gen)};
    while (secret[1] == secret[0]) secret[1] = dist(gen);
    int tries[2] = {0, 0};
    bool done[2] = {false, players == 1};

    cout << "\nI am thinking of a number from 0 to " << limit << ".\n";
    for (int p = 0; !(done[0] && done[1]); p = 1 - p) {
        if (done[p]) continue;
        if (p == 1 && tries[1] == 0)
            cout << "I am thinking of a different number from 0 to " << limit << " for Player 2.\n";
        int guess = -1;
        cout << "Player " << p + 1 << ", Please enter a number from 0 to " << limit << " : ";
        cin >> guess;
        tries[p]++;
        if (guess != secret[p]) {
            cout << "Player " << p + 1 << ", your guess is " << (guess < secret[p] ? "LOWER" : "HIGHER")
                 << " than the real answer.\n\n";
            continue;
        }
        done[p] = true;
        if (players == 1)
            cout << "Well done! You guessed it in " << tries[p] << " tries!\n";
        else
            cout << "Player " << p + 1 << " is right! Your number is: " << secret[p] << ". You did it in "
                 << tries[p] << " tries\n\n";
    }
    if (players == 2) {
        cout << string(50, '*') << endl;
        if (tries[0] < tries[1]) cout << "Player 1 Won!" << endl;
        else if (tries[1] < tries[0]) cout << "Player 2 Won!" << endl;
        else cout << "Draw, nobody won." << endl;
        cout << string(50, '*') << endl;
    }
}
