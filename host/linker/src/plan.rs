//! Follows a component's definitions to the core modules and functions behind its exports.
//!
//! Its types are not read. The contract fixes them, and a component that means others gets only its
//! own memory wrong.

use std::collections::BTreeMap;
use std::rc::Rc;

use foible_core::contract::limits;
use serde::Serialize;
use wasmparser::{
    CanonicalFunction, CanonicalOption, Chunk, ComponentAlias, ComponentExternalKind,
    ComponentInstance, ComponentOuterAliasKind, ComponentTypeRef, ExternalKind, Instance, Parser,
    Payload,
};

use crate::meter::{Footprint, metered};
use crate::{Unfit, unsupported};

const PAGE_BYTES: u64 = 1 << 16;
/// Tools wrap each interface in a component that only passes functions on.
const MOST_INNER_COMPONENTS: usize = 64;
const MOST_INNER_BYTES: usize = 64 << 10;
/// Of a component's exports, and of the functions in each.
const MOST_EXPORTS: usize = 128;

/// A function, a memory, a table or a global.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum CoreItem {
    Export {
        instance: usize,
        name: Rc<str>,
    },
    /// The host's `log`, which reads its text from this memory.
    Log {
        memory: Rc<CoreItem>,
    },
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum CoreInstance {
    /// Each name that the module imports from stands for an earlier instance.
    New {
        module: usize,
        imports: Vec<(String, usize)>,
    },
    Bundle {
        items: Vec<(String, CoreItem)>,
    },
}

/// An exported function, with what it takes to call it.
#[derive(Clone, Debug, Serialize)]
pub struct Lifted {
    function: CoreItem,
    memory: Option<CoreItem>,
    realloc: Option<CoreItem>,
    cleanup: Option<CoreItem>,
}

#[derive(Debug, Default, Serialize)]
pub struct Wiring {
    /// Metered.
    #[serde(skip)]
    pub modules: Vec<Vec<u8>>,
    /// In the order in which they are made.
    instances: Vec<CoreInstance>,
    /// By `INTERFACE#FUNCTION`.
    pub functions: BTreeMap<String, Rc<Lifted>>,
    /// What is left to grow by, once the instances are made. It is negative if they are too large.
    pub pages: i64,
    pub entries: i64,
    #[serde(skip)]
    pub imports: Vec<String>,
    #[serde(skip)]
    pub exports: Vec<String>,
    #[serde(skip)]
    footprints: Vec<Footprint>,
    #[serde(skip)]
    inner_components: usize,
}

/// What a component's own indices stand for.
#[derive(Clone)]
enum Item<'a> {
    Imported,
    Function(Rc<Lifted>),
    Instance(Rc<Items<'a>>),
    Module(usize),
    Component(&'a [u8]),
    Type,
}

type Items<'a> = BTreeMap<&'a str, Item<'a>>;

/// The index spaces of one component, by kind.
#[derive(Default)]
struct Scope<'a> {
    items: [Vec<Item<'a>>; 6],
    core_items: [Vec<CoreItem>; 6],
    core_instances: Vec<usize>,
    exports: Items<'a>,
}

fn dangling() -> Unfit {
    Unfit("it refers to something that it does not define".to_owned())
}

fn at<T: Clone>(space: &[T], index: u32) -> Result<T, Unfit> {
    space.get(index as usize).cloned().ok_or_else(dangling)
}

impl<'a> Scope<'a> {
    fn get(&self, kind: ComponentExternalKind, index: u32) -> Result<Item<'a>, Unfit> {
        match kind {
            ComponentExternalKind::Type => Ok(Item::Type),
            _ => at(&self.items[kind as usize], index),
        }
    }

    fn add(&mut self, kind: ComponentExternalKind, item: Item<'a>) {
        self.items[kind as usize].push(item);
    }

    fn core(&self, kind: ExternalKind, index: u32) -> Result<CoreItem, Unfit> {
        at(&self.core_items[kind as usize], index)
    }

    fn alias(&mut self, alias: ComponentAlias<'a>) -> Result<(), Unfit> {
        match alias {
            ComponentAlias::CoreInstanceExport {
                kind,
                instance_index,
                name,
            } => self.core_items[kind as usize].push(CoreItem::Export {
                instance: at(&self.core_instances, instance_index)?,
                name: name.into(),
            }),
            ComponentAlias::InstanceExport {
                kind,
                instance_index,
                name,
            } => match self.get(ComponentExternalKind::Instance, instance_index)? {
                Item::Instance(items) => {
                    self.add(kind, items.get(name).cloned().ok_or_else(dangling)?);
                }
                // The import that it comes from is what is refused.
                _ => self.add(kind, Item::Imported),
            },
            ComponentAlias::Outer {
                kind: ComponentOuterAliasKind::Type | ComponentOuterAliasKind::CoreType,
                ..
            } => {}
            ComponentAlias::Outer { .. } => return Err(unsupported("an outer alias")),
        }
        Ok(())
    }

    /// The memory, the allocator and the function that is called afterwards.
    fn options(&self, options: &[CanonicalOption]) -> Result<[Option<CoreItem>; 3], Unfit> {
        let mut found = [None, None, None];
        for option in options {
            let (place, kind, index) = match *option {
                CanonicalOption::UTF8 => continue,
                CanonicalOption::Memory(index) => (0, ExternalKind::Memory, index),
                CanonicalOption::Realloc(index) => (1, ExternalKind::Func, index),
                CanonicalOption::PostReturn(index) => (2, ExternalKind::Func, index),
                _ => return Err(unsupported("asynchronous calls or text that is not UTF-8")),
            };
            found[place] = Some(self.core(kind, index)?);
        }
        Ok(found)
    }

    fn canonical(&mut self, function: CanonicalFunction) -> Result<(), Unfit> {
        match function {
            CanonicalFunction::Lift {
                core_func_index,
                options,
                ..
            } => {
                let [memory, realloc, cleanup] = self.options(&options)?;
                let lifted = Lifted {
                    function: self.core(ExternalKind::Func, core_func_index)?,
                    memory,
                    realloc,
                    cleanup,
                };
                self.add(ComponentExternalKind::Func, Item::Function(lifted.into()));
            }
            CanonicalFunction::Lower {
                func_index,
                options,
            } => {
                let Item::Imported = self.get(ComponentExternalKind::Func, func_index)? else {
                    return Err(unsupported("calls from one component to another"));
                };
                let [memory, ..] = self.options(&options)?;
                let memory = memory.ok_or_else(dangling)?.into();
                self.core_items[ExternalKind::Func as usize].push(CoreItem::Log { memory });
            }
            _ => return Err(unsupported("resources or asynchronous calls")),
        }
        Ok(())
    }

    fn core_instance(&self, instance: Instance) -> Result<CoreInstance, Unfit> {
        Ok(match instance {
            Instance::Instantiate { module_index, args } => {
                let Item::Module(module) = self.get(ComponentExternalKind::Module, module_index)?
                else {
                    return Err(dangling());
                };
                let imports = args.iter().map(|arg| {
                    at(&self.core_instances, arg.index).map(|index| (arg.name.to_owned(), index))
                });
                CoreInstance::New {
                    module,
                    imports: imports.collect::<Result<_, _>>()?,
                }
            }
            Instance::FromExports(exports) => {
                let items = exports.iter().map(|export| {
                    let item = self.core(export.kind, export.index);
                    item.map(|item| (export.name.to_owned(), item))
                });
                CoreInstance::Bundle {
                    items: items.collect::<Result<_, _>>()?,
                }
            }
        })
    }
}

impl Wiring {
    /// It stops at the first import other than `log`, which is then the last of `imports`.
    pub fn of(component: &[u8]) -> Result<Self, Unfit> {
        let mut plan = Self::default();
        for (name, item) in plan.walk(component, None)?.into_iter().take(MOST_EXPORTS) {
            plan.exports.push(name.to_owned());
            let Item::Instance(items) = item else {
                continue;
            };
            for (function, item) in items.iter().take(MOST_EXPORTS) {
                if let Item::Function(lifted) = item {
                    let name = format!("{name:.80}#{function:.80}");
                    plan.functions.insert(name, Rc::clone(lifted));
                }
            }
        }
        plan.measure()?;
        Ok(plan)
    }

    fn measure(&mut self) -> Result<(), Unfit> {
        let made = self.instances.iter().filter_map(|instance| match instance {
            CoreInstance::New { module, .. } => Some(self.footprints[*module]),
            CoreInstance::Bundle { .. } => None,
        });
        let total =
            |part: fn(Footprint) -> u64| made.clone().map(part).fold(0, u64::saturating_add);
        for (what, count, limit) in [
            ("instances", total(|_| 1), limits::CORE_INSTANCES),
            ("memories", total(|one| one.memories), limits::MEMORIES),
            ("tables", total(|one| one.tables), limits::TABLES),
        ] {
            if count > limit.into() {
                return Err(Unfit(format!(
                    "it has more {what} than the maximum of {limit}"
                )));
            }
        }
        let left = |limit: u64, used: u64| limit.checked_sub(used).map_or(-1, |left| left as i64);
        let most_pages = limits::MEMORY_BYTES as u64 / PAGE_BYTES;
        self.pages = left(most_pages, total(|one| one.pages));
        self.entries = left(limits::TABLE_ENTRIES as u64, total(|one| one.entries));
        Ok(())
    }

    fn instance<'a>(
        &mut self,
        scope: &Scope<'a>,
        instance: ComponentInstance<'a>,
    ) -> Result<Items<'a>, Unfit> {
        match instance {
            ComponentInstance::FromExports(exports) => exports
                .iter()
                .map(|export| Ok((export.name.name, scope.get(export.kind, export.index)?)))
                .collect(),
            ComponentInstance::Instantiate {
                component_index,
                args,
            } => {
                let given = args
                    .iter()
                    .map(|arg| Ok((arg.name, scope.get(arg.kind, arg.index)?)));
                let given = given.collect::<Result<_, Unfit>>()?;
                self.inner_components += 1;
                match scope.get(ComponentExternalKind::Component, component_index)? {
                    Item::Component(bytes)
                        if self.inner_components > MOST_INNER_COMPONENTS
                            || bytes.len() > MOST_INNER_BYTES =>
                    {
                        Err(unsupported("large or very many inner components"))
                    }
                    Item::Component(bytes) => self.walk(bytes, Some(given)),
                    _ => Err(dangling()),
                }
            }
        }
    }

    /// Gives a component's exports. An inner one is `given` its imports.
    fn walk<'a>(&mut self, bytes: &'a [u8], given: Option<Items<'a>>) -> Result<Items<'a>, Unfit> {
        let (mut scope, mut parser, mut offset) = (Scope::default(), Parser::new(0), 0);
        loop {
            let Chunk::Parsed { consumed, payload } = parser.parse(&bytes[offset..], true)? else {
                return Err(dangling());
            };
            offset += consumed;
            let mut nested = |length: usize| {
                let inner = bytes[offset..].get(..length);
                offset += length;
                inner.ok_or(Unfit("it is cut short".to_owned()))
            };
            match payload {
                Payload::End(_) => return Ok(scope.exports),
                Payload::ModuleSection { .. } | Payload::ComponentSection { .. }
                    if given.is_some() =>
                {
                    return Err(unsupported("code in an inner component"));
                }
                Payload::ModuleSection {
                    unchecked_range, ..
                } => {
                    let (module, footprint) = metered(nested(unchecked_range.len())?)?;
                    let index = Item::Module(self.modules.len());
                    scope.add(ComponentExternalKind::Module, index);
                    self.modules.push(module);
                    self.footprints.push(footprint);
                }
                Payload::ComponentSection {
                    unchecked_range, ..
                } => {
                    let inner = Item::Component(nested(unchecked_range.len())?);
                    scope.add(ComponentExternalKind::Component, inner);
                }
                Payload::ComponentImportSection(imports) => {
                    for import in imports {
                        let import = import?;
                        let (name, kind) = (import.name.name, import.ty.kind());
                        if let Some(given) = &given {
                            scope.add(kind, given.get(name).cloned().ok_or_else(dangling)?);
                            continue;
                        }
                        self.imports.push(name.to_owned());
                        if name != "log" || !matches!(import.ty, ComponentTypeRef::Func(_)) {
                            return Ok(Items::new());
                        }
                        scope.add(kind, Item::Imported);
                    }
                }
                other => self.define(&mut scope, other)?,
            }
        }
    }

    fn define<'a>(&mut self, scope: &mut Scope<'a>, payload: Payload<'a>) -> Result<(), Unfit> {
        match payload {
            Payload::InstanceSection(instances) => {
                for instance in instances {
                    self.instances.push(scope.core_instance(instance?)?);
                    scope.core_instances.push(self.instances.len() - 1);
                }
            }
            Payload::ComponentInstanceSection(instances) => {
                for instance in instances {
                    let items = Item::Instance(self.instance(scope, instance?)?.into());
                    scope.add(ComponentExternalKind::Instance, items);
                }
            }
            Payload::ComponentAliasSection(aliases) => {
                for alias in aliases {
                    scope.alias(alias?)?;
                }
            }
            Payload::ComponentCanonicalSection(functions) => {
                for function in functions {
                    scope.canonical(function?)?;
                }
            }
            Payload::ComponentExportSection(exports) => {
                for export in exports {
                    let export = export?;
                    let item = scope.get(export.kind, export.index)?;
                    scope.exports.insert(export.name.name, item.clone());
                    scope.add(export.kind, item);
                }
            }
            Payload::ComponentStartSection { .. } => return Err(unsupported("a start function")),
            _ => {}
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plan(source: &str) -> Result<Wiring, Unfit> {
        Wiring::of(&wat::parse_str(source).unwrap())
    }

    #[test]
    fn the_built_in_component_has_the_contracts_functions_and_valid_modules() {
        let plan = Wiring::of(include_bytes!("../../../plugins/prebuilt/builtin.wasm")).unwrap();
        assert_eq!(plan.imports, ["log"]);
        assert!(
            plan.functions
                .contains_key("foible:plugin/rounds@1.1.0#run")
        );
        for module in &plan.modules {
            wasmtime::Module::validate(&wasmtime::Engine::default(), module).unwrap();
        }
    }

    #[test]
    fn all_instances_share_one_allowance() {
        let of = |part: &str, count: usize| {
            let instances = "(core instance (instantiate $m))".repeat(count);
            plan(&format!("(component (core module $m {part}) {instances})"))
        };
        let pages = [2, 3].map(|count| of("(memory 1000)", count).unwrap().pages);
        assert_eq!(pages, [48, -1]);
        for (part, limit) in [("", 128), ("(memory 0)", 4), ("(table 0 funcref)", 8)] {
            assert!(of(part, limit).is_ok());
            let Unfit(message) = of(part, limit + 1).unwrap_err();
            assert!(message.contains(&format!("maximum of {limit}")));
        }
    }

    #[test]
    fn a_component_that_is_cut_anywhere_in_its_module_is_refused() {
        let whole = wat::parse_str("(component (core module (func (loop (br 0)))))").unwrap();
        assert!((9..whole.len()).all(|length| Wiring::of(&whole[..length]).is_err()));
    }
}
