//! Boa's messages, and V8's for the same mistakes.

/// The built-ins whose V8 messages quote an argument, which only a wrapper can see.
#[rustfmt::skip]
pub(super) const QUOTING_BUILTINS: &[&str] = &[
    "Array.from", "Array.prototype.every", "Array.prototype.filter", "Array.prototype.find",
    "Array.prototype.findIndex", "Array.prototype.findLast", "Array.prototype.findLastIndex",
    "Array.prototype.flatMap", "Array.prototype.forEach", "Array.prototype.map", "Array.prototype.reduce", "Array.prototype.reduceRight",
    "Array.prototype.some", "Array.prototype.sort", "Array.prototype.toSorted", "Array.prototype.with", "BigInt",
    "Map", "Map.prototype.forEach", "Set", "Set.prototype.forEach", "WeakMap.prototype.set", "WeakSet.prototype.add",
    "Object.assign", "Object.create", "Object.defineProperty", "Object.fromEntries", "Object.setPrototypeOf",
    "Promise", "Promise.all", "Promise.allSettled", "Promise.any", "Promise.race", "RegExp", "String.prototype.repeat",
    "Symbol.keyFor",
];

const NULLISH: &str = "cannot convert 'null' or 'undefined' to object";
const NOT_ITERABLE: &str = "value with type `*` is not iterable";
const READ_ONLY: &str = "cannot set non-writable property: *";
const UNDECLARED: &str = "Private element does not exist on object";
pub(super) const ARGUMENT_NOT_ITERABLE: &str =
    "{typed 0} is not iterable (cannot read property Symbol(Symbol.iterator))";
const BAD_CALLBACK: &str = "{typed 0} is not a function";

/// Pairs of Boa's message, where `*` matches any text, and V8's. The first whose slots can all be filled is used.
///
/// | Slot | Stands for |
/// |---|---|
/// | `{*}` | what `*` matched |
/// | `{callee}`, `{method}`, `{class}`, `{constructor}`, `{early}`, `{private read}`, `{private written}` | the user's words at the [`Site`](crate::Site) |
/// | `{this}`, `{arg N}`, `{typed N}`, `{flags N}` | the call of one of [`QUOTING_BUILTINS`] |
/// | `{target}`, `{key}`, `{pattern}` | what hooked code last noted |
/// | `{failed-write}`, `{failed-delete}`, `{unwritable N}` | why the noted target, or that argument, refused |
/// | `{entry N}` | the first primitive in that argument |
/// | `{lacks N}` | nothing, if that argument has no property `*` |
/// | `{in PATHS}`, `{calling NAMES}` | nothing, if that is the built-in or the method that failed |
/// | `{detached}` | nothing, if the call has no receiver |
/// | `{otherwise}` | nothing, once the site is known and no earlier rule has applied |
#[rustfmt::skip]
pub(super) const RULES: &[(&str, &str)] = &[
    // Calls
    ("not a callable function", "{callee} is not a function"),
    ("not a constructor", "{constructor} is not a constructor"),
    ("class constructor cannot be invoked without 'new'", "Class constructor {class} cannot be invoked without 'new'"),
    ("class constructor cannot be invoked without 'new'", "{otherwise}Class constructors cannot be invoked without 'new'"),
    ("cannot call `*` constructor without new", "Constructor {*} requires 'new'"),
    ("cannot call `*` constructor without `new`", "Constructor {*} requires 'new'"),
    ("calling a builtin * constructor without new is forbidden", "Constructor {*} requires 'new'"),
    ("*: cannot call constructor without `new`", "Constructor {*} requires 'new'"),
    ("*.constructor called with undefined new target", "Constructor {*} requires 'new'"),
    ("* constructor called on undefined new target", "Constructor {*} requires 'new'"),
    ("new target was undefined when constructing an *", "Constructor {*}Array requires 'new'"),
    ("cannot create list from a primitive", "CreateListFromArrayLike called on non-object"),
    ("cannot bind `this` without a `[[Call]]` internal method", "Bind must be called on a function"),
    // Variables
    ("access of uninitialized binding", "Cannot access '{early}' before initialization"),
    ("* is not defined", "Cannot access '{early}' before initialization"),
    ("cannot assign to uninitialized binding `*`", "Cannot access '{*}' before initialization"),
    ("cannot assign to uninitialized global property `*`", "{*} is not defined"),
    ("cannot mutate an immutable binding '*'", "Assignment to constant variable."),
    // Iteration
    (NULLISH, "{in Object.fromEntries}undefined is not iterable"),
    ("cannot convert null or undefined to Object", "{in Object.fromEntries}undefined is not iterable"),
    (NULLISH, "{in Array.from}{typed 0} is not iterable (cannot read property Symbol(Symbol.iterator))"),
    (NOT_ITERABLE, ARGUMENT_NOT_ITERABLE),
    (NOT_ITERABLE, "{otherwise}{*} is not iterable (cannot read property Symbol(Symbol.iterator))"),
    ("cannot get key and value from primitive item of `iterable`", "Iterator value {entry 0} is not an entry object"),
    ("returned iterator is not an object", "Result of the Symbol.iterator method is not an object"),
    ("Generator should not be executing", "Generator is already running"),
    // Objects
    (NULLISH, "Cannot read properties of undefined (reading '{private read}')"),
    (NULLISH, "Cannot set properties of undefined (setting '{private written}')"),
    (NULLISH, "{otherwise}Cannot convert undefined or null to object"),
    ("cannot convert null or undefined to Object", "{otherwise}Cannot convert undefined or null to object"),
    (READ_ONLY, "{in Object.assign}{unwritable 0}"),
    (READ_ONLY, "{in Array.}{unwritable}"),
    (READ_ONLY, "{calling push unshift}Cannot add property {*}, object is not extensible"),
    (READ_ONLY, "{calling shift splice reverse fill}Cannot assign to read only property '{*}' of object '[object Array]'"),
    (READ_ONLY, "{failed-write}"),
    (READ_ONLY, "{otherwise}Cannot assign to read only property '{*}' of object '#<Object>'"),
    ("Cannot delete property", "{failed-delete}"),
    ("cannot delete non-configurable property: *", "Cannot delete property '{*}' of [object Array]"),
    ("cannot redefine property: *", "{lacks 0}Cannot define property {*}, object is not extensible"),
    ("cannot redefine property: *", "Cannot redefine property: {*}"),
    ("Object.create: expected 'proto' to be an Object or null, got *", "Object prototype may only be an Object or null: {arg 0}"),
    ("Object.setPrototypeOf: expected 'proto' to be *", "Object prototype may only be an Object or null: {arg 1}"),
    ("Object.*: expected 'this' to be an Object", "Object.{*} called on non-object"),
    ("Cannot construct a property descriptor from a non-object", "Property description must be an object: {arg 2}"),
    ("Invalid property descriptor.Cannot both *", "Invalid property descriptor. Cannot both {*}, {arg 2}"),
    ("target must be an object", "Reflect.{method} called on non-object"),
    ("Proxy constructor called with non-object *", "Cannot create proxy with a non-object as target or handler"),
    ("right-hand side of 'instanceof' should be an object, *", "Right-hand side of 'instanceof' is not an object"),
    ("right-hand side of 'instanceof' is not callable", "Right-hand side of 'instanceof' is not callable"),
    ("function has non-object prototype in instanceof check", "Function has non-object prototype 'undefined' in instanceof check"),
    ("right-hand side of 'in' should be an object, *", "Cannot use 'in' operator to search for '{key}' in {target}"),
    ("Cannot destructure '*' value", "{pattern}"),
    // Classes
    ("superclass must be a constructor", "Class extends value {target} is not a constructor or null"),
    (UNDECLARED, "Cannot read private member {private read} from an object whose class did not declare it"),
    (UNDECLARED, "Cannot write private member {private written} to an object whose class did not declare it"),
    ("cannot reinitialize `this` binding", "Super constructor may only be called once"),
    ("derived constructor can only return an Object or undefined", "Derived constructors may only return object or undefined"),
    // Conversions
    ("cannot convert object to primitive value", "Cannot convert object to primitive value"),
    ("method `[Symbol.toPrimitive]` cannot return an object", "Cannot convert object to primitive value"),
    ("can't convert symbol to string", "Cannot convert a Symbol value to a string"),
    ("argument must not be a symbol", "Cannot convert a Symbol value to a number"),
    ("argument must not be a bigint", "Cannot convert a BigInt value to a number"),
    ("cannot mix BigInt and other types, *", "Cannot mix BigInt and other types, {*}"),
    ("cannot convert string '*' to bigint primitive", "Cannot convert {*} to a BigInt"),
    ("cannot convert null to a BigInt", "Cannot convert null to a BigInt"),
    ("cannot convert undefined to a BigInt", "Cannot convert undefined to a BigInt"),
    ("cannot convert * to a BigInt", "{in BigInt}The number {arg 0} cannot be converted to a BigInt because it is not an integer"),
    ("BigInt division by zero", "Division by zero"),
    ("BigInt negative exponent", "undefined must be positive"),
    ("radix must be an integer at least 2 and no greater than 36", "toString() radix argument must be between 2 and 36"),
    ("precision must be an integer at least 1 and no greater than 100", "toPrecision() argument must be between 1 and 100"),
    ("Symbol.keyFor: sym is not a symbol", "{arg 0} is not a symbol"),
    // Arrays and collections
    ("invalid array length", "Invalid array length"),
    ("bad length for array", "Invalid array length"),
    ("array exceeded max size", "Invalid array length"),
    ("invalid integer index for TypedArray operation", "Invalid index : {arg 0}"),
    ("*: called on an empty array and with no initial value", "Reduce of empty array with no initial value"),
    ("flatMap mapper function is not callable", BAD_CALLBACK),
    ("*: invalid callback function", BAD_CALLBACK),
    ("*: callback is not callable", BAD_CALLBACK),
    ("*: Callbackfn is not callable", BAD_CALLBACK),
    ("*: `callback` must be callable", BAD_CALLBACK),
    ("*: callback function is not callable", BAD_CALLBACK),
    ("*: predicate is not callable", BAD_CALLBACK),
    ("*.forEach called with non-callable callback function", BAD_CALLBACK),
    ("`*` is not callable", "{typed 1} is not a function"),
    ("The comparison function must be either a function or undefined", "The comparison function must be either a function or undefined: {arg 0}"),
    ("method `*` called on incompatible receiver", "{detached}Method {*} called on incompatible receiver undefined"),
    ("*: this is not a promise", "{detached}Method {*} called on incompatible receiver undefined"),
    ("Generator method called on non generator", "{detached}Method [Generator].prototype.{method} called on incompatible receiver undefined"),
    ("method `*` called on incompatible receiver", "Method {*} called on incompatible receiver {this}"),
    ("WeakMap.set: expected target *", "Invalid value used as weak map key"),
    ("WeakSet.add: expected target *", "Invalid value used in weak set"),
    ("WeakRef: expected target *", "WeakRef: invalid target"),
    // Promises
    ("Promise executor is not callable", "Promise resolver {arg 0} is not a function"),
    ("Promise NewTarget cannot be undefined", "Promise constructor cannot be invoked without 'new'"),
    ("SameValue(resolution, promise) is true", "Chaining cycle detected for promise #<Promise>"),
    ("Promise.resolve() called on a non-object", "PromiseResolve called on non-object"),
    ("Promise.reject() called on a non-object", "PromiseReject called on non-object"),
    ("Promise.*() called on a non-object", "Promise.{*} called on non-object"),
    ("no promise in Promise.any was fulfilled.", "All promises were rejected"),
    // Text and dates
    ("String.prototype.repeat: count must be *", "Invalid count value: {arg 0}"),
    ("codepoint `*` is not an integer", "Invalid code point {*}"),
    ("codepoint `*` outside of Unicode range", "Invalid code point {*}"),
    ("failed to create matcher: Unbalanced parenthesis", "Invalid regular expression: /{arg 0}/{flags 1}: Unterminated group"),
    ("failed to create matcher: Unbalanced bracket", "Invalid regular expression: /{arg 0}/{flags 1}: Unterminated character class"),
    ("failed to create matcher: Invalid atom character", "Invalid regular expression: /{arg 0}/{flags 1}: Nothing to repeat"),
    ("failed to create matcher: Incomplete escape", "Invalid regular expression: /{arg 0}/{flags 1}: \\ at end of pattern"),
    ("failed to create matcher: *", "Invalid regular expression: /{arg 0}/{flags 1}: {*}"),
    ("invalid regular expression flag *", "Invalid flags supplied to RegExp constructor '{arg 1}'"),
    ("invalid * character found", "URI malformed"),
    ("invalid hexadecimal digit found", "URI malformed"),
    ("invalid UTF-8 encoding found", "URI malformed"),
    ("non-terminated escape character found", "URI malformed"),
    ("escape characters must be preceded with a % sign", "URI malformed"),
    ("trying to encode an invalid string", "URI malformed"),
    ("'this' is not a Date", "this is not a Date object."),
    ("cannot serialize bigint to JSON", "Do not know how to serialize a BigInt"),
];
