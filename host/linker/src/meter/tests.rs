use wasmtime::{Config, Engine, Global, GlobalType, Linker, Mutability, Store, Val};

use super::*;

const PLENTY: i64 = 100_000;

/// Whether `run` returned, and what is left of the fuel, the pages and the entries.
fn run(source: &str, allowances: [i64; 3]) -> (Option<i32>, [i64; 3]) {
    let (engine, (bytes, _)) = (
        Engine::default(),
        metered(&wat::parse_str(source).unwrap()).unwrap(),
    );
    let (mut store, mut linker) = (Store::new(&engine, ()), Linker::new(&engine));
    let starts = allowances.map(Val::I64).into_iter().chain([Val::I32(0)]);
    let mut counters = Vec::new();
    for (name, start) in COUNTERS.into_iter().zip(starts) {
        let kind = GlobalType::new(start.ty(&store).unwrap(), Mutability::Var);
        let counter = Global::new(&mut store, kind, start).unwrap();
        linker.define(&store, METER, name, counter).unwrap();
        counters.push(counter);
    }
    let module = wasmtime::Module::new(&engine, bytes).unwrap();
    let result = linker
        .instantiate(&mut store, &module)
        .and_then(|instance| instance.get_typed_func::<(), i32>(&mut store, "run"))
        .and_then(|run| run.call(&mut store, ()));
    let left = [0, 1, 2].map(|index| counters[index].get(&mut store).unwrap_i64());
    (result.ok(), left)
}

fn module(items: &str, body: &str) -> String {
    format!("(module {items} (func $run (export \"run\") (result i32) (local $i i32) {body}))")
}

#[test]
fn a_module_gives_the_same_result_for_the_fuel_that_wasmtime_counts() {
    let source = module(
        "(global $sum (export \"sum\") (mut i32) (i32.const 5))
         (func $add (param i32) (global.set $sum (i32.add (global.get $sum) (local.get 0))))",
        "(loop $again
            (if (i32.and (local.get $i) (i32.const 1)) (then (call $add (local.get $i))) (else nop))
            (br_if $again (i32.lt_u (local.tee $i (i32.add (local.get $i) (i32.const 1))) (i32.const 100))))
         (global.get $sum)",
    );
    let engine = Engine::new(Config::new().consume_fuel(true)).unwrap();
    let mut store = Store::new(&engine, ());
    store.set_fuel(PLENTY as u64).unwrap();
    let plain = wasmtime::Module::new(&engine, wat::parse_str(&source).unwrap()).unwrap();
    let instance = wasmtime::Instance::new(&mut store, &plain, &[]).unwrap();
    let function = instance.get_typed_func::<(), i32>(&mut store, "run");
    assert_eq!(function.unwrap().call(&mut store, ()).unwrap(), 2505);

    let left = store.get_fuel().unwrap() as i64;
    assert_eq!(run(&source, [PLENTY, 0, 0]), (Some(2505), [left, 0, 0]));
}

#[test]
fn whatever_goes_on_for_ever_runs_out_of_fuel() {
    for (items, body) in [
        ("", "(loop (br 0)) unreachable"),
        ("", "(return_call $run)"),
        ("(func $spin (loop (br 0))) (start $spin)", "(i32.const 0)"),
        (
            "(memory 100)",
            "(memory.fill (i32.const 0) (i32.const 0) (i32.const 6000000)) (i32.const 0)",
        ),
        (
            "(global $own (mut i64) (i64.const 0))",
            "(loop (global.set 0 (i64.const 1000000)) (br 0)) unreachable",
        ),
    ] {
        let (result, [fuel, ..]) = run(&module(items, body), [PLENTY, 0, 0]);
        assert!(result.is_none() && fuel < 0, "{items} {body}");
    }
}

#[test]
fn memories_and_tables_grow_only_within_their_allowance() {
    let grow = |what: &str, count: i32| {
        let body = format!("({what} (i32.const {count}))");
        let (result, [_, pages, entries]) = run(
            &module("(memory 1) (table 2 funcref)", &body),
            [PLENTY, 10, 20],
        );
        (result, pages, entries)
    };
    assert_eq!(grow("memory.grow", 10), (Some(1), 0, 20));
    assert_eq!(grow("memory.grow", 11), (None, -1, 20));
    assert_eq!(grow("memory.grow", -1).0, None);
    assert_eq!(grow("table.grow (ref.null func)", 20), (Some(2), 10, 0));
    assert_eq!(grow("table.grow (ref.null func)", 21), (None, 10, -1));
}

#[test]
fn what_the_counters_would_not_see_is_refused() {
    for (items, cause) in [
        (
            "(import \"foible:meter\" \"fuel\" (global (mut i64)))",
            "imports from",
        ),
        ("(memory 1 1 shared)", "shared"),
        ("(tag)", "exceptions"),
        ("(type (array i8))", "gc"),
    ] {
        let bytes = wat::parse_str(format!("(module {items})")).unwrap();
        let Unfit(message) = metered(&bytes).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}
