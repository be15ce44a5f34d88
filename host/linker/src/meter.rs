//! Makes a module count its own fuel and memory, since a browser counts neither.
//!
//! The counters are globals that the module is made to import. It subtracts from them, and traps
//! when one is below zero. Its own code cannot name them, because its own globals move up past them.

use wasm_encoder::{
    BlockType, Encode, EntityType, GlobalType, InstructionSink, Module, RawSection, SectionId,
    ValType,
};
use wasmparser::{
    BinaryReader, ExportSectionReader, ExternalKind, FunctionBody, ImportSectionReader, Operator,
    Parser, Payload, TypeRef,
};

use crate::{Unfit, unsupported};

/// The module that the counters are imported from.
pub const METER: &str = "foible:meter";
/// What is left of each allowance, as an i64, and then an i32 that holds a count for a moment.
pub const COUNTERS: [&str; 4] = ["fuel", "pages", "entries", "scratch"];

#[derive(Clone, Copy)]
enum Counter {
    Fuel,
    Pages,
    Entries,
    Scratch,
}

/// What an instance of a module takes before it runs.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Footprint {
    pub memories: u64,
    pub pages: u64,
    pub tables: u64,
    pub entries: u64,
}

#[derive(Default)]
struct Meter {
    /// How many globals the module itself imports. The counters come next.
    imported: u32,
    footprint: Footprint,
}

/// A section's number of items, and the items.
fn counted(count: u32, items: &[u8]) -> Vec<u8> {
    let mut section = Vec::new();
    count.encode(&mut section);
    [&section, items].concat()
}

fn fixed_cost(operator: &Operator) -> i64 {
    use Operator::*;
    match operator {
        // As in wasmtime, what only gives the code its structure is free.
        Nop | Drop | Block { .. } | Loop { .. } | Unreachable | Else | End | Return => 0,
        // A browser leaves the compiled code for these, even to do nothing.
        MemoryGrow { .. } | TableGrow { .. } => 2000,
        TableCopy { .. }
        | TableFill { .. }
        | TableInit { .. }
        | TableSet { .. }
        | RefFunc { .. } => 100,
        _ => 1,
    }
}

/// Whether control may go elsewhere after it, or come from elsewhere.
fn ends_a_run(operator: &Operator) -> bool {
    use Operator::*;
    matches!(
        operator,
        Loop { .. } | If { .. } | Else | End | Br { .. } | BrIf { .. } | BrTable { .. } | Return
    )
}

/// The counter that an operator's last operand is taken from, and by how many bits that is shifted first.
fn variable_cost(operator: &Operator) -> Option<(Counter, i64)> {
    use Operator::*;
    match operator {
        MemoryGrow { .. } => Some((Counter::Pages, 0)),
        TableGrow { .. } => Some((Counter::Entries, 0)),
        MemoryCopy { .. } | MemoryFill { .. } | MemoryInit { .. } => Some((Counter::Fuel, 4)),
        TableCopy { .. } | TableFill { .. } | TableInit { .. } => Some((Counter::Fuel, 0)),
        _ => None,
    }
}

impl Meter {
    fn index(&self, counter: Counter) -> u32 {
        self.imported + counter as u32
    }

    fn moved(&self, global: u32) -> u32 {
        match global < self.imported {
            true => global,
            false => global.saturating_add(COUNTERS.len() as u32),
        }
    }

    fn check(&self, counter: Counter, code: &mut Vec<u8>) {
        let mut code = InstructionSink::new(code);
        code.global_get(self.index(counter)).i64_const(0).i64_lt_s();
        code.if_(BlockType::Empty).unreachable().end();
    }

    fn charge(&self, fuel: i64, code: &mut Vec<u8>) {
        let (mut code, counter) = (InstructionSink::new(code), self.index(Counter::Fuel));
        code.global_get(counter).i64_const(fuel).i64_sub();
        code.global_set(counter);
    }

    /// Leaves the operand on the stack.
    fn charge_operand(&self, (counter, shift): (Counter, i64), code: &mut Vec<u8>) {
        let [left, scratch] = [counter, Counter::Scratch].map(|counter| self.index(counter));
        let mut sink = InstructionSink::new(code);
        sink.global_set(scratch).global_get(scratch);
        sink.global_get(left).global_get(scratch).i64_extend_i32_u();
        sink.i64_const(shift).i64_shr_u().i64_sub().global_set(left);
        self.check(counter, code);
    }

    /// Each straight run pays in advance. Only a call or a loop can repeat, so only those check.
    fn function(&self, body: &FunctionBody, module: &[u8]) -> Result<Vec<u8>, Unfit> {
        let mut operators = body.get_operators_reader()?;
        let mut code = module[body.range().start..operators.original_position()].to_vec();
        let (mut run, mut cost) = (Vec::new(), 1);
        self.check(Counter::Fuel, &mut code);
        while !operators.eof() {
            let (operator, start) = operators.read_with_offset()?;
            if let Some(cost) = variable_cost(&operator) {
                self.charge_operand(cost, &mut run);
            }
            let mut sink = InstructionSink::new(&mut run);
            match operator {
                Operator::GlobalGet { global_index } => {
                    sink.global_get(self.moved(global_index));
                }
                Operator::GlobalSet { global_index } => {
                    sink.global_set(self.moved(global_index));
                }
                Operator::Try { .. } | Operator::TryTable { .. } => {
                    return Err(unsupported("exceptions"));
                }
                _ => run.extend(&module[start..operators.original_position()]),
            }
            cost += fixed_cost(&operator);
            if ends_a_run(&operator) {
                if cost > 0 {
                    self.charge(std::mem::take(&mut cost), &mut code);
                }
                code.append(&mut run);
            }
            if matches!(operator, Operator::Loop { .. }) {
                self.check(Counter::Fuel, &mut code);
            }
        }
        operators.finish()?;
        Ok(code)
    }

    /// The module's own, and then the counters.
    fn imports(&mut self, section: &[u8]) -> Result<Vec<u8>, Unfit> {
        let own = ImportSectionReader::new(BinaryReader::new(section, 0))?;
        let (count, mut items) = (own.count(), section[own.original_position()..].to_vec());
        for import in own.into_imports() {
            let import = import?;
            if import.module == METER {
                return Err(Unfit(format!("it imports from \"{METER}\"")));
            }
            self.imported += u32::from(matches!(import.ty, TypeRef::Global(_)));
        }
        let types = [ValType::I64, ValType::I64, ValType::I64, ValType::I32];
        for (name, val_type) in COUNTERS.into_iter().zip(types) {
            let global = GlobalType {
                val_type,
                mutable: true,
                shared: false,
            };
            METER.encode(&mut items);
            name.encode(&mut items);
            EntityType::Global(global).encode(&mut items);
        }
        Ok(counted(count + COUNTERS.len() as u32, &items))
    }

    fn exports(&self, exports: ExportSectionReader) -> Result<Vec<u8>, Unfit> {
        let (count, mut items) = (exports.count(), Vec::new());
        for export in exports {
            let export = export?;
            let (kind, index) = match export.kind {
                ExternalKind::Func => (0, export.index),
                ExternalKind::Table => (1, export.index),
                ExternalKind::Memory => (2, export.index),
                ExternalKind::Global => (3, self.moved(export.index)),
                _ => return Err(unsupported("exceptions")),
            };
            export.name.encode(&mut items);
            items.push(kind);
            index.encode(&mut items);
        }
        Ok(counted(count, &items))
    }

    /// Refuses whatever could take memory or time that the counters would not see.
    fn survey(&mut self, payload: &Payload) -> Result<(), Unfit> {
        let footprint = &mut self.footprint;
        match payload {
            Payload::TypeSection(types) => {
                let mut types = types.clone().into_iter_err_on_gc_types();
                types.try_for_each(|function| function.map(drop))?;
            }
            Payload::TagSection(_) => return Err(unsupported("exceptions")),
            Payload::MemorySection(memories) => {
                for memory in memories.clone() {
                    let memory = memory?;
                    if memory.shared || memory.memory64 {
                        return Err(unsupported("a shared or 64-bit memory"));
                    }
                    footprint.memories += 1;
                    footprint.pages = footprint.pages.saturating_add(memory.initial);
                }
            }
            Payload::TableSection(tables) => {
                for table in tables.clone() {
                    footprint.tables += 1;
                    footprint.entries = footprint.entries.saturating_add(table?.ty.initial);
                }
            }
            _ => {}
        }
        Ok(())
    }
}

/// The engine that compiles the result is what checks that it is valid.
pub(crate) fn metered(module: &[u8]) -> Result<(Vec<u8>, Footprint), Unfit> {
    const IMPORTS: u8 = SectionId::Import as u8;
    let (mut meter, mut result, mut has_imports) = (Meter::default(), Module::new(), false);
    for payload in Parser::new(0).parse_all(module) {
        let payload = payload?;
        meter.survey(&payload)?;
        let Some((id, range)) = payload.as_section() else {
            continue;
        };
        let section = module
            .get(range.clone())
            .ok_or(Unfit("it is cut short".into()))?;
        if id > IMPORTS && !has_imports {
            let data = &meter.imports(&[0])?;
            result.section(&RawSection { id: IMPORTS, data });
        }
        has_imports |= id >= IMPORTS;
        let data = &match payload {
            Payload::CustomSection(_) => continue,
            Payload::ImportSection(_) => meter.imports(section)?,
            Payload::ExportSection(exports) => meter.exports(exports)?,
            Payload::CodeSectionStart { count, .. } => {
                let reader = BinaryReader::new(section, range.start);
                let mut items = Vec::new();
                for body in wasmparser::CodeSectionReader::new(reader)? {
                    meter.function(&body?, module)?.encode(&mut items);
                }
                counted(count, &items)
            }
            _ => section.to_vec(),
        };
        result.section(&RawSection { id, data });
    }
    Ok((result.finish(), meter.footprint))
}

#[cfg(test)]
mod tests;
