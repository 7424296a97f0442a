//! How much of a program's text belongs together, and when two texts are alike.

// How much is read.

/// No game's reply is longer, so a flood is read only this far.
pub const MOST_LINES_READ: usize = 200;
/// That many lines have this many bytes, if each fills the screen from side to side.
pub const LONGEST_REPLY: usize = 100 * MOST_LINES_READ;
/// A line with more numbers is a table or a flood, and no count.
pub const MOST_NUMBERS_IN_A_LINE: usize = 20;
/// Where a flood is cut off is a matter of chance, so only its first lines are compared.
pub const LINES_BEFORE_TROUBLE: usize = 12;
/// A report shows this many faults for one rule. More would bury the first.
pub const MOST_FAULTS_A_RULE: usize = 3;

// Prompts and menus.

/// A question may have the words for its answer in a line of their own.
pub const LINES_OF_A_PROMPT: usize = 2;
/// "Easy or hard" names answers only this near to the prompt. Farther up it is a title, as "Higher or
/// lower" is.
pub const LINES_OF_A_LIST: usize = 3;
/// The offer to switch may be a question, a line for each of three answers, and a prompt.
pub const QUESTION_LINES: usize = 5;
/// A menu after a game may be a question, four choices and a prompt.
pub const MENU_LINES: usize = 6;
/// The first menu may stand this far above its prompt.
pub const LINES_OF_OFFERS: usize = 12;
/// The doors' numbers may stand above a drawing of them, this far from the prompt.
pub const LINES_OF_A_DRAWING: usize = 14;
/// A line no longer than this, such as "> " or "Choice:", may ask for anything.
pub const SHORTEST_PROMPT: usize = 8;
/// A shorter label, such as "e", turns up within the other lines of its menu.
pub const SHORTEST_LABEL: usize = 3;
/// A label of more words is a sentence of the instructions, and no line of a menu.
pub const LONGEST_LABEL: usize = 12;
/// "Play again? (y/n)" makes two sentences. A reply with more says something besides.
pub const SENTENCES_OF_AN_OFFER: usize = 2;
/// A menu has fewer choices than this. A smaller number that is typed before the game is no top of a
/// range.
pub const SMALLEST_TOP: i64 = 10;
/// Two neighbouring numbers, as in "1 and 2", list two things and announce no range.
pub const SMALLEST_ANNOUNCED_RANGE: i64 = 3;

// The lines of a dialogue.

/// A line of fewer letters, such as the word for yes, turns up within other text.
pub const SHORTEST_DIALOGUE_LINE: usize = 13;
/// Fewer letters than this, as in "No help here", are no instructions.
pub const SHORTEST_INSTRUCTIONS: usize = 15;
/// Within one reply, a line that shares a smaller part of its pairs of letters with the expected one
/// is not shown beside it.
pub const LEAST_SHARED_LETTER_PAIRS: f64 = 0.26;
/// Among all replies, a line that is less like a demanded one than this, from 0 to 1, is another
/// line.
pub const LEAST_LIKENESS: f64 = 0.6;

// Doors.

/// "Opens door" and "to door" differ in their second word from the end.
pub const WORDS_BEFORE_A_DOOR: usize = 2;
/// A word that only losses have is seen twice a draw, and a word of the win once.
pub const WEIGHT_OF_A_LOSING_WORD: usize = 2;
/// Wins that bring prizes end in at least this many ways. One of five may not have come up.
pub const ENDINGS_OF_PRIZES: usize = 4;
/// Losses that bring the goat end in at most this many.
pub const ENDINGS_OF_THE_GOAT: usize = 2;
/// Two lines that begin with the same two words, as with "You win", each award something.
pub const WORDS_OF_AN_AWARD: usize = 2;
/// A host has two doors to choose from. With more reveals than this for each pick, they differ for
/// another reason.
pub const REVEALS_FOR_A_PICK: usize = 3;
/// A list of what is behind the doors is followed in its 24 orders for four doors. More would need
/// too many draws.
pub const MOST_DOORS_IN_ANY_ORDER: usize = 4;
/// A false tally may count each round twice. A number that grows faster is a score.
pub const MOST_COUNTED_IN_A_ROUND: f64 = 2.0;
/// No tally gets this large. A variable that was never set does.
pub const ABSURD: f64 = 1e6;
