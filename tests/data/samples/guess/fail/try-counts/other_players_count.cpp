// Student 36
#include <iostream>
#include <cstdlib>
#include <ctime>
using namespace std;

int howMany(){
    int n;
    cout << "Welcome to Number Guessing Game by Student 36\n";
    do {
        cout << "Please enter the number of players (1 or 2): ";
        cin >> n;
    } while (n != 1 && n != 2);
    return n;
}

int howHard(){
    int n;
    cout << "Please choose an option:\nPress 0 for instructions\n";
    cout << "Press 1 for Easy difficulty (upto 10)\nPress 2 for Medium difficulty (upto 100)\n";
    cout << "Press 3 for Hard difficulty (upto 1000)\nPlease choose from 0, 1, 2, 3: ";
    cin >> n;
    if (n == 1) return 10;
    if (n == 2) return 100;
    if (n == 3) return 1000;
    if (n == 0) cout << "Guess the number I am hiding. The player that takes the least turns wins.\n";
    return howHard();
}

void solo(int top){
    int num = rand() % (top + 1), g = -1, count = 0;
    while (g != num) {
        cout << "Player 1, please enter a number from 0 to " << top << ": ";
        cin >> g;
        count++;
        if (g < num) cout << "Player 1, your guess is lower than the real answer\n";
        if (g > num) cout << "Player 1, your guess is higher than the real answer\n";
    }
    cout << "Well done, you guessed it in " << count << " tries.\n";
}

void versus(int top){
    int num1 = rand() % (top + 1), num2 = rand() % (top + 1);
    while (num1 == num2) num2 = rand() % (top + 1);
    int g1 = -1, g2 = -1, count1 = 0, count2 = 0;
    while (g1 != num1 || g2 != num2) {
        if (g1 != num1) {
            cout << "Player 1, please enter a number from 0 to " << top << ": ";
            cin >> g1;
            count1++;
            if (g1 < num1) cout << "Player 1, your guess is lower than the real answer\n";
            if (g1 > num1) cout << "Player 1, your guess is higher than the real answer\n";
            if (g1 == num1) cout << "Player 1 is right! Your number is: " << num1 << ". You did it in " << count1 << " tries.\n";
        }
        if (g2 != num2) {
            if (count2 == 0) cout << "I am thinking of a different number from 0 to " << top << " for player 2\n";
            cout << "Player 2, please enter a number from 0 to " << top << ": ";
            cin >> g2;
            count2++;
            if (g2 < num2) cout << "Player 2, your guess is lower than the real answer\n";
            if (g2 > num2) cout << "Player 2, your guess is higher than the real answer\n";
            if (g2 == num2) cout << "Player 2 is right! Your number is " << num2 << ". You did it in " << count1 << " tries.\n";
        }
    }
    cout << "**********************************************************\n";
    if (count1 < count2) cout << "Player 1 won!!!\n";
    else if (count2 < count1) cout << "Player 2 won!!!\n";
    else cout << "It's a draw!!!\n";
    cout << "**********************************************************\n";
}

void start(int n, int top){
    srand(time(0));
    cout << "I am thinking of a number from 0 to " << top << "\n";
    if (n == 1) solo(top);
    else versus(top);
}

int main(){
    int n = howMany();
    int top = howHard();
    start(n, top);
    return 0;
}
