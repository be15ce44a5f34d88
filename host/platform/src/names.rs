//! The names that Windows keeps for devices, in every folder and with any extension.

fn is_device_on_windows(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name);
    matches!(
        stem.trim_end().to_ascii_lowercase().as_bytes(),
        b"con"
            | b"prn"
            | b"aux"
            | b"nul"
            | [b'c', b'o', b'm', b'1'..=b'9']
            | [b'l', b'p', b't', b'1'..=b'9']
    )
}

/// Whether this system would take the name for a device's.
pub fn is_device(name: &str) -> bool {
    cfg!(windows) && is_device_on_windows(name)
}

/// A name without an extension, changed only if no file could have it here.
pub fn storable(stem: String) -> String {
    if is_device(&stem) { stem + "_" } else { stem }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_device_is_known_in_any_case_and_with_any_extension() {
        for name in ["con", "NUL", "Aux.json", "com1.pb.gz", "lpt9 .txt"] {
            assert!(is_device_on_windows(name), "{name}");
        }
        for name in ["", "conrad", "con_", "con-1.json", "com10", "my.con"] {
            assert!(!is_device_on_windows(name), "{name}");
        }
        assert_eq!(storable("con".to_owned()) == "con_", cfg!(windows));
    }
}
