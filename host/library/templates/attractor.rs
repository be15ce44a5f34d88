use foible_sdk::prelude::*;

struct MyAttractor;

impl Attractor for MyAttractor {
    fn about(&self) -> About {
        About::new("NAME", "Likes moves to the a- and h-files")
    }

    /// How much the bot likes this move, from -1 to 1.
    fn score(&self, _turn: &Turn, candidate: &Candidate) -> f64 {
        f64::from(matches!(candidate.mv.to.file(), File::A | File::H))
    }
}

export!(attractor(MyAttractor));

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    #[test]
    fn it_likes_the_edge() {
        let outcome = Scene::start().run_both(|| attractor(MyAttractor));
        assert_eq!((outcome.value("Nh3"), outcome.value("Nf3")), (1.0, 0.0));
    }
}
