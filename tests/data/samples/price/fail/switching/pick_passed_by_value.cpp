/* The Price is Wrong -- Student 48 */
#include <iostream>
#include <random>
#include <string>
using namespace std;

void offerSwitch(int selection, int revealed)
{
    string response;
    cout << "Would you like to switch to the remaining door? (yes/no): ";
    cin >> response;
    if (response[0] == 'y' || response[0] == 'Y')
    {
        selection = 6 - selection - revealed;
        cout << "Okay, switching." << endl;
    }
    else
    {
        cout << "Okay, staying put." << endl;
    }
}

int main()
{
    random_device rd;
    default_random_engine engine(rd());
    uniform_int_distribution<int> doors(1, 3);
    uniform_int_distribution<int> gifts(0, 4);
    string gift[] = {"a speedboat", "a log cabin", "a telescope", "an electric guitar", "a helicopter"};
    int correct = doors(engine);
    int selection, revealed;

    cout << "Good evening and welcome to our game show." << endl;
    cout << "Please select a door between 1 and 3: ";
    cin >> selection;
    do
    {
        revealed = doors(engine);
    } while (revealed == correct || revealed == selection);
    cout << "The host reveals a goat behind door " << revealed << "." << endl;

    offerSwitch(selection, revealed);

    if (selection == correct)
        cout << "You have won " << gift[gifts(engine)] << "!" << endl;
    else
        cout << "Unfortunately you found the second goat." << endl;
    return 0;
}
