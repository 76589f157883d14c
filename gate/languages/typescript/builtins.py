"""The names that a program has without declaring them, in browsers, on servers and under test runners.

`fetch(url)` needs no import, so it is never reported as a missing name.
"""

GLOBAL_NAMES = frozenset(
    """
    globalThis undefined NaN Infinity arguments eval isNaN isFinite parseInt parseFloat escape unescape encodeURI
    decodeURI encodeURIComponent decodeURIComponent Function Symbol BigInt Math Date JSON Reflect Proxy Intl Atomics
    ArrayBuffer SharedArrayBuffer DataView Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array Int32Array
    Uint32Array Float32Array Float64Array BigInt64Array BigUint64Array FinalizationRegistry WebAssembly EvalError
    ReferenceError URIError AggregateError bigint

    Partial Required Readonly Pick Omit Exclude Extract NonNullable NoInfer Parameters ConstructorParameters ReturnType
    InstanceType ThisType ThisParameterType OmitThisParameter Awaited Uppercase Lowercase Capitalize Uncapitalize
    PropertyKey PropertyDescriptor TemplateStringsArray ArrayBufferLike ArrayBufferView RegExpMatchArray IteratorResult
    RegExpExecArray ClassDecorator MethodDecorator PropertyDecorator ParameterDecorator JSX NodeJS

    console fetch setTimeout clearTimeout setInterval clearInterval setImmediate clearImmediate queueMicrotask atob btoa
    structuredClone crypto performance URL URLSearchParams Request Response Headers FormData Blob File AbortController
    AbortSignal TextEncoder TextDecoder ReadableStream WritableStream TransformStream WebSocket Event EventTarget
    CustomEvent MessageEvent MessageChannel Worker DOMException RequestInit ResponseInit BodyInit HeadersInit CryptoKey

    window self document navigator location history localStorage sessionStorage caches alert confirm prompt
    addEventListener removeEventListener requestAnimationFrame cancelAnimationFrame getComputedStyle XMLHttpRequest
    FileReader Image Node Element Document Window HTMLElement HTMLDivElement HTMLInputElement HTMLButtonElement
    HTMLFormElement SVGElement MouseEvent KeyboardEvent MutationObserver IntersectionObserver ResizeObserver

    require module exports process global Buffer __dirname __filename

    describe it test expect beforeEach afterEach beforeAll afterAll before after jest vi expectTypeOf
    """.split()  # noqa: SIM905
)

STRING_MEMBERS = frozenset({
    "anchor", "at", "big", "blink", "bold", "charAt", "charCodeAt", "codePointAt", "concat", "endsWith", "fixed",
    "fontcolor", "fontsize", "includes", "indexOf", "isWellFormed", "italics", "lastIndexOf", "length", "link",
    "localeCompare", "match", "matchAll", "normalize", "padEnd", "padStart", "raw", "repeat", "replace", "replaceAll",
    "search", "slice", "small", "split", "startsWith", "strike", "sub", "substr", "substring", "sup",
    "toLocaleLowerCase", "toLocaleUpperCase", "toLowerCase", "toUpperCase", "toWellFormed", "trim", "trimEnd",
    "trimLeft", "trimRight", "trimStart",
})  # fmt: skip
