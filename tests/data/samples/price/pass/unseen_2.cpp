// Programming I, Student 72
#include <iostream>
#include <random>
#include <string>
#include <ctime>
using namespace std;

int main() {
    default_random_engine randomEngine(static_cast<unsigned>(time(nullptr)));
    uniform_int_distribution<int> doorDist(1, 3), prizeDist(0, 4);
    string prizeList[5] = {"1 million dollars", "2 tickets to the final", "a 3 storey house", "a camper van", "a zoo"};
    int winningDoor = doorDist(randomEngine);

    cout << "****************************\n*    THE PRICE IS WRONG    *\n****************************\n";
    cout << "   [ 1 ]   [ 2 ]   [ 3 ]\n\n";
    int userDoor;
    cout << "Which door is hiding the prize? ";
    while (cin >> userDoor && (userDoor < 1 || userDoor > 3))
        cout << "Try again, 1 to 3: ";

    int openDoor = doorDist(randomEngine);
    while (openDoor == userDoor || openDoor == winningDoor)
        openDoor = doorDist(randomEngine);
    cout << "\nHost: \"Let me help you out. Door " << openDoor << ", please!\"\n";
    cout << "(a goat wanders onto the stage)\n";
    cout << "Host: \"Would you like to swap?\" (Y/N) ";
    char yn;
    cin >> yn;
    int finalDoor = (toupper(yn) == 'Y') ? 6 - userDoor - openDoor : userDoor;

    cout << "\nYou opened door " << finalDoor << " and the prize was behind door " << winningDoor << ".\n";
    if (finalDoor == winningDoor)
        cout << "Host: \"No goat for you! You leave with " << prizeList[prizeDist(randomEngine)] << "!\"\n";
    else
        cout << "Host: \"What a shame. You leave with a broken heart.\"\n";
    cout << "Goodnight everybody!\n";
    return 0;
}
