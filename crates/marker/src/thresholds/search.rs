//! How far the experiments go. Each run of a program takes time, so every search has an end.

// The way to the game.

/// A name, a menu, a level, two ends of a range and a limit make six answers before the game.
pub const LONGEST_OPENING: usize = 7;
/// Each prompt costs some runs, so the search ends here in a program that has no game.
pub const MOST_PROMPTS: usize = 30;
/// A story may be told a screen at a time, but a prompt that repeats for ever is no pause.
pub const MOST_PAUSES: usize = 12;
/// A beginner's menu has no more lines than this.
pub const MOST_OFFERS_TRIED: usize = 8;
/// Where answers or readings are sorted by how likely they are, only this many are tried.
pub const LIKELIEST_ANSWERS: usize = 4;
/// Each level costs as much as a whole game, and menus seldom have more.
pub const MOST_LEVELS: usize = 6;
/// A choice that is no level, such as the rules, has led to no game after this many prompts.
pub const MOST_PROMPTS_AFTER_A_CHOICE: usize = 6;

// Finding the secret.

/// A survey of one draw ends after this many first guesses. A reply that changes more often than they
/// can follow is no hint.
pub const MOST_GUESSES: usize = 90;
/// Too low, near, right, near and too high make four changes of reply. With more, the replies may be
/// random.
pub const MOST_STEPS_OF_A_HINT: usize = 4;
/// Halving finds any of 10¹² numbers within this many guesses.
pub const MOST_HALVINGS: usize = 40;
/// "Very close" is said within about 20 of the secret, on either side.
pub const WIDEST_BAND: u64 = 40;
/// Next to the secret a game may say only "very near". This far off, it gives its usual hints.
pub const NOT_VERY_NEAR: usize = 6;
/// A game without hints is searched guess by guess, if its range is no wider than 0 to 100.
pub const WIDEST_SCANNED: i64 = 101;
/// A survey of a prompt that always says the same asks more than this only if it has tried a whole
/// range.
pub const MOST_GUESSES_WITHOUT_A_SCAN: usize = 14;
/// Programs of every kind treat 0, 1 or 2 apart, so only words make one of those a fixed secret.
pub const LARGEST_SPECIAL_CASE: i64 = 2;
/// Fewer numbers than this may be the keys of a menu, and nobody is accused because they all get one
/// reply.
pub const SMALLEST_RANGE: i64 = 5;
/// Up to this width, every range is tried as a formula. Wider ones are round numbers.
pub const WIDEST_SPREAD_OF_ANY_RANGE: u64 = 2000;

// Playing a level.

/// Games name distances up to about half of 1 to 100, as in "more than 50 away".
pub const FARTHEST_DISTANCE: i64 = 55;
/// A game that allows few tries needs many runs for all distances, so the farthest are dropped after
/// these.
pub const MOST_RUNS_A_DRAW: usize = 28;
/// A game that takes this many misses, and announces no more, has no limit.
pub const ENOUGH_MISSES: usize = 24;
/// A limit that is announced is tested up to here, which is past the 100 that an assignment can
/// demand.
pub const MOST_MISSES: usize = 110;
/// A limit may be off by one or two. A game that takes this many misses more keeps none.
pub const MISSES_PAST_A_LIMIT: usize = 3;
/// In a game with no limit, each further draw gets this many misses, to see whether the secret moves.
pub const MISSES_WITHOUT_A_LIMIT: usize = 8;
/// A secret that is shown after a later miss than this is a mercy, and no leak.
pub const LAST_MISS_WATCHED: usize = 6;
/// A player can try the numbers from 0 to 20 one by one, and so needs no reply to a miss.
pub const WIDEST_WITHOUT_HINTS: i64 = 21;
/// A number this far outside the range is outside it on any reading.
pub const FAR_OUTSIDE: i64 = 5;

// Doors.

/// The game is often explained with 100 doors. A larger number in a prompt is something else.
pub const MOST_DOORS: i64 = 100;
/// A prompt that names no doors may count them from 1 or from 0.
pub const NAMINGS_TRIED: usize = 2;
/// Three spellings of a yes and a no come first. Then the offer is answered with a door.
pub const WORDS_BEFORE_A_DOOR_IS_TRIED: usize = 6;
