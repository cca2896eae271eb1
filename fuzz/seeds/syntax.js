a: for (let [b = c, ...d] of e) for (f.g in h) do if (i?.j?.[k]?.(l)) continue a; else break; while (0)
class M extends (n, o) { static #p = () => ({}); get [q]() { return #p in this } static { r ||= new s } }
async function* t({ u = yield_, ...v }, w = () => w) { for await (x of y) yield* await z; return }
switch (a++) { case b`${c}`: let d; default: ({ e, f: [g.h] = i } = j); delete k.l, typeof m }
try { throw new a } catch ({ b }) {} finally { with (c) eval(d) }
