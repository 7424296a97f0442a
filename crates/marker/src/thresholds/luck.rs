//! How often something must be seen before it is no coincidence.

// Any game.

/// What is seen only once may be an accident of its draw, so nothing is concluded from less than
/// this.
pub const FEWEST_REPEATS: usize = 2;
/// A number that fits on this many draws does so by chance once in 10,000 times, even if it is one of
/// only ten.
pub const TELLING_DRAWS: usize = 4;
/// A part of a text fits the prizes of this many further rounds by chance once in 170,000 times.
pub const CONFIRMATIONS: usize = 11;
/// A program that seeds from the clock picks the same door ten seconds running with chance 3⁻¹⁰.
pub const TICKS: usize = 10;
/// One of three things comes up on all of this many draws less than once in 100,000 times. If it
/// does, it is not drawn at all.
pub const DRAWS_TO_SEE_A_CHANGE: u32 = 12;
/// Samples start at this draw, since the experiments have played the earlier ones already.
pub const FIRST_SAMPLED_DRAW: u32 = 100;

// Guessing.

/// A secret from 1 to 10 is the same on this many draws once in 100 times, so they are enough to see
/// it move.
pub const SURVEYED_DRAWS: u32 = 3;
/// Each experiment is repeated on this many draws. That leaves enough for a verdict if one of them
/// cannot be read.
pub const REPEATS: usize = 5;
/// The secrets of this many draws are found. A fault that a third of all secrets have is then met 49
/// times in 50.
pub const SOLVED_DRAWS: u32 = 10;
/// Twenty equal secrets prove that a program is unseeded, even if its range has only two numbers.
pub const DRAWS_IF_ALIKE: u32 = 20;
/// A wrong formula fits this many secrets from 1 to 10 once in 100,000 times. The first secret only
/// gives its lowest number.
pub const FEWEST_SECRETS: usize = 6;
/// A range may be this many times as wide as the secrets that were seen. Ten secrets fall within a
/// third of their range less than once in 1,000 times.
pub const STRETCH: u64 = 3;
/// The draw that gives an end of the range is looked for among this many for each number in it. Not
/// one in a million such searches fails.
pub const DRAWS_SEARCHED_FOR_EACH_NUMBER: usize = 30;
/// No more draws than these are worked out for that, whatever the range.
pub const MOST_DRAWS_SEARCHED: usize = 20_000;
/// In a narrower range than this, those draws hold a given end 49 times in 50.
pub const WIDEST_WITH_KNOWN_ENDS: u64 = 5_000;
/// Without a formula, the marker waits for the ends by chance. A wider range than this would take
/// over 1,600 draws.
pub const WIDEST_SAMPLED: i64 = 128;
/// With this many draws for each number, a secret just beyond the range shows 19 times in 20.
pub const SAMPLES_FOR_EACH_NUMBER: usize = 3;

// `guess` and `monty`.

/// Two players' secrets that are the same in one game of 14 are missed once in 7,000 checks.
pub const GAMES_OF_TWO: usize = 120;
/// The rules about one game pass after this many whole games, which is two for each level.
pub const FEWEST_FINISHED_GAMES: usize = 6;
/// In a run of this many games, each pick is played eight times with a switch, and eight times
/// without.
pub const LONG_RUN: usize = 48;

// Doors.

/// In fewer games than this, the prize cannot have been behind every door.
pub const FEWEST_GAMES_READ: usize = 3;
/// A way of answering is tried on this many draws. They all have the same prize once in 27 times, and
/// then more follow.
pub const TRIAL_DRAWS: u32 = 4;
/// Wins are told from losses on this many draws. The prize moves within them 99 times in 100.
pub const FIRST_DRAWS: u32 = 6;
/// Draws are played in full until each door has had the prize this often. A fault that needs one
/// pick, one prize and one toss of the host's coin then shows 15 times in 16.
pub const TIMES_EACH_PRIZE: usize = 4;
/// A given fair door has had its turns by this draw 19 times in 20. One that has not is left to the
/// sampling of prizes.
pub const MOST_FULL_DRAWS: u32 = 24;
/// With many doors each draw is many rounds. This many rounds in all are still five draws of twelve
/// doors.
pub const ROUNDS_WITH_MANY_DOORS: usize = 60;
/// After this many draws, a door with half of the prizes is far from its fair share. So counts that
/// are still undecided are even enough.
pub const MOST_PRIZES_SAMPLED: usize = 600;
/// Up to this many doors, each can expect 100 of those prizes. More doors are counted in groups.
pub const MOST_DOORS_COUNTED_SINGLY: usize = 6;
/// A prize that comes once in 25 wins is missing from this many less than once in 100,000 times.
pub const WINS_TO_SEE_ALL: usize = 300;
/// This many later rounds all fit one door by chance once in 45 million times.
pub const ROUNDS_TO_SEE_A_MOVE: usize = 30;
