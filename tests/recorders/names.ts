// Records the members that real objects have, so that the runtime can stop by name at those it lacks.
// Each line of owners/HOST.txt is the name that the runtime guards an object by, then an expression for the real one.
import fs from 'node:fs';
import path from 'node:path';
import type { Host } from './cases.ts';
import { HOSTS, openReference } from './runtimes.ts';

const TABLES = path.join(import.meta.dirname, '../../crates/runtime/src/common/real_names');

/** Runs inside the real runtime. An object in another thread is described there, and arrives as its line. */
function describeOwner(owner: string, object: object | string): string {
  if (typeof object === 'string') return object;
  const intrinsic: unknown[] = [Object.prototype, Function.prototype, Uint8Array, Uint8Array.prototype, Error.prototype];
  const names = new Set<string>();
  for (let link = object; link && !intrinsic.includes(link); link = Object.getPrototypeOf(link)) {
    for (const name of Object.getOwnPropertyNames(link)) names.add(name);
  }
  const everyObjectHas = typeof object === 'function' ? /^(length|name|prototype|arguments|caller)$/ : /^constructor$/;
  const mark = (name: string) => {
    try {
      const value: unknown = Reflect.get(object, name);
      return typeof value === 'function' ? '()' : typeof value === 'object' && value !== null ? '{}' : '';
    } catch {
      return '';
    }
  };
  const members = [...names].filter((name) => !everyObjectHas.test(name) && !/^(_|\d|loopscope)/.test(name));
  return [owner, ...members.toSorted().map((name) => name + mark(name))].join(' ');
}

/** Runs inside the real runtime: what a class adds to its parent, for a model whose parent class is guarded too. */
function ownMembers({ prototype }: { prototype: object }): object {
  return Object.create(null, Object.getOwnPropertyDescriptors(prototype));
}

async function record(host: Host): Promise<void> {
  const owners = fs.readFileSync(path.join(import.meta.dirname, `owners/${host}.txt`), 'utf8').trim().split('\n');
  const probes = owners.map((line) => line.replace(/^(\S+) (.*)$/, "console.log(describe('$1', $2));"));
  const source = `(async (describe, ownMembers) => {\n${probes.join('\n')}\nglobalThis.process?.exit();\n})(${describeOwner}, ${ownMembers});`;
  const runtime = await openReference(host);
  try {
    const { lines } = await runtime.run({ name: 'names', source, recording: { host, module: false } });
    if (lines.length !== owners.length) throw new Error(`${host}: cannot evaluate "${owners[lines.length]}"`);
    fs.writeFileSync(path.join(TABLES, `${host}.txt`), `${lines.join('\n')}\n`);
  } finally {
    await runtime.close();
  }
}

const asked = process.argv.slice(2);
await Promise.all(HOSTS.filter((host) => asked.length === 0 || asked.includes(host)).map(record));
