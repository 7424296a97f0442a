// Assignment 2, Student 7
#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { N_DOORS = 3 };
char buf[1024];

void read_line(void) {
  fflush(stdout);
  if (fgets(buf, sizeof(buf), stdin) == NULL) {
    exit(1);
  }
}

bool said_yes(void) {
  for (;;) {
    read_line();
    char *p = buf;
    while (*p == ' ' || *p == '\t') p++;
    switch (tolower(*p)) {
      case 'y': return true;
      case 'n': return false;
      default: printf("Error: please enter y or N: ");
    }
  }
}

int main() {
  int won = 0;
  for (int played = 1;; played++) {
    bool has_car[N_DOORS] = {false};
    has_car[rand() % N_DOORS] = true;

    int door = 0;
    while (door < 1 || door > N_DOORS) {
      printf("Choose a door from 1 to %d: ", N_DOORS);
      read_line();
      door = atoi(buf);
    }
    printf("You chose door #%d.\n", door);
    door -= 1;

    int opened = -1, closed = -1;
    for (int d = 0; d < N_DOORS; d++) {
      if (d == door) continue;
      if (opened == -1 && !has_car[d]) opened = d;
      else closed = d;
    }
    printf("Monty opens door #%d, revealing a goat!\n", opened + 1);
    printf("Would you like to switch to door #%d? ", closed + 1);
    if (said_yes()) {
      door = closed;
      printf("You chose door #%d.\n", door + 1);
    }

    sleep(1);  // suspense
    if (has_car[door]) {
      won++;
      printf("Monty opens door #%d, revealing a car! You win!\n", door + 1);
    } else {
      printf("Monty opens door #%d, revealing a goat! Sorry, no car for you.\n", door + 1);
    }
    printf("You've won %d games out of %d games.\n", won, played);
    printf("Would you like to play again? ");
    if (!said_yes()) break;
  }
  return 0;
}
