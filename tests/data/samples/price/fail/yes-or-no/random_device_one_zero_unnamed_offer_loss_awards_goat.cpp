#include <iostream>
#include <random>
#include <string>
using namespace std;
// Student 26, homework 4

int main() {
    random_device rd;
    default_random_engine gen(rd());
    uniform_int_distribution<int> three(1, 3);
    uniform_int_distribution<int> five(0, 4);
    uniform_int_distribution<int> coin(0, 1);
    string prizes[5] = {"a private island", "a sports car", "a gaming PC", "a trip to the moon", "a pony"};

    int prizeDoor = three(gen);
    int door = 0;
    cout << "Welcome! Door 1, door 2 or door 3: one hides a prize, the other 2 hide a goat." << endl;
    cout << "Enter your door: ";
    cin >> door;
    while (door < 1 || door > 3) {
        cout << "That is not a door. Enter your door: ";
        cin >> door;
    }

    int goatDoor;
    if (door == prizeDoor) {
        goatDoor = (door + coin(gen)) % 3 + 1;
    } else {
        goatDoor = 6 - door - prizeDoor;
    }
    cout << "You picked door " << door << ", but first let's look behind door " << goatDoor << "..." << endl;
    cout << "A goat!" << endl;

    int change = 0;
    cout << "Would you like to change your door? Enter 1 for yes or 0 for no: ";
    cin >> change;
    if (change == 1) {
        door = 6 - door - goatDoor;
    }

    if (door == prizeDoor) {
        cout << "Congratulations, you won " << prizes[five(gen)] << "!" << endl;
    } else {
        cout << "You won a smelly old goat. How sad." << endl;
    }
    return 0;
}
