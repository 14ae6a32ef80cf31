//! The forms of `/api/odds` and `/api/selector`, whose fields are the commands' flags but for a few.

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;

use super::command::Question;
use super::form;
use super::served::Choice;

#[derive(Deserialize)]
pub struct Fields(IndexMap<String, String>);

impl Fields {
    /// The command's name, and what to ask it.
    pub fn odds(mut self) -> (String, Question) {
        let name = format!("odds/{}", self.take("game"));
        let need = Some(self.take("need")).filter(|need| !["", "0"].contains(&need.as_str()));
        let attackers = if need.is_some() { String::new() } else { self.take("attackers") };
        let renamed = [
            ("armies", format!("{attackers}\n{}", self.take("defenders"))),
            ("need", need.unwrap_or_default()),
            ("graph", "both".into()),
            ("attack", self.0.get("attack-dice").cloned().unwrap_or_default()),
            ("defence", self.0.get("defence-dice").cloned().unwrap_or_default()),
        ];
        let question = self.question(&name, renamed, Choice::default());
        (name, question)
    }

    pub fn selector(mut self, scenario: Choice) -> Question {
        let exponents = format!("{} {}", self.take("exponent"), self.take("beside"));
        let renamed = [("exponent", exponents), ("all", self.take("historical"))];
        self.question("selector", renamed, scenario)
    }

    fn take(&mut self, name: &str) -> String {
        self.0.shift_remove(name).unwrap_or_default().trim().into()
    }

    /// Fields that only another game has are passed over.
    fn question(
        self,
        name: &str,
        renamed: impl IntoIterator<Item = (&'static str, String)>,
        scenario: Choice,
    ) -> Question {
        let form = form::all().into_iter().find(|form| form.name == name);
        let fields = self.0.into_iter().chain(renamed.into_iter().map(|(name, value)| (name.into(), value)));
        let fields =
            fields.filter(|(name, _)| form.iter().flat_map(|form| &form.fields).any(|it| it.name == *name));
        Question {
            scenario,
            fields: fields.map(|(name, value)| (name, Value::from(value))).collect(),
            ..Question::default()
        }
    }
}
