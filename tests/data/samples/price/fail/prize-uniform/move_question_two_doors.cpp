// Team M
#include <array>
#include <iostream>
#include <random>
#include <string>

namespace show {
std::default_random_engine engine{std::random_device{}()};

int below(int n) { return std::uniform_int_distribution<int>(0, n - 1)(engine); }

std::string prize() {
    std::array<std::string, 5> all = {"a sailing ship", "an art collection", "a personal chef", "a ski chalet", "a meteorite"};
    return all[below(all.size())];
}
}

int main() {
    int hidden = 1 + show::below(2);
    int chosen;
    std::cout << "Ladies and gentlemen, it's time to choose a door!\nOne, two or three (type 1, 2 or 3): ";
    std::cin >> chosen;

    int empty;
    do { empty = 1 + show::below(3); } while (empty == hidden || empty == chosen);
    int remaining = 6 - empty - chosen;
    std::cout << "Door " << chosen << ", a fine choice. Meanwhile, behind door " << empty << " we have... a goat.\n"
              << "You may keep your door or move to door " << remaining << ".\nMove? (y/n): ";
    std::string line;
    std::cin >> line;
    if (line == "y" || line == "yes") chosen = remaining;

    if (chosen == hidden) std::cout << "The crowd roars! You are going home with " << show::prize() << ".\n";
    else std::cout << "The crowd groans. You are going home with goat hair on your coat.\n";
}
