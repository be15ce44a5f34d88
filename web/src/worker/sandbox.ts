// Carries out the linker's plan for a component. Its modules can reach each other, the meter and
// `log`, and nothing else.

type Item = { instance: number; name: string } | { memory: Item };
type Instance = { module: number; imports: [string, number][] } | { items: [string, Item][] };
type Lifted = { function: Item } & Record<"memory" | "realloc" | "cleanup", Item | null>;
type Exports = Record<string, WebAssembly.ImportValue>;
type Callable = (...numbers: number[]) => number;

interface Plan {
  instances: Instance[];
  functions: Record<string, Lifted>;
  pages: number;
  entries: number;
}

const METER = "foible:meter";
const decoder = new TextDecoder();

/** With no prototype, so that no name such as "constructor" finds anything. */
function dictionary<T>(entries: [string, T][]): Record<string, T> {
  return Object.setPrototypeOf(Object.fromEntries(entries), null);
}

function counter(start: number): WebAssembly.Global<"i64"> {
  return new WebAssembly.Global({ value: "i64", mutable: true }, BigInt(start));
}

export class Compiled {
  readonly plan: Plan;
  readonly modules: WebAssembly.Module[];

  constructor(plan: string, modules: Uint8Array<ArrayBuffer>[]) {
    this.plan = JSON.parse(plan);
    this.modules = modules.map((bytes) => new WebAssembly.Module(bytes));
  }
}

export class Running {
  private readonly counters: Record<"fuel" | "pages" | "entries", WebAssembly.Global<"i64">>;
  private readonly instances: Exports[] = [];
  private selected?: Lifted;
  private log: string[] = [];
  private bytesLogged = 0;

  constructor(
    private readonly compiled: Compiled,
    private readonly mostLines: number,
    private readonly mostBytes: number,
  ) {
    this.counters = { fuel: counter(0), pages: counter(compiled.plan.pages), entries: counter(compiled.plan.entries) };
  }

  start(): void {
    if (this.left("pages") < 0 || this.left("entries") < 0) throw new Error("it is too large");
    const scratch = new WebAssembly.Global({ value: "i32", mutable: true });
    const meter: [string, Exports] = [METER, { ...this.counters, scratch }];
    for (const instance of this.compiled.plan.instances) {
      if ("items" in instance) {
        this.instances.push(dictionary(instance.items.map(([name, item]) => [name, this.find(item)])));
        continue;
      }
      const imports = instance.imports.map(([name, index]): [string, Exports] => [
        name,
        this.instances[index] as Exports,
      ]);
      const module = this.compiled.modules[instance.module] as WebAssembly.Module;
      this.instances.push(new WebAssembly.Instance(module, dictionary([...imports, meter])).exports);
    }
  }

  private find(item: Item | null | undefined): WebAssembly.ImportValue {
    if (item && "memory" in item) return (address: number, length: number) => this.hear(item.memory, address, length);
    const found = item && this.instances[item.instance]?.[item.name];
    if (!found) throw new Error("it lacks a function or a memory that it needs");
    return found;
  }

  private bytes(memory: Item | null | undefined, address: number, length: number): Uint8Array {
    const { buffer } = this.find(memory) as WebAssembly.Memory;
    if (!(buffer instanceof ArrayBuffer)) throw new Error("its memory is not one");
    return new Uint8Array(buffer, address >>> 0, length >>> 0);
  }

  /** It keeps just enough past the limits for the core to see that they were passed. */
  private hear(memory: Item, address: number, length: number): void {
    this.log.push(decoder.decode(this.bytes(memory, address, Math.min(length >>> 0, this.mostBytes + 1))));
    this.bytesLogged += length >>> 0;
    if (this.log.length > this.mostLines || this.bytesLogged > this.mostBytes) throw new Error("it logs too much");
  }

  takeLog(): string[] {
    this.bytesLogged = 0;
    return this.log.splice(0);
  }

  refuel(fuel: bigint): void {
    this.counters.fuel.value = fuel;
  }

  left(counter: keyof Running["counters"]): bigint {
    return this.counters[counter].value;
  }

  select(name: string): void {
    this.selected = this.compiled.plan.functions[name];
  }

  store(bytes: Uint8Array, align: number): number {
    // `bytes` lies in the core's memory, which cannot move while the allocator runs.
    const address = this.run(this.selected?.realloc, [0, 0, align, bytes.length]);
    this.bytes(this.selected?.memory, address, bytes.length).set(bytes);
    return address;
  }

  load(address: number, length: number): Uint8Array {
    return this.bytes(this.selected?.memory, address, length);
  }

  call(numbers: Uint32Array): number {
    return this.run(this.selected?.function, [...numbers]);
  }

  cleanUp(result: number): void {
    if (this.selected?.cleanup) this.run(this.selected.cleanup, [result]);
  }

  private run(item: Item | null | undefined, numbers: number[]): number {
    return (this.find(item) as Callable)(...numbers) >>> 0;
  }
}
