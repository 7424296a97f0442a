// Student 58
#include "pch.h"
#include <iostream>
#include <random>
#include <string>

using namespace std;

random_device device;
default_random_engine generator(device());

int randomBetween(int low, int high)
{
	uniform_int_distribution<int> range(low, high);
	return range(generator);
}

int main()
{
	const string GLORIOUS[] = { "a yacht", "a solid gold goat", "a diamond ring", "a mansion", "a jet pack" };
	const string SAD[] = { "A goat stares at you. You lose.",
		"Only a goat. The audience weeps.",
		"It starts to rain, and a goat eats your ticket." };
	char again = 'y';

	while (again == 'y' || again == 'Y')
	{
		int winning = randomBetween(1, 3);
		int player = 0;
		cout << "==== The Price is Wrong ====\n";
		while (player != 1 && player != 2 && player != 3)
		{
			cout << "Select a door (1-3): ";
			cin >> player;
		}

		int host = 1;
		while (host == player || host == winning)
			host++;
		cout << "Behind door number " << host << " is a goat.\n";

		char swapIt = ' ';
		while (swapIt != 'y' && swapIt != 'n')
		{
			cout << "Do you want the other door instead (y/n)? ";
			cin >> swapIt;
		}
		if (swapIt == 'y')
			player = 6 - host - player;

		if (player == winning)
			cout << "Behind your door is " << GLORIOUS[randomBetween(0, 4)] << "! You win!\n";
		else
			cout << SAD[randomBetween(0, 2)] << "\n";

		cout << "\nPlay again? (y/n) ";
		cin >> again;
	}
	cout << "Thanks for playing.\n";
	return 0;
}
