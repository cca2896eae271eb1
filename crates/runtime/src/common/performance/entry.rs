//! <https://w3c.github.io/performance-timeline/#the-performanceentry-interface>

use boa_engine::object::Ref;
use boa_engine::{Context, JsData, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Trace};

use crate::agent::once;
use crate::common::api::{
    Members, class, closure, custom_inspect, illegal_constructor, prototype_of, text, type_error,
};
use crate::common::unmodelled::not_modelled;
use crate::common::web::idl::{inspect_as, is_node};

const COMMON_FIELDS: [&str; 4] = ["name", "entryType", "startTime", "duration"];

pub struct EntryClass {
    /// Also its owner in the recorded names.
    pub name: &'static str,
    pub fields: &'static [&'static str],
}

#[derive(Trace, Finalize, JsData)]
pub(super) struct Entry {
    pub name: String,
    pub kind: String,
    pub start: f64,
    pub duration: f64,
    /// Those of its class. One that is `undefined` is not modelled.
    fields: Vec<JsValue>,
}

impl Entry {
    pub fn of(entry: &JsObject) -> Ref<'_, Self> {
        entry.downcast_ref().expect("the timeline holds only entries")
    }

    pub fn is(&self, name: Option<&str>, kind: Option<&str>) -> bool {
        name.is_none_or(|name| name == self.name) && kind.is_none_or(|kind| kind == self.kind)
    }
}

fn values(this: &JsValue) -> JsResult<Vec<JsValue>> {
    let entry = this.as_object().filter(JsObject::is::<Entry>).ok_or_else(|| type_error("Illegal invocation"))?;
    let entry = Entry::of(&entry);
    let common = [text(&entry.name), text(&entry.kind), entry.start.into(), entry.duration.into()];
    Ok(common.into_iter().chain(entry.fields.iter().cloned()).collect())
}

impl EntryClass {
    pub fn create(
        &'static self,
        name: &str,
        kind: &str,
        start: f64,
        duration: f64,
        fields: impl IntoIterator<Item = JsValue>,
        context: &mut Context,
    ) -> JsResult<JsObject> {
        let entry =
            Entry { name: name.into(), kind: kind.into(), start, duration, fields: fields.into_iter().collect() };
        Ok(JsObject::from_proto_and_data(prototype_of(&self.constructor(context)?, context)?, entry))
    }

    fn names(&self) -> impl Iterator<Item = &'static str> {
        COMMON_FIELDS.into_iter().chain(self.fields.iter().copied())
    }

    fn to_json(&self, this: &JsValue, context: &mut Context) -> JsResult<JsObject> {
        let has_detail = is_node(context);
        let known = self
            .names()
            .zip(values(this)?)
            .filter(|(name, value)| !value.is_undefined() && *name != "target" && (has_detail || *name != "detail"));
        Ok(known.fold(Members::of_new_object(context), |json, (name, value)| json.value(name, value)).object)
    }

    fn constructor(&'static self, context: &mut Context) -> JsResult<JsObject> {
        once(self.name, context, |context| {
            let class = class(self.name, 0, illegal_constructor, None, context)?;
            for (index, name) in self.names().enumerate() {
                let get = closure(name, 0, (), context, move |this, _, (), context| {
                    let value = values(this)?.into_iter().nth(index).filter(|value| !value.is_undefined());
                    value.ok_or_else(|| not_modelled(&format!("{}.{name}", self.name), context))
                });
                Members::of(&class.prototype, context).accessor_of(name, get, None);
            }
            let to_json = closure("toJSON", 0, (), context, move |this, _, (), context| {
                self.to_json(this, context).map(Into::into)
            });
            let inspect = closure("inspect", 2, (), context, move |this, arguments, (), context| {
                inspect_as(self.name, self.to_json(this, context)?, arguments, context)
            });
            let key = custom_inspect(context)?;
            let members = Members::of(&class.prototype, context).value("toJSON", to_json).keyed(key, inspect, false);
            members.tagged(self.name).guarded_as(self.name).map(|_| class.constructor)
        })
    }
}
