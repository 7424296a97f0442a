//! Lessons in an SQLite file. `schema.sql` is the format.

mod facts;
mod file;

use std::fmt::Display;
use std::path::PathBuf;

use rusqlite::{Connection, ErrorCode, Params, Row, Transaction, TransactionBehavior, params};

pub use facts::Facts;
pub use file::Lock;

use super::lesson::{CONFIDENCES, Controls, Game, Lesson, Poll, Setup, Step, Vote};
use super::secret::Secret;

pub type Result<T = ()> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the file has format {0}")]
    Newer(i32),
    #[error("{0}")]
    Damaged(String),
    /// The disk is full, say.
    #[error(transparent)]
    Unavailable(rusqlite::Error),
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        use ErrorCode::{DatabaseCorrupt, NotADatabase, Unknown};
        match error.sqlite_error_code() {
            // The others are a missing table, or a value of the wrong type.
            Some(DatabaseCorrupt | NotADatabase | Unknown) | None => damaged(error),
            Some(_) => Self::Unavailable(error),
        }
    }
}

fn damaged(why: impl Display) -> Error {
    Error::Damaged(why.to_string())
}

pub struct Store {
    db: Connection,
    path: PathBuf,
}

pub struct Summary {
    pub id: u32,
    /// In local time.
    pub started: String,
    pub players: u32,
    pub games: u32,
}

pub struct StoredGame {
    pub lesson: u32,
    pub player: u32,
    pub name: String,
    pub setup: Setup,
    pub number: u32,
    pub facts: Facts,
    pub game: Game,
    pub finished_at: Option<String>,
}

/// Reading.
impl Store {
    pub fn latest_id(&self) -> Result<Option<u32>> {
        Ok(self.db.query_row("SELECT max(id) FROM lesson", [], |row| row.get(0))?)
    }

    pub fn last_port(&self) -> Result<Option<u16>> {
        let sql = "SELECT (SELECT port FROM lesson ORDER BY id DESC)";
        Ok(self.db.query_row(sql, [], |row| row.get(0))?)
    }

    pub fn summaries(&self) -> Result<Vec<Summary>> {
        let sql = "SELECT lesson.id, strftime('%Y-%m-%d %H:%M', started_at, 'localtime'),
                count(DISTINCT player.id), count(finish_order)
            FROM lesson LEFT JOIN player ON player.lesson = lesson.id AND NOT removed
                LEFT JOIN game ON game.player = player.id
            GROUP BY lesson.id ORDER BY lesson.id";
        let mut all = Vec::new();
        self.each(sql, [], |row| {
            let (id, started, players, games) = row.try_into()?;
            all.push(Summary { id, started, players, games });
            Ok(())
        })?;
        Ok(all)
    }

    pub fn lesson(&self, id: u32) -> Result<Lesson> {
        let sql =
            "SELECT board_key, step, settings, closed, early_results FROM lesson WHERE id = ?";
        let (key, step, setup, closed, early_results): (String, String, String, _, _) =
            self.db.query_row(sql, [id], |row| row.try_into())?;
        let key = Secret::parse(&key).ok_or_else(|| damaged("the board has no key"))?;
        let step = Step::named(&step).ok_or_else(|| damaged("no such step"))?;
        let controls =
            Controls { step, setup: setup.parse().map_err(damaged)?, closed, early_results };
        let mut lesson = Lesson::new(id, key, controls);

        let sql = "SELECT id, fingerprint, name, removed FROM player WHERE lesson = ?";
        self.each(sql, [id], |row| {
            match row.try_into()? {
                (player, fingerprint, name, false) => lesson.admit(player, fingerprint, name),
                (_, fingerprint, _, true) => _ = lesson.removed.insert(fingerprint),
            }
            Ok(())
        })?;
        let sql = "SELECT player, settings, poll, answer, confidence
            FROM vote JOIN player ON id = player WHERE lesson = ? AND NOT removed";
        self.each(sql, [id], |row| {
            let (player, setup, poll, answer, sure): (_, String, String, String, String) =
                row.try_into()?;
            let setup = setup.parse().map_err(damaged)?;
            let cast = Poll::named(&poll).zip(Vote::named(&setup, &answer, &sure));
            let (poll, vote) = cast.ok_or_else(|| damaged("no such vote"))?;
            lesson.cast(player, &setup, poll, vote);
            Ok(())
        })?;
        self.games(Some(id), |it| lesson.keep(it.player, &it.setup, it.number, it.game))?;
        let sql = "SELECT ifnull(max(finish_order), 0) FROM game JOIN player ON id = player WHERE lesson = ?";
        lesson.last_finish = self.db.query_row(sql, [id], |row| row.get(0))?;
        Ok(lesson)
    }

    /// The games of one lesson or of all, in the order in which they finished. Those of removed
    /// players are left out.
    pub fn games(&self, lesson: Option<u32>, mut visit: impl FnMut(StoredGame)) -> Result {
        let sql = "SELECT lesson, player, name, settings, number,
                car, pick, opened, choice, secret, guesses, finished_at
            FROM player JOIN game ON id = player
            WHERE lesson BETWEEN ? AND ? AND NOT removed ORDER BY lesson, finish_order NULLS LAST";
        self.each(sql, [lesson.unwrap_or(0), lesson.unwrap_or(u32::MAX)], |row| {
            let (
                lesson,
                player,
                name,
                setup,
                number,
                car,
                pick,
                opened,
                choice,
                secret,
                guesses,
                finished_at,
            ) = row.try_into()?;
            let setup = String::as_str(&setup).parse().map_err(damaged)?;
            let facts = Facts { car, pick, opened, choice, secret, guesses };
            let wrong = |why: &dyn Display| {
                damaged(format!("lesson {lesson}, player {player}, game {number}: {why}"))
            };
            let game = facts.rebuild(&setup).map_err(|why| wrong(&why))?;
            if game.is_finished() != Option::is_some(&finished_at) {
                return Err(wrong(&"its moves and its time of finishing disagree"));
            }
            visit(StoredGame { lesson, player, name, setup, number, facts, game, finished_at });
            Ok(())
        })
    }

    fn each(&self, sql: &str, params: impl Params, visit: impl FnMut(&Row) -> Result) -> Result {
        self.db.prepare(sql)?.query_and_then(params, visit)?.collect()
    }
}

/// Writing.
impl Store {
    /// All of the work is on disk when this succeeds, and none of it otherwise.
    pub fn transaction<T, E: From<Error>>(
        &self,
        work: impl FnOnce() -> std::result::Result<T, E>,
    ) -> std::result::Result<T, E> {
        let open = Transaction::new_unchecked(&self.db, TransactionBehavior::Immediate);
        let open = open.map_err(Error::from)?;
        let done = work()?;
        open.commit().map_err(Error::from)?;
        Ok(done)
    }

    /// How many rows have been written so far.
    pub fn changes(&self) -> u64 {
        self.db.total_changes()
    }

    pub fn add_lesson(&self, board_key: &Secret, port: u16) -> Result<Lesson> {
        let Controls { step, setup, .. } = Controls::default();
        let sql = "INSERT INTO lesson (board_key, port, step, settings) VALUES (?, ?, ?, ?)";
        self.run(sql, params![board_key.reveal(), port, step.name(), setup.to_string()])?;
        self.lesson(self.new_id()?)
    }

    /// Another lesson behind the same links.
    pub fn next_lesson(&self, board_key: &Secret) -> Result<Lesson> {
        self.add_lesson(board_key, self.last_port()?.unwrap_or_default())
    }

    pub fn resume_lesson(&self, id: u32, port: u16) -> Result<Lesson> {
        self.run("UPDATE lesson SET port = ?1 WHERE id = ?2 AND port != ?1", params![port, id])?;
        self.lesson(id)
    }

    pub fn save_controls(&self, lesson: u32, controls: &Controls) -> Result {
        let Controls { step, setup, closed, early_results } = controls;
        let sql =
            "UPDATE lesson SET step = ?, settings = ?, closed = ?, early_results = ? WHERE id = ?";
        self.run(sql, params![step.name(), setup.to_string(), closed, early_results, lesson])
    }

    pub fn add_player(&self, lesson: u32, fingerprint: &str, name: &str) -> Result<u32> {
        let sql = "INSERT INTO player (lesson, fingerprint, name) VALUES (?, ?, ?)";
        self.run(sql, params![lesson, fingerprint, name])?;
        self.new_id()
    }

    pub fn remove_player(&self, lesson: u32, player: u32) -> Result {
        self.run("UPDATE player SET removed = 1 WHERE lesson = ? AND id = ?", [lesson, player])
    }

    pub fn save_vote(&self, player: u32, setup: &Setup, poll: Poll, vote: Vote) -> Result {
        let (answer, sure) = (setup.answers()[vote.answer].0, CONFIDENCES[vote.confidence].0);
        let sql =
            "REPLACE INTO vote (player, settings, poll, answer, confidence) VALUES (?, ?, ?, ?, ?)";
        self.run(sql, params![player, setup.to_string(), poll.name(), answer, sure])
    }

    pub fn save_game(
        &self,
        player: u32,
        setup: &Setup,
        number: u32,
        game: &Game,
        finish_order: Option<u32>,
    ) -> Result {
        let Facts { car, pick, opened, choice, secret, guesses } = Facts::of(game);
        let sql = "REPLACE INTO game (player, settings, number,
                car, pick, opened, choice, secret, guesses, finish_order, finished_at)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?10, iif(?10, strftime('%Y-%m-%dT%H:%M:%SZ'), NULL))";
        let setup = setup.to_string();
        self.run(
            sql,
            (player, setup, number, car, pick, opened, choice, secret, guesses, finish_order),
        )
    }

    pub fn delete(&self, lessons: &[u32]) -> Result {
        self.transaction(|| {
            lessons.iter().try_for_each(|id| self.run("DELETE FROM lesson WHERE id = ?", [id]))
        })?;
        // Old copies of the rows linger in the log until it is emptied.
        Ok(self.db.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")?)
    }

    fn run(&self, sql: &str, params: impl Params) -> Result {
        self.db.prepare_cached(sql)?.execute(params)?;
        Ok(())
    }

    fn new_id(&self) -> Result<u32> {
        self.db.last_insert_rowid().try_into().map_err(damaged)
    }
}
