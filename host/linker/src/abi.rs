//! The canonical ABI, as far as the contract uses it: how a value lies in a module's memory.

use foible_core::contract::{Fault, limits};

/// The memory of a running component. Each fails when the place is out of bounds, or the allocator traps.
pub trait GuestMemory {
    /// Has the component allocate room for the bytes, and gives where they now are.
    fn store(&self, bytes: &[u8], align: usize) -> Result<u32, Fault>;
    fn load(&self, address: u32, length: usize) -> Result<Vec<u8>, Fault>;
}

#[derive(Clone, Copy)]
pub struct Layout {
    size: usize,
    align: usize,
}

const fn larger(a: usize, b: usize) -> usize {
    if a > b { a } else { b }
}

impl Layout {
    pub const fn record(fields: &[Self]) -> Self {
        let (mut size, mut align, mut index) = (0usize, 1, 0);
        while index < fields.len() {
            size = size.next_multiple_of(fields[index].align) + fields[index].size;
            align = larger(align, fields[index].align);
            index += 1;
        }
        let size = size.next_multiple_of(align);
        Self { size, align }
    }

    pub(crate) const fn variant(cases: &[Self]) -> Self {
        let (mut size, mut align, mut index) = (0, 1, 0);
        while index < cases.len() {
            size = larger(size, cases[index].size);
            align = larger(align, cases[index].align);
            index += 1;
        }
        Self::record(&[u8::LAYOUT, Self { size, align }])
    }
}

/// A type that crosses into or out of a component.
pub trait Wire: Sized {
    const LAYOUT: Layout;
    fn lower(&self, out: &mut Lowering) -> Result<(), Fault>;
    fn lift(input: &mut Lifting) -> Result<Self, Fault>;
}

/// Lays values out one after another, as the fields of a record.
pub struct Lowering<'a> {
    bytes: Vec<u8>,
    memory: &'a dyn GuestMemory,
}

impl<'a> Lowering<'a> {
    pub fn new(memory: &'a dyn GuestMemory) -> Self {
        let bytes = Vec::new();
        Self { bytes, memory }
    }

    fn align(&mut self, align: usize) {
        self.bytes
            .resize(self.bytes.len().next_multiple_of(align), 0);
    }

    pub fn put<T: Wire>(&mut self, value: &T) -> Result<(), Fault> {
        self.align(T::LAYOUT.align);
        let end = self.bytes.len() + T::LAYOUT.size;
        value.lower(self)?;
        self.bytes.resize(end, 0);
        Ok(())
    }

    pub fn put_list<T: Wire>(&mut self, items: &[T]) -> Result<(), Fault> {
        let mut list = Self::new(self.memory);
        items.iter().try_for_each(|item| list.put(item))?;
        self.put(&(list.finish(T::LAYOUT.align)?, items.len() as u32))
    }

    pub(crate) fn put_case(
        &mut self,
        case: u8,
        of: Layout,
        value: &impl Wire,
    ) -> Result<(), Fault> {
        self.bytes.push(case);
        self.align(of.align);
        self.put(value)
    }

    /// Stores it all, and gives its address.
    pub fn finish(mut self, align: usize) -> Result<u32, Fault> {
        self.align(align);
        self.memory.store(&self.bytes, align)
    }
}

/// Reads values one after another.
pub struct Lifting<'a> {
    bytes: Vec<u8>,
    at: usize,
    memory: &'a dyn GuestMemory,
    /// How many more bytes the whole result may take.
    room: usize,
}

/// Reads what a function has returned at this address.
pub fn lift<T: Wire>(memory: &dyn GuestMemory, address: u32) -> Result<T, Fault> {
    let mut input = Lifting {
        bytes: memory.load(address, T::LAYOUT.size)?,
        at: 0,
        memory,
        room: limits::OUTPUT_BYTES,
    };
    input.get()
}

pub(crate) fn malformed(what: &str) -> Fault {
    Fault::Trapped(format!("it returned an invalid {what}"))
}

impl Lifting<'_> {
    pub fn get<T: Wire>(&mut self) -> Result<T, Fault> {
        self.at = self.at.next_multiple_of(T::LAYOUT.align);
        let end = self.at + T::LAYOUT.size;
        let value = T::lift(self)?;
        self.at = end;
        Ok(value)
    }

    fn get_list<T: Wire>(&mut self) -> Result<Vec<T>, Fault> {
        let (address, count): (u32, u32) = self.get()?;
        let length = (count as usize).saturating_mul(T::LAYOUT.size);
        let room = self.room.checked_sub(length).ok_or(Fault::TooMuchOutput)?;
        let mut list = Lifting {
            bytes: self.memory.load(address, length)?,
            at: 0,
            memory: self.memory,
            room,
        };
        let items = (0..count).map(|_| list.get()).collect();
        self.room = list.room;
        items
    }

    /// Its value comes next.
    pub(crate) fn get_case(&mut self, of: Layout) -> Result<u8, Fault> {
        let case = self.get()?;
        self.at = self.at.next_multiple_of(of.align);
        Ok(case)
    }
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl Wire for $number {
            const LAYOUT: Layout = Layout { size: size_of::<Self>(), align: size_of::<Self>() };

            fn lower(&self, out: &mut Lowering) -> Result<(), Fault> {
                out.bytes.extend(self.to_le_bytes());
                Ok(())
            }

            fn lift(input: &mut Lifting) -> Result<Self, Fault> {
                let bytes = input.bytes[input.at..].first_chunk();
                Ok(Self::from_le_bytes(*bytes.expect("the whole layout was loaded")))
            }
        }
    )*};
}

numbers!(u8, u32, i32, u64, i64, f64);

/// The fields, in the contract's order.
#[macro_export]
macro_rules! record {
    ($name:ty { $($field:ident: $type:ty),* $(,)? }) => {
        impl $crate::abi::Wire for $name {
            const LAYOUT: $crate::abi::Layout =
                $crate::abi::Layout::record(&[$(<$type as $crate::abi::Wire>::LAYOUT),*]);

            fn lower(&self, out: &mut $crate::abi::Lowering) -> Result<(), Fault> {
                $(out.put::<$type>(&self.$field)?;)*
                Ok(())
            }

            fn lift(input: &mut $crate::abi::Lifting) -> Result<Self, Fault> {
                Ok(Self { $($field: input.get()?),* })
            }
        }
    };
}

/// The cases, each with its number and the type that it holds.
macro_rules! variant {
    ($(<$($generic:ident),*>)? for $name:ty { $($number:literal => $case:ident($type:ty)),* $(,)? }) => {
        impl$(<$($generic: Wire),*>)? Wire for $name {
            const LAYOUT: Layout = Layout::variant(&[$(<$type>::LAYOUT),*]);

            fn lower(&self, out: &mut Lowering) -> Result<(), Fault> {
                match self {
                    $(Self::$case(value) => out.put_case($number, Self::LAYOUT, value),)*
                }
            }

            fn lift(input: &mut Lifting) -> Result<Self, Fault> {
                match input.get_case(Self::LAYOUT)? {
                    $($number => input.get().map(Self::$case),)*
                    _ => Err(malformed("variant")),
                }
            }
        }
    };
}

/// A type that crosses as another.
macro_rules! by_way_of {
    ($(<$generic:ident>)? for $name:ty, $other:ty, $there:expr, $back:expr) => {
        impl$(<$generic: Wire + Clone>)? Wire for $name {
            const LAYOUT: Layout = <$other>::LAYOUT;

            fn lower(&self, out: &mut Lowering) -> Result<(), Fault> {
                let there: fn(&Self) -> $other = $there;
                out.put(&there(self))
            }

            fn lift(input: &mut Lifting) -> Result<Self, Fault> {
                let back: fn($other) -> Option<Self> = $back;
                back(input.get()?).ok_or_else(|| malformed("value"))
            }
        }
    };
}

pub(crate) use by_way_of;
pub(crate) use variant;

variant!(<T, E> for Result<T, E> { 0 => Ok(T), 1 => Err(E) });
by_way_of!(for bool, u8, |&flag| flag.into(), |byte| Some(byte != 0));
by_way_of!(for String, Vec<u8>, |text| text.clone().into_bytes(), |bytes| Self::from_utf8(bytes).ok());
by_way_of!(<T> for Option<T>, Result<(), T>, |value| value.clone().map_or(Ok(()), Err), |case| Some(case.err()));

impl Wire for () {
    const LAYOUT: Layout = Layout::record(&[]);

    fn lower(&self, _: &mut Lowering) -> Result<(), Fault> {
        Ok(())
    }

    fn lift(_: &mut Lifting) -> Result<Self, Fault> {
        Ok(())
    }
}

impl<A: Wire, B: Wire> Wire for (A, B) {
    const LAYOUT: Layout = Layout::record(&[A::LAYOUT, B::LAYOUT]);

    fn lower(&self, out: &mut Lowering) -> Result<(), Fault> {
        out.put(&self.0)?;
        out.put(&self.1)
    }

    fn lift(input: &mut Lifting) -> Result<Self, Fault> {
        Ok((input.get()?, input.get()?))
    }
}

impl<T: Wire> Wire for Vec<T> {
    const LAYOUT: Layout = <(u32, u32)>::LAYOUT;

    fn lower(&self, out: &mut Lowering) -> Result<(), Fault> {
        out.put_list(self)
    }

    fn lift(input: &mut Lifting) -> Result<Self, Fault> {
        input.get_list()
    }
}
