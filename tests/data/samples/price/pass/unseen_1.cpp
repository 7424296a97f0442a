// Team A, project 2
#include <iostream>
#include <random>
#include <string>
#include <vector>

int hostDoor(int a, int b) {
  for (int i = 3; i > 0; --i)
    if (i != a && i != b) return i;
  return 0;
}

int main() {
  std::random_device seed;
  std::default_random_engine eng{seed()};
  const std::vector<std::string> loot{"A PET DRAGON", "A CHOCOLATE FACTORY", "NO MORE HOMEWORK", "A TIME MACHINE", "A TREEHOUSE"};
  const int treasure = std::uniform_int_distribution<int>{1, 3}(eng);

  std::cout << "Three doors stand before you. Two conceal goats.\n";
  int door{};
  do {
    std::cout << "Name your door (1-3) > ";
  } while (std::cin >> door && (door < 1 || door > 3));

  const int gone = hostDoor(door, treasure);
  const int rest = hostDoor(door, gone);
  std::cout << "You stand at door " << door << ". With a grin the host flings open door " << gone << ": goat!\n";
  std::cout << "1. Keep door " << door << "\n2. Switch to door " << rest << "\nYour decision > ";
  int decision{};
  std::cin >> decision;
  if (decision == 2) door = rest;

  std::cout << "Door " << door << " creaks open.\n";
  if (door == treasure)
    std::cout << "Glory! Your reward: " << loot[std::uniform_int_distribution<int>{0, 4}(eng)] << "\n";
  else
    std::cout << "Alas. Nothing but a goat and a long walk home.\n";
}
