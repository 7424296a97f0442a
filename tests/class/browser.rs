//! Lessons in real Chromium. They leave a picture of every page in `target/tmp/class`.

use serde_json::{Value, json};

use crate::client::eventually;
use crate::server::Server;
use crate::webdriver::{Browser, Device, Driver};

const TAB: &str = "\u{e004}";
const ENTER: &str = "\u{e007}";
const PAGE_DOWN: &str = "\u{e00f}";

fn url(server: &Server, path: &str) -> String {
    format!("http://class.test:{}{path}", server.port)
}

/// Takes a picture, and checks what every page owes its readers.
fn inspect(browser: &Browser, name: &str) {
    browser.photograph(name);
    let faults = browser.eval(
        "Object.entries({
            wide: document.documentElement.scrollWidth > document.documentElement.clientWidth,
            cut: [...document.querySelectorAll('main, .card')].some(it => it.scrollHeight > it.clientHeight + 4),
            headless: document.querySelectorAll('h1').length != 1,
            foreign: performance.getEntriesByType('resource').some(it => !it.name.startsWith(location.origin)),
        }).filter(([, found]) => found).map(([fault]) => fault)",
    );
    assert_eq!(faults, json!([]), "{name}");
    let tree = browser.devtools("Accessibility.getFullAXTree", json!({}));
    for node in tree["nodes"].as_array().unwrap().iter().filter(|node| node["ignored"] == false) {
        let role = node["role"]["value"].as_str().unwrap_or("");
        if "button link radio textbox spinbutton combobox image".split(' ').any(|it| it == role) {
            assert_ne!(node["name"]["value"], "", "{name} has a {role} with no name");
        }
    }
}

fn assert_no_errors(browser: &Browser) {
    assert_eq!(browser.call("se/log", json!({ "type": "browser" })), json!([]));
}

#[test]
fn a_teacher_takes_three_phones_through_the_lesson() {
    let Some(driver) = Driver::start() else { return };
    let server = Server::start("--nicknames");
    let [board, ada, bo, cy] =
        [Device::Projector, Device::Phone, Device::Phone, Device::PhoneWithoutScripts]
            .map(|device| driver.browser(device));
    board.go(&url(&server, &server.board_path)).shows("Scan the code");
    assert_eq!(board.call("url", Value::Null), url(&server, "/board"));
    assert_eq!(board.eval("[isSecureContext, document.cookie]"), json!([false, ""]));

    inspect(ada.go(&url(&server, "/")), "phone-join");
    inspect(
        ada.fill("name", "<b>Ada</b> 李").press("Join").shows("You are <b>Ada</b> 李"),
        "phone-waiting",
    );
    cy.go(&url(&server, "/")).press("Join").shows("You are");
    inspect(board.shows("2 players").shows("<b>Ada</b> 李"), "board-join");

    board.press("Next");
    inspect(ada.shows("What do you predict?"), "phone-predict");
    // A latecomer arrives and the teacher acts, while Ada is halfway through her vote.
    ada.press("No difference");
    bo.go(&url(&server, "/")).fill("name", "Bo").press("Join").shows("What do you predict?");
    board.press("Close the room").shows("The room is closed");
    inspect(ada.press("Certain").press("Vote").shows("You said: No difference"), "phone-voted");
    bo.press("Stay").press("Fairly sure").press("Vote");
    cy.press("Refresh").press("No difference").press("Just guessing").press("Vote");
    inspect(board.shows("3 of 3 have voted"), "board-predict");

    board.keys(PAGE_DOWN);
    inspect(ada.shows("Pick a door"), "phone-pick");
    inspect(ada.press("Door 1").shows("Stay or switch?"), "phone-offer");
    let offer = ada.text();
    ada.call("refresh", json!({}));
    assert_eq!(ada.text(), offer);
    inspect(ada.press("Switch").shows("You switched"), "phone-result");
    ada.press("Play again").press("Door 3").press("Stay").shows("You stayed with door 3");
    // By keyboard alone.
    bo.shows("Pick a door").keys(&[TAB, TAB, ENTER].concat()).shows("Stay with door 2");
    bo.keys(&[TAB, ENTER].concat()).shows("You stayed with door 2");
    cy.press("Refresh").press("Door 1").press("Switch").shows("You switched");
    cy.call("back", json!({}));
    cy.shows("You switched");
    inspect(board.shows("4 games so far"), "board-play");

    board.press("Next").shows("Always switched");
    inspect(
        bo.shows("The class, in 4 games")
            .press("Play again")
            .press("Door 1")
            .press("Switch")
            .shows("in 5 games"),
        "phone-pool",
    );
    inspect(board.shows("5 games"), "board-pool-early");

    board.press("Next").shows("Switching wins 2/3").shows("Of 300 games");
    inspect(ada.shows("What do you think now?").shows("2/3"), "phone-explain");
    cy.press("Refresh");
    for phone in [&ada, &bo, &cy] {
        phone.shows("What do you think now?").press("Switch").press("Certain").press("Vote");
    }
    board.shows("Stay 33% 0% Switch 0% 100% No difference 67% 0%");

    inspect(board.press("Players").shows("Remove"), "board-players");
    board.press("Remove").shows("2 players");
    inspect(ada.shows("The teacher has removed you"), "phone-removed");
    assert_eq!(server.db.games().len(), 3);
    inspect(board.press("Back to the board").press("New lesson"), "board-new-lesson");
    board.press("Start a new lesson").shows("Waiting for the first player");
    bo.shows("Come and play");
    [&board, &ada, &bo].into_iter().for_each(assert_no_errors);
    inspect(cy.go(&url(&server, "/board")).shows("for the teacher"), "phone-not-the-teacher");
}

#[test]
fn a_teacher_rehearses_every_game_with_bots() {
    let Some(driver) = Driver::start() else { return };
    let server = Server::start("--bots 120");
    let [board, phone] = [Device::Projector, Device::Phone].map(|device| driver.browser(device));
    phone.go(&url(&server, "/")).press("Join").shows("Rehearsal");
    inspect(
        board.go(&url(&server, &server.board_path)).shows("121 players and bots"),
        "board-crowd",
    );
    board
        .press("Next")
        .shows("120 of 121")
        .press("Next")
        .press("Show results")
        .shows("Always switched");
    let wait_for_games = |count: u32| {
        let games = "parseInt(document.querySelector('.headline b').innerText.replace(',', ''))";
        eventually("the bots", || board.eval(&format!("{games} >= {count}")) == true);
    };
    wait_for_games(500);
    inspect(board.press("Next").shows("Always switched"), "board-pool");
    board.resize(1024, 768);
    inspect(&board, "board-pool-4-by-3");
    board.resize(1280, 720);
    inspect(board.press("Next").shows("After 120 votes"), "board-explain");

    // The menu stays open and filled in while the results move behind it.
    board.press("Back").shows("Always switched").press("Game").fill("doors", "10");
    inspect(board.press("devil: offers a switch only if you are right"), "board-game-menu");
    board.press("Play Monty Hall").shows("10 doors, devil host");
    inspect(phone.shows("10 doors").press("Door 7").shows("door 7"), "phone-ten-doors");
    board
        .press("Game")
        .fill("doors", "100")
        .press("fair: always shows goats and offers a switch")
        .press("Play Monty Hall");
    inspect(phone.shows("100 doors"), "phone-hundred-doors");
    inspect(phone.press("Door 42").shows("Stay with door 42"), "phone-hundred-doors-offer");
    inspect(board.press("Next").shows("99/100"), "board-explain-hundred-doors");
    board.press("Back").shows("Always switched").press("Game").press("Play The Price is Wrong");
    inspect(
        phone.shows("The Price is Wrong").press("Door 2").press("Switch").shows("You switched"),
        "phone-price",
    );

    // The host whose rule takes the most words.
    board
        .press("Game")
        .press("angel: offers a switch only if you are wrong")
        .press("Play Monty Hall");
    inspect(
        board.shows("angel").press("Next").shows("Switching wins always"),
        "board-explain-angel",
    );
    board.press("Back").shows("Always").press("Back").press("Hide results").shows("so far");
    inspect(board.press("Back").shows("have voted"), "board-predict-angel");
    board.press("Next").shows("so far").press("Next").shows("Always");

    board.press("Game").press("easy: 0 to 10").press("Play number guessing");
    phone.shows("Guess my number").fill("number", "0").press("Guess").shows("0 is");
    inspect(&phone, "phone-guess");
    wait_for_games(150);
    inspect(&board, "board-guess");
    inspect(board.press("Next").shows("never takes more than 4"), "board-guess-explain");
    [&board, &phone].into_iter().for_each(assert_no_errors);
    board.resize(360, 640);
    inspect(&board, "board-on-a-phone");
}

#[test]
fn a_phone_survives_many_tabs_a_double_tap_and_a_restart() {
    let Some(driver) = Driver::start() else { return };
    let server = Server::start("");
    let (phone, mut board) = (driver.browser(Device::Phone), server.board());
    phone.go(&url(&server, "/")).press("Join").shows("You are");
    let first = phone.call("window", Value::Null);
    // The seventh would never load if the hidden ones kept their streams.
    for _ in 0..8 {
        let tab = phone.call("window/new", json!({ "type": "tab" }));
        phone.call("window", json!({ "handle": tab["handle"] }));
        phone.go(&url(&server, "/")).shows("You are");
    }
    board.press("Next").press("Next");
    phone.press("Door 1").shows("Stay or switch?");
    phone.call("window", json!({ "handle": first }));
    phone.shows("Stay or switch?").press("Stay").shows("Play again");

    let second_tap = "document.querySelector('button').dispatchEvent(new MouseEvent('click', { detail: 2, bubbles: true, cancelable: true }))";
    assert_eq!(phone.eval(second_tap), false);

    let db = server.kill();
    inspect(phone.shows("No connection"), "phone-offline");
    let server = db.serve("");
    server.board().press("Next");
    assert!(!phone.shows("The class, in 1 game").text().contains("No connection"));
}

#[test]
fn the_board_suggests_why_nobody_came() {
    let Some(driver) = Driver::start() else { return };
    let board = driver.browser(Device::Projector);
    let server = Server::start("");
    inspect(
        board.go(&url(&server, &server.board_path)).shows("Waiting for the first"),
        "board-empty",
    );
    inspect(
        board.shows("firewall").shows("Mobile data").shows("keeps devices apart"),
        "board-lonely",
    );
    server.student();
    assert!(!board.shows("1 player").text().contains("firewall"));
}
