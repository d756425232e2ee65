//! JSON Patch (RFC 6902) on shared [`Json`]: the original is untouched, so a failed patch needs no rollback.

use std::rc::Rc;

use serde::Deserialize;

use super::error::{SceneError, quoted};
use super::json::{Json, list_index, pointer_keys};

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Verb {
    Add,
    Remove,
    Replace,
    Move,
    Copy,
    Test,
}

impl Json {
    pub fn patched(&self, patch: &Json) -> Result<Json, SceneError> {
        let Json::List(operations) = patch else {
            return Err(SceneError::expected("a JSON Patch, which is a list of operations", patch));
        };
        let mut document = self.clone();
        for (index, operation) in operations.iter().enumerate() {
            document.apply(operation, index)?;
        }
        Ok(document)
    }

    fn apply(&mut self, operation: &Json, index: usize) -> Result<(), SceneError> {
        let in_patch = |key: &str, error: SceneError| error.within(key).within_item(index).under("patch");
        let field = |key| operation.child(key).ok_or_else(|| in_patch(key, SceneError::missing()));
        let pointer = |key| field(key)?.read::<String>().map_err(|error| in_patch(key, error));
        let verb: Verb = field("op")?.read().map_err(|error| in_patch("op", error))?;
        let path = pointer("path")?;
        match verb {
            Verb::Add => self.add(&path, field("value")?.clone()),
            Verb::Remove => self.remove(&path).map(drop),
            Verb::Replace => {
                *self.place(&keys(&path)?).ok_or_else(|| nothing_at(&path))? = field("value")?.clone();
                Ok(())
            }
            Verb::Move => {
                let from = pointer("from")?;
                if path.strip_prefix(from.as_str()).is_some_and(|rest| rest.starts_with('/')) {
                    return Err(SceneError::new("this cannot be moved into itself.").under(&from));
                }
                let value = self.remove(&from)?;
                self.add(&path, value)
            }
            Verb::Copy => {
                let from = pointer("from")?;
                let value = self.at(&from).ok_or_else(|| nothing_at(&from))?;
                self.add(&path, value.clone())
            }
            Verb::Test if self.at(&path) == Some(field("value")?) => Ok(()),
            Verb::Test => Err(SceneError::new("the patch tests for a value that is not here.").under(&path)),
        }
    }

    fn add(&mut self, path: &str, value: Json) -> Result<(), SceneError> {
        let mut keys = keys(path)?;
        let Some(key) = keys.pop() else {
            *self = value;
            return Ok(());
        };
        match self.place(&keys) {
            Some(Json::List(items)) => {
                let index = if key == "-" { Some(items.len()) } else { list_index(&key) };
                let index = index.filter(|&index| index <= items.len()).ok_or_else(|| {
                    SceneError::new(format!("expected an index from 0 to {}, or \"-\".", items.len())).under(path)
                })?;
                Rc::make_mut(items).insert(index, value);
            }
            Some(Json::Object(members)) => {
                let members = Rc::make_mut(members);
                match members.iter_mut().find(|(name, _)| *name == key) {
                    Some((_, old)) => *old = value,
                    None => members.push((key, value)),
                }
            }
            _ => return Err(SceneError::new("there is no object or list to add this to.").under(path)),
        }
        Ok(())
    }

    fn remove(&mut self, path: &str) -> Result<Json, SceneError> {
        let mut keys = keys(path)?;
        let removed = keys.pop().and_then(|key| match self.place(&keys)? {
            Json::List(items) => {
                let index = list_index(&key).filter(|&index| index < items.len())?;
                Some(Rc::make_mut(items).remove(index))
            }
            Json::Object(members) => {
                let index = members.iter().position(|(name, _)| *name == key)?;
                Some(Rc::make_mut(members).remove(index).1)
            }
            _ => None,
        });
        removed.ok_or_else(|| nothing_at(path))
    }

    /// Unshares the way down to a value.
    fn place(&mut self, keys: &[String]) -> Option<&mut Json> {
        keys.iter().try_fold(self, |json, key| match json {
            Json::List(items) => Rc::make_mut(items).get_mut(list_index(key)?),
            Json::Object(members) => {
                Rc::make_mut(members).iter_mut().find(|(name, _)| name == key).map(|(_, value)| value)
            }
            _ => None,
        })
    }
}

fn keys(pointer: &str) -> Result<Vec<String>, SceneError> {
    pointer_keys(pointer).ok_or_else(|| {
        SceneError::new(format!("expected a JSON Pointer such as \"/camera/eye\", but found {}.", quoted(pointer)))
    })
}

fn nothing_at(path: &str) -> SceneError {
    SceneError::new("the patch expects something here, but there is nothing.").under(path)
}

/// The operation that makes `pointer` hold `value`, or hold nothing if that is null.
pub(super) fn assignment(document: &Json, pointer: &str, value: Json) -> Option<Json> {
    let verb = match (document.at(pointer), &value) {
        (None, Json::Null) => return None,
        (Some(_), Json::Null) => "remove",
        (Some(_), _) => "replace",
        (None, _) => "add",
    };
    let members = [("op", Json::text(verb)), ("path", Json::text(pointer)), ("value", value)];
    Some(Json::object(members.into_iter().map(|(key, value)| (key.into(), value)).collect()))
}
