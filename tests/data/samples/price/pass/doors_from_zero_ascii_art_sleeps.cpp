/*
 * The Price is Wrong
 * Team D
 */
#include <chrono>
#include <iostream>
#include <random>
#include <string>
#include <thread>
#include <vector>

void drawDoors(int open)
{
    std::cout << "\n +------+  +------+  +------+\n";
    for (int i = 0; i < 3; i++)
        std::cout << " |  " << i << "   | ";
    std::cout << "\n";
    for (int i = 0; i < 3; i++)
        std::cout << (i == open ? " | GOAT | " : " |     o| ");
    std::cout << "\n +------+  +------+  +------+\n\n";
}

void drumRoll()
{
    for (int i = 0; i < 3; i++)
    {
        std::cout << "." << std::flush;
        std::this_thread::sleep_for(std::chrono::milliseconds(500));
    }
    std::cout << "\n";
}

int main()
{
    unsigned seed = std::chrono::system_clock::now().time_since_epoch().count();
    std::default_random_engine rng(seed);
    std::uniform_int_distribution<int> anyDoor(0, 2);
    std::vector<std::string> prizes = {"a golden scooter", "a castle", "a year of pizza",
                                       "a robot butler", "a submarine"};
    int lucky = anyDoor(rng);

    std::cout << "Come on down!\n";
    drawDoors(-1);
    int mine = -1;
    do
    {
        std::cout << "Choose door 0, 1 or 2: ";
        if (!(std::cin >> mine))
            return 1;
    } while (mine < 0 || mine > 2);

    int open = anyDoor(rng);
    while (open == mine || open == lucky)
        open = anyDoor(rng);
    std::cout << "The host reaches for a handle";
    drumRoll();
    std::cout << "Door " << open << " has a goat.\n";
    drawDoors(open);

    int last = 3 - mine - open;
    char reply = 'n';
    std::cout << "Trade door " << mine << " for door " << last << "? [y/n] ";
    std::cin >> reply;
    if (reply == 'y' || reply == 'Y')
        mine = last;

    std::cout << "Opening door " << mine;
    drumRoll();
    if (mine == lucky)
    {
        std::uniform_int_distribution<int> anyPrize(0, 4);
        std::cout << "It's " << prizes[anyPrize(rng)] << "! Enjoy!\n";
    }
    else
    {
        std::cout << "Baaaa. The prize was behind door " << lucky << ". Too bad.\n";
    }
}
