//! Loads a component, and reads its declarations.

use foible_core::contract::Component;
use sha2::{Digest, Sha256};

use crate::instance::Instance;
use crate::{LoadError, Sandbox};

impl Sandbox {
    /// Compiles a component from WebAssembly (never from native code) and reads its declarations.
    /// Nothing here bounds the compiler, so a stranger's should pass a `Trial` first.
    /// Fails when it is anything but a well-formed plugin component.
    pub fn load(&self, bytes: &[u8]) -> Result<Component, LoadError> {
        let instance = Instance::new(self.link(bytes)?.into(), None);
        let descriptors = instance.describe().map_err(LoadError::Describe)?;
        Component::new(
            descriptors,
            Sha256::digest(bytes).into(),
            Box::new(instance),
        )
        .map_err(LoadError::Declaration)
    }
}

#[cfg(test)]
mod tests {
    use foible_core::contract::limits;

    use super::*;

    fn refusal(bytes: &[u8]) -> String {
        Sandbox::new(None)
            .unwrap()
            .load(bytes)
            .err()
            .unwrap()
            .to_string()
    }

    #[test]
    fn anything_but_a_plugin_is_refused_with_the_reason() {
        for (source, cause) in [
            ("(module)", "core WebAssembly module"),
            ("(component)", "does not implement the plugin interface"),
            (
                r#"(component (import "wasi:cli/stdout@0.2.0" (instance)))"#,
                "imports \"wasi:cli/stdout@0.2.0\"",
            ),
            (
                r#"(component (import "log" (func (param "n" u32))))"#,
                "does not implement the plugin interface",
            ),
            (
                r#"(component (instance $i) (export "foible:plugin/steps@2.0.0" (instance $i)))"#,
                "version 2.0.0",
            ),
        ] {
            let message = refusal(&wat::parse_str(source).unwrap());
            assert!(message.contains(cause), "{message}");
        }
        assert!(refusal(b"\x7fELF native code").contains("not a WebAssembly file"));
        assert!(refusal(b"\0asm\x0d\0\x01\0\x01\xff").contains("not a valid component"));
        assert!(refusal(&vec![0; limits::FILE_BYTES + 1]).contains("32 MiB"));
    }

    #[test]
    fn a_component_holds_only_so_many_instances_memories_and_tables() {
        for (part, limit) in [("", 128), ("(memory 0)", 4), ("(table 0 funcref)", 8)] {
            let [at, past] = [limit, limit + 1].map(|count: usize| {
                let instances = "(core instance (instantiate $m))".repeat(count);
                refusal(
                    &wat::parse_str(format!("(component (core module $m {part}) {instances})"))
                        .unwrap(),
                )
            });
            assert!(
                at.contains("does not implement the plugin interface"),
                "{at}"
            );
            assert!(past.contains(&format!("maximum of {limit}")), "{past}");
        }
    }
}
