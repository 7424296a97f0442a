const { question } = require("readline-sync");
const car = Math.floor(Math.random() * 3) + 1;
let pick = Number(question("Pick a door (1, 2 or 3): ", { limit: [1, 2, 3] }));
const open = [1, 2, 3].find((door) => door !== car && door !== pick);
console.log(`The host opens door ${open}. A goat!`);
if (question("Switch? (y/n) ", { limit: ["y", "n"] }).toLowerCase() === "y") pick = 6 - pick - open;
console.log(pick === car ? "You win the car!" : "You lose.");
