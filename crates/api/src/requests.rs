//! Every request, its reply, and the function that answers it.

use serde::Deserialize;
use twenty48_ai::Stop;

use crate::{Engine, Error, description, files, game_record::GameRecord, games, position::Advance};
#[cfg(feature = "thinker")]
use crate::{boards, coaching, practice, solving, thinking};

/// A request is JSON such as `{"describe": {"rows": 4, "columns": 4}}`. Each group is for the builds that it names.
macro_rules! requests {
    ($(#[$build:meta] { $($name:ident($request:ty) -> $reply:ty = $answer:expr;)* })*) => {
        #[derive(Deserialize)]
        #[serde(rename_all = "lowercase")]
        enum Request {
            $($(#[$build] $name($request),)*)*
        }

        fn answer_json(engine: &Engine, request: Request, abandoned: Stop) -> Result<String, Error> {
            Ok(match request {
                $($(#[$build] Request::$name(request) => {
                    let answer: fn($request, &Engine, Stop) -> Result<$reply, Error> = $answer;
                    serde_json::to_string(&answer(request, engine, abandoned)?)?
                })*)*
            })
        }

        #[cfg(all(test, feature = "reader", feature = "thinker"))]
        fn declare_requests(declarations: &mut tests::Declarations) {
            $($(declarations.add_request::<$request, $reply>(stringify!($name));)*)*
        }
    };
}

requests! {
    #[cfg(true)] {
        Describe(description::BoardSize) -> description::Description = |size, engine, _| description::describe(size, engine);
        Start(games::Start) -> games::Started = |start, _, _| games::start(&start);
        Look(games::Look) -> [Option<Advance>; 4] = |look, _, _| games::look(&look);
        Replay(games::Replay) -> Advance = |replay, _, _| games::replay(&replay);
        Place(games::Place) -> Advance = |place, _, _| games::place(&place);
        Export(GameRecord) -> String = |game, _, _| Ok(game.record()?.to_string());
        Identify(String) -> files::Content = |text, _, _| Ok(files::identify(&text));
    }
    #[cfg(feature = "thinker")] {
        Think(thinking::Think) -> thinking::Thought = thinking::think;
        Play(thinking::Play) -> thinking::Played = thinking::play;
        Assist(thinking::Assist) -> Vec<twenty48_ai::Part> = thinking::assist;
        Hint(coaching::Question) -> coaching::Hint = coaching::hint;
        Line(coaching::Line) -> Vec<Advance> = coaching::line;
        Spawns(coaching::Line) -> Option<twenty48_coach::NewTiles> = coaching::new_tiles;
        Boards(boards::Stretch) -> boards::Boards = |stretch, _, _| boards::boards(&stretch);
        Fit(coaching::Fit) -> twenty48_coach::Level = |fit, engine, _| coaching::fit(&fit, engine);
        Review(coaching::Review) -> coaching::Reviewed = coaching::review;
        Solve(thinking::Think) -> f64 = solving::solve;
        Explain(practice::Explain) -> Vec<practice::Explanation> = |explain, _, _| practice::explain(&explain);
        Endgames(()) -> Vec<practice::EndgameFacts> = |(), engine, _| Ok(practice::endgames(engine));
        Prepare(String) -> f64 = practice::prepare;
        Deal(practice::Deal) -> crate::position::Position = |deal, engine, _| practice::deal(&deal, engine);
        Examine(practice::Examine) -> Vec<twenty48_coach::Grade> = |ask, engine, _| practice::examine(&ask, engine);
    }
}

impl Engine {
    /// Answers one request with JSON. Thinking ends early once `abandoned` is true.
    pub fn answer(&self, request: &[u8], abandoned: Stop) -> Result<String, Error> {
        #[cfg(feature = "thinker")]
        if let Some(reply) = files::answer(request) {
            return reply;
        }
        #[cfg(feature = "reader")]
        if let Some(reply) = crate::picture::answer(request) {
            return reply;
        }
        answer_json(self, serde_json::from_slice(request)?, abandoned)
    }
}

#[cfg(all(test, feature = "reader", feature = "thinker"))]
mod tests {
    use std::collections::BTreeMap;

    use ts_rs::{Config, TS, TypeVisitor};
    use twenty48_game::Direction;

    use super::*;

    #[derive(Default)]
    pub struct Declarations {
        types: BTreeMap<String, String>,
        requests: String,
    }

    /// Scores and seeds stay below 2^53.
    fn config() -> Config {
        Config::new().with_large_int("number")
    }

    impl TypeVisitor for Declarations {
        fn visit<T: TS + 'static + ?Sized>(&mut self) {
            T::visit_generics(self);
            if T::output_path().is_some() && !self.types.contains_key(&T::name(&config())) {
                let declaration = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&config()));
                self.types.insert(T::name(&config()), declaration);
                T::visit_dependencies(self);
            }
        }
    }

    impl Declarations {
        pub fn add_request<Request: TS + 'static, Reply: TS + 'static>(&mut self, name: &str) {
            self.visit::<(Request, Reply)>();
            let (request, reply) = (Request::name(&config()), Reply::name(&config()));
            self.requests +=
                &format!("  {}: {{ request: {request}, reply: {reply} }},\n", name.to_lowercase());
        }
    }

    #[test]
    fn the_pages_types_are_those_of_the_protocol() {
        let mut all = Declarations::default();
        declare_requests(&mut all);
        all.visit::<(Error, files::Imported, crate::picture::Seen, twenty48_theme::Theme)>();
        let text = format!(
            "// Generated from crates/api by `UPDATE_PROTOCOL=1 cargo test`. Do not edit it.\n\n\
             export type Requests = {{\n{}}};\n\nexport type Direction = {};\n\n{}",
            all.requests,
            Direction::ALL.map(|direction| format!("{:?}", direction.name())).join(" | "),
            all.types.into_values().collect::<Vec<_>>().join("\n").replace(" \n", "\n")
        );
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../web/js/engine/protocol.d.ts");
        if std::env::var_os("UPDATE_PROTOCOL").is_some() {
            std::fs::write(path, &text).unwrap();
        }
        assert!(std::fs::read_to_string(path).unwrap() == text, "run UPDATE_PROTOCOL=1 cargo test protocol");
    }
}
