const keys = require("readline-sync");
keys.keyInPause("Welcome!");
do {
  const car = Math.floor(Math.random() * 3) + 1;
  let pick = Number(keys.keyIn("Pick a door (1, 2 or 3): ", { limit: "$<1-3>" }));
  const open = [1, 2, 3].find((door) => door !== car && door !== pick);
  console.log(`The host opens door ${open}. A goat!`);
  if (keys.keyInSelect(["Stay", "Switch"], "What now?", { cancel: false }) === 1) pick = 6 - pick - open;
  console.log(pick === car ? "You win the car!" : "You lose.");
} while (keys.keyInYN("Play again?"));
