//! UCI in both directions, and PGN.

use foible::chess::History;
use foible::chess::pgn::{Reader, Record};
use foible::engines::uci::{EngineReply, Iterations};
use foible::text::decode;
use foible_uci::{GuiPosition, UciCommand, UciOptions};
use shakmaty::{Chess, Position};

use crate::{Parser, gzip, in_repository, refused};

const FROM_A_GUI: &str = "uci
setoption name Seed value 7
setoption name UCI_Elo value 1200
setoption name Human Timing value false
setoption name UCI_Opponent value none 1850 human Some One
ucinewgame
position startpos moves e2e4 e7e5
go wtime 60000 btime 59000 winc 1000 binc 1000 movestogo 30
position startpos moves e2e4 e7e5 g1f3 b8c6
position fen r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 9 moves e5d6 e8g8 b7a8q
go ponder infinite movetime 50 searchmoves g8g7 f8a8
";

pub(crate) const UCI_COMMANDS: Parser = Parser {
    name: "uci-commands",
    samples: || vec![FROM_A_GUI.into()],
    read: |input| {
        let (mut board, mut options) = (GuiPosition::default(), UciOptions::default());
        for command in decode(input).lines().filter_map(UciCommand::parse) {
            match command {
                UciCommand::Position(arguments) => {
                    let mut fresh = GuiPosition::default();
                    assert_eq!(
                        board.set(&arguments),
                        fresh.set(&arguments),
                        "earlier commands mattered"
                    );
                    let [kept, fresh] =
                        [&board, &fresh].map(|board| board.history().map(History::fingerprint));
                    assert_eq!(kept, fresh, "earlier commands mattered");
                }
                UciCommand::SetOption { name, value } => {
                    let before = options.clone();
                    assert!(options.set(&name.to_lowercase(), &value).is_ok() || options == before);
                }
                UciCommand::Go(go) => {
                    let times = go
                        .clocks
                        .into_iter()
                        .chain(go.increments)
                        .chain([go.move_time]);
                    assert!(
                        times.flatten().all(|seconds| seconds.abs() <= 1e9),
                        "{go:?}"
                    );
                }
                _ => {}
            }
        }
        board
            .history()
            .map_or_else(refused, |history| history.plies() > 0)
    },
};

const FROM_AN_ENGINE: &str = "id name Stockfish 15.1
option name Skill Level type spin default 20 min 0 max 20
uciok
info depth 1 seldepth 1 multipv 1 score cp 30 nodes 20 nps 2 pv e2e4
info depth 1 multipv 2 score mate -3 nodes 40 pv f2f3 e7e5 g2g4 d8h4
info depth 2 multipv 1 score cp 11 lowerbound nodes 90 pv d2d4 d7d5
readyok
info string NNUE enabled
bestmove e2e4 ponder e7e5
";

pub(crate) const UCI_REPLIES: Parser = Parser {
    name: "uci-replies",
    samples: || vec![FROM_AN_ENGINE.into()],
    read: |input| {
        let (start, mut iterations) = (Chess::default(), Iterations::new(2, 1000));
        for line in String::from_utf8_lossy(input).lines() {
            match EngineReply::parse(line) {
                EngineReply::Info(info) => iterations.add(info),
                EngineReply::ReadyOk => iterations.stop(),
                _ => {}
            }
        }
        let lines = iterations.finish(&start, start.legal_moves()[0]).lines;
        assert!(lines.is_sorted_by_key(|line| -line.score.centipawns()));
        for line in &lines {
            let mut game = History::default();
            std::iter::once(&line.mv)
                .chain(&line.continuation)
                .for_each(|&mv| game.play(mv));
            assert_eq!(lines.iter().filter(|other| other.mv == line.mv).count(), 1);
        }
        !lines.is_empty()
    },
};

const ANNOTATED: &str = r#"[Event "A \"quoted\" word"]
[FEN "r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 9"]
[TimeControl "180+2"]

9. exd6! { [%clk 0:02:59.5] [%eval #3] good } (9. O-O-O $2 (9. Kd1) O-O) 9... O-O ; rest
10. bxa8=Q 1-0
"#;

pub(crate) const PGN: Parser = Parser {
    name: "pgn",
    samples: || {
        let opera = std::fs::read(in_repository("tests/fixtures/opera.pgn")).unwrap();
        vec![opera, ANNOTATED.into(), gzip(ANNOTATED.as_bytes())]
    },
    read: |input| {
        let survives_being_written = |game: Record| {
            let text = game.to_string();
            let again: Result<Vec<_>, _> = Reader::new(text.as_bytes()).unwrap().collect();
            let again = again.unwrap_or_else(|error| panic!("{error} in:\n{text}"));
            let outline = |game: &Record| (game.history.fingerprint(), game.result().to_owned());
            assert_eq!(
                again.iter().map(outline).collect::<Vec<_>>(),
                [outline(&game)],
                "{text}"
            );
            true
        };
        let games = foible::library::games::unpacked(Box::new(input))
            .and_then(Reader::new)
            .into_iter()
            .flatten();
        games
            .map(|game| game.map_or_else(refused, survives_being_written))
            .filter(|&is_read| is_read)
            .count()
            > 0
    },
};
