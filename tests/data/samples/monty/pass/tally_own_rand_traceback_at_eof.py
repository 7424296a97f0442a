# Monty Hall - Student 19
DOORS = 3

# same numbers as rand() in C
r = [1]
for i in range(1, 31):
    r.append(16807 * r[i - 1] % 2147483647)
for i in range(31, 34):
    r.append(r[i - 31])
for i in range(34, 344):
    r.append((r[i - 31] + r[i - 3]) % 2**32)


def rand():
    r.append((r[-31] + r[-3]) % 2**32)
    return r[-1] // 2


def atoi(text):
    text = text.strip()
    if text.startswith("+"):
        text = text[1:]
    number = 0
    for ch in text:
        if ch not in "0123456789":
            break
        number = number * 10 + int(ch)
    return number


def ask(question):
    answer = input(question).strip().lower()
    while answer[:1] not in ["y", "n"]:
        answer = input("Error: please enter y or N: ").strip().lower()
    return answer[0] == "y"


wins = 0
games = 0
again = True
while again:
    car = rand() % DOORS
    pick = -1
    while pick not in range(DOORS):
        pick = atoi(input(f"Choose a door from 1 to {DOORS}: ")) - 1
    print(f"You chose door #{pick + 1}.")
    goat = min(d for d in range(DOORS) if d != car and d != pick)
    other = [d for d in range(DOORS) if d != goat and d != pick][0]
    print(f"Monty opens door #{goat + 1}, revealing a goat!")
    if ask(f"Would you like to switch to door #{other + 1}? "):
        pick = other
    print(f"You chose door #{pick + 1}.")
    games += 1
    if pick == car:
        wins += 1
        print(f"Monty opens door #{pick + 1}, revealing a car! You win!")
    else:
        print(f"Monty opens door #{pick + 1}, revealing a goat. You lose.")
    print(f"You've won {wins} games out of {games} games.")
    again = ask("Would you like to play again? ")
