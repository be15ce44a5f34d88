/* tslint:disable */
/* eslint-disable */

export class RouteAnswer {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    get body(): Uint8Array;
    set body(value: Uint8Array | number[]);
    /**
     * Its media type.
     */
    kind: string;
    status: number;
}

export class Routes {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    /**
     * The work stops, with no answer, once `dropped` settles.
     */
    answer(method: string, route: string, kind: string, body: Uint8Array | number[], dropped: Promise<any>): Promise<RouteAnswer | undefined>;
    /**
     * `packs` are the site's own archives.
     */
    static start(packs: Uint8Array[]): Promise<Routes>;
}

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_get_routeanswer_body: (a: number) => [number, number];
    readonly __wbg_get_routeanswer_kind: (a: number) => [number, number];
    readonly __wbg_get_routeanswer_status: (a: number) => number;
    readonly __wbg_routeanswer_free: (a: number, b: number) => void;
    readonly __wbg_routes_free: (a: number, b: number) => void;
    readonly __wbg_set_routeanswer_body: (a: number, b: number, c: number) => void;
    readonly __wbg_set_routeanswer_kind: (a: number, b: number, c: number) => void;
    readonly __wbg_set_routeanswer_status: (a: number, b: number) => void;
    readonly routes_answer: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number, i: number, j: any) => any;
    readonly routes_start: (a: number, b: number) => any;
    readonly cabi_realloc_wit_bindgen_0_61_1: (a: number, b: number, c: number, d: number) => number;
    readonly cabi_realloc: (a: number, b: number, c: number, d: number) => number;
    readonly wasm_bindgen__convert__closures_____invoke__h3281d1977c02f252: (a: number, b: number, c: any, d: any) => void;
    readonly wasm_bindgen__convert__closures_____invoke__hd99615ff4ad55dc1: (a: number, b: number, c: any) => [number, number];
    readonly wasm_bindgen__convert__closures_____invoke__h30fb288c323d28d5: (a: number, b: number) => void;
    readonly __wbindgen_malloc: (a: number, b: number) => number;
    readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
    readonly __wbindgen_free: (a: number, b: number, c: number) => void;
    readonly __wbindgen_exn_store: (a: number) => void;
    readonly __externref_table_alloc: () => number;
    readonly __wbindgen_externrefs: WebAssembly.Table;
    readonly __externref_drop_slice: (a: number, b: number) => void;
    readonly __wbindgen_destroy_closure: (a: number, b: number) => void;
    readonly __externref_table_dealloc: (a: number) => void;
    readonly __wbindgen_start: () => void;
}

export type SyncInitInput = BufferSource | WebAssembly.Module;

/**
 * Instantiates the given `module`, which can either be bytes or
 * a precompiled `WebAssembly.Module`.
 *
 * @param {{ module: SyncInitInput }} module - Passing `SyncInitInput` directly is deprecated.
 *
 * @returns {InitOutput}
 */
export function initSync(module: { module: SyncInitInput } | SyncInitInput): InitOutput;

/**
 * If `module_or_path` is {RequestInfo} or {URL}, makes a request and
 * for everything else, calls `WebAssembly.instantiate` directly.
 *
 * @param {{ module_or_path: InitInput | Promise<InitInput> }} module_or_path - Passing `InitInput` directly is deprecated.
 *
 * @returns {Promise<InitOutput>}
 */
export default function __wbg_init (module_or_path: { module_or_path: InitInput | Promise<InitInput> } | InitInput | Promise<InitInput>): Promise<InitOutput>;
