// Checks that the real runtimes still do what the cases say. Usage: npm run replay [-- PATTERN]
import { setTimeout as delay } from 'node:timers/promises';
import { type Case, type Runtime, allows, describe, loadCases } from './cases.ts';
import { HOSTS, openReference, withRuntime } from './runtimes.ts';

/** Real timers slip on a busy machine, so a case fails only if none of this many runs gives a recorded outcome. */
const ATTEMPTS = 20;
/** Lets a burst of load pass before the cases that missed are tried again. */
const PAUSE_MS = 500;
/** No new round starts after this. It is reached only when many cases keep missing, which load does not explain. */
const GIVE_UP_MS = 5 * 60_000;

const chosen = loadCases(new RegExp(process.argv[2] ?? ''));
let failed = 0;
for (const host of HOSTS) await withRuntime(host, chosen, openReference, replay);
console.log(`${chosen.length - failed} passed, ${failed} failed`);
if (failed > 0 || chosen.length === 0) process.exitCode = 1;

async function replay(runtime: Runtime, cases: Case[]): Promise<void> {
  console.log(`Replaying ${cases.length} cases on ${runtime.description}`);
  const unconfirmed = new Map(cases.map((testCase) => [testCase, new Set<string>()]));
  const deadline = Date.now() + GIVE_UP_MS;
  for (let attempt = 1; attempt <= ATTEMPTS && unconfirmed.size > 0 && Date.now() < deadline; attempt++) {
    if (attempt > 1) {
      console.log(`  attempt ${attempt}: ${[...unconfirmed.keys()].map(({ name }) => name).join(', ')}`);
      await delay(PAUSE_MS);
    }
    for (const [testCase, seen] of unconfirmed) {
      try {
        const outcome = await runtime.run(testCase);
        if (allows(testCase.recording, outcome)) unconfirmed.delete(testCase);
        else seen.add(describe(outcome));
      } catch (error) {
        seen.add(String(error));
      }
    }
  }
  for (const [{ name, recording }, seen] of unconfirmed) {
    console.log(`FAILED ${name}`);
    for (const lines of recording.outputs ?? []) console.log(`  recorded ${describe({ lines, exit: recording.exit })}`);
    for (const outcome of seen) console.log(`  got      ${outcome}`);
  }
  failed += unconfirmed.size;
}
