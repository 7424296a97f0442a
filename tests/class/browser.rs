//! Lessons in real Chromium. They leave a picture of every page in `target/tmp/class`.

use serde_json::{Value, json};

use crate::client::eventually;
use crate::inspect::{assert_no_errors, inspect, scan};
use crate::proxy::{Fault, Proxy};
use crate::server::Server;
use crate::webdriver::{Device, Driver, ENTER, ESCAPE, PAGE_DOWN, TAB};

#[test]
fn a_teacher_takes_three_phones_through_the_lesson() {
    let Some(driver) = Driver::start() else { return };
    let server = Server::start("--nicknames");
    let [board, ada, bo, cy] =
        [Device::Projector, Device::Phone, Device::Phone, Device::PhoneWithoutScripts]
            .map(|device| driver.browser(device));
    board.go(&server.url(&server.board_path)).shows("Scan the code");
    assert_eq!(board.call("url", Value::Null), server.url("/board"));
    assert_eq!(board.eval("[isSecureContext, document.cookie]"), json!([false, ""]));

    inspect(ada.go(&server.url("/")), "phone-join");
    inspect(
        ada.fill("name", "<b>Ada</b> 李").press("Join").shows("You are <b>Ada</b> 李"),
        "phone-waiting",
    );
    cy.go(&server.url("/")).press("Join").shows("You are");
    inspect(board.shows("2 players").shows("<b>Ada</b> 李"), "board-join");

    board.press("Next");
    inspect(ada.shows("What do you predict?"), "phone-predict");
    // A latecomer arrives and the teacher acts, while Ada is halfway through her vote.
    ada.press("No difference");
    bo.go(&server.url("/")).fill("name", "Bo").press("Join").shows("What do you predict?");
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
    inspect(board.press("Remove").shows("2 players"), "board-players-undo");
    inspect(ada.shows("The teacher has removed you"), "phone-removed");
    assert_eq!(server.db.games().len(), 3);
    inspect(board.press("Back to the board").press("New lesson"), "board-new-lesson");
    board.press("Start a new lesson").shows("Waiting for the first player");
    bo.shows("Come and play");
    [&board, &ada, &bo].into_iter().for_each(assert_no_errors);
    inspect(cy.go(&server.url("/board")).shows("for the teacher"), "phone-not-the-teacher");
}

#[test]
fn a_teacher_rehearses_every_game_with_bots() {
    let Some(driver) = Driver::start() else { return };
    let server = Server::start("--bots 120");
    let [board, phone] = [Device::Projector, Device::Phone].map(|device| driver.browser(device));
    phone.go(&server.url("/")).press("Join").shows("Rehearsal");
    inspect(board.go(&server.url(&server.board_path)).shows("121 players and bots"), "board-crowd");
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
    wait_for_games(300);
    inspect(board.press("Next").shows("Always switched"), "board-pool");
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
    wait_for_games(40);
    inspect(&board, "board-guess");
    inspect(board.press("Next").shows("never takes more than 4"), "board-guess-explain");
    [&board, &phone].into_iter().for_each(assert_no_errors);
    inspect(phone.go(&server.url(&server.board_path)), "board-on-a-phone");
}

#[test]
fn a_phone_survives_many_tabs_and_a_restart() {
    let Some(driver) = Driver::start() else { return };
    let server = Server::start("");
    let (phone, mut board) = (driver.browser(Device::Phone), server.board());
    phone.go(&server.url("/")).press("Join").shows("You are");
    let first = phone.call("window", Value::Null);
    // The seventh would never load if the hidden ones kept their streams.
    for _ in 0..8 {
        let tab = phone.call("window/new", json!({ "type": "tab" }));
        phone.call("window", json!({ "handle": tab["handle"] }));
        phone.go(&server.url("/")).shows("You are");
    }
    board.press("Next").press("Next");
    phone.press("Door 1").shows("Stay or switch?");
    phone.call("window", json!({ "handle": first }));
    phone.shows("Stay or switch?").press("Stay").shows("Play again");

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
        board.go(&server.url(&server.board_path)).shows("Waiting for the first"),
        "board-empty",
    );
    inspect(
        board.shows("firewall").shows("Mobile data").shows("keeps devices apart"),
        "board-lonely",
    );
    server.student();
    assert!(!board.shows("1 player").text().contains("firewall"));
}

#[test]
fn the_code_leads_to_the_lesson_at_any_step_while_the_room_is_open() {
    let Some(driver) = Driver::start() else { return };
    let server = Server::start("--url https://class.test/doors");
    let (board, link) = (driver.browser(Device::Projector), "https://class.test/doors/\n");
    let Some(read) = scan(board.go(&server.url(&server.board_path)), "board-code") else { return };
    assert_eq!(read, link);
    board.press("Predict").shows("have voted").press("QR code").shows("Scan the code");
    inspect(&board, "board-code-at-predict");
    assert_eq!(scan(&board, "board-code-at-predict").unwrap(), link);
    board.keys(ESCAPE).loses("Scan the code").shows("have voted");
    board.press("Download").shows("a row for each vote");
    inspect(&board, "board-downloads");
    board.tap(&json!({ "x": 30, "y": 200 })).loses("a row for each vote");

    board.press("Close the room").shows("Open the room").press("Join").shows("To let anyone join");
    inspect(&board, "board-closed");
    board.press("QR code").shows("Open it to show the code");
    assert_eq!(scan(&board, "board-closed-code").unwrap(), "");
}

#[test]
fn long_and_tall_names_fit_on_the_board() {
    let Some(driver) = Driver::start() else { return };
    let server = Server::start("--nicknames");
    let [board, phone] = [Device::Projector, Device::Phone].map(|device| driver.browser(device));
    board.go(&server.url(&server.board_path));
    phone.go(&server.url("/")).shows("At most 30 characters");
    // A limit in the browser would count the accents too.
    let name = "E\u{302}\u{303}".repeat(16);
    phone.fill("name", &name).press("Join").shows(&"Ễ".repeat(16));
    inspect(&phone, "phone-tall-name");
    for name in ["Nguyễn Ẫn Ỗ", "Çağrı Ģirts", "Ångström"] {
        server.student_called(name);
    }
    inspect(board.shows("4 players"), "board-tall-names");
    (0..40).for_each(|_| drop(server.student_called(&"W".repeat(30))));
    inspect(board.shows("44 players").shows("more"), "board-wide-names");
}

#[test]
fn a_phone_plays_the_lesson_in_webkit() {
    let Some(driver) = Driver::start_webkit() else { return };
    let server = Server::start("--nicknames");
    let (phone, mut board, wifi) =
        (driver.browser(Device::Phone), server.board(), Proxy::to(server.port));
    phone.go(&format!("http://127.0.0.1:{}/", wifi.port));
    phone.fill("name", "Ada").press("Join").shows("You are Ada");
    board.press("Next");
    phone.press("Stay").press("Certain");
    wifi.set(Fault::Cut);
    phone.press("Vote").shows("Your tap will be sent");
    wifi.set(Fault::None);
    phone.shows("Your vote is saved").photograph("webkit-voted");
    board.press("Pool");
    phone.shows("Pick a door").press("Door 2").shows("Stay or switch?").photograph("webkit-offer");
    phone.press("Switch").shows("You switched");
    server.student().play("Stay");
    phone.shows("The class, in 2 games");
    board.press("Next");
    phone.shows("Switching wins 2/3").press("Switch").press("Certain").press("Vote").shows("saved");
    assert!(server.db.rows("--votes").iter().map(|it| &it["answer"]).eq(["stay", "switch"]));
}
