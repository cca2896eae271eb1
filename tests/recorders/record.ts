// Runs cases on the real runtimes and writes down what they did. See docs/contributing.md.
import { parseArgs } from 'node:util';
import { openBrowser } from './browser.ts';
import { type Case, type Outcome, type Runtime, allows, describe, loadCases, save } from './cases.ts';
import { openNode } from './node.ts';
import { HOSTS, openReference, withRuntime } from './runtimes.ts';

const USAGE = 'usage: npm run record -- PATTERN [--runs N] [--compare firefox|NODE_PROGRAM]';
const DEFAULT_RUNS = { node: 30, browser: 12 };
/** The rarer order of a race takes more runs to show. */
const RACE_FACTOR = 5;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: 'string' }, compare: { type: 'string' } },
});
if (positionals.length !== 1 || !/^[1-9]\d*$/.test(options.runs ?? '1')) {
  console.error(USAGE);
  process.exit(2);
}
const chosen = loadCases(new RegExp(positionals[0]));
if (chosen.length === 0) {
  console.error(`no case matches ${positionals[0]}`);
  process.exit(2);
}

const { compare } = options;
if (compare === undefined) {
  for (const host of HOSTS) await withRuntime(host, chosen, openReference, updateEach(record));
} else if (compare === 'firefox') {
  await withRuntime('browser', chosen, () => openBrowser(compare), updateEach(recordDifference));
} else {
  await withRuntime('node', chosen, async () => openNode(compare), updateEach(recordDifference));
}

function updateEach(update: (runtime: Runtime, testCase: Case) => Promise<void>) {
  return async (runtime: Runtime, cases: Case[]) => {
    for (const testCase of cases) {
      console.log(testCase.name);
      try {
        await update(runtime, testCase);
        save(testCase);
      } catch (error) {
        console.log(`  NOT SAVED: ${error}`);
        process.exitCode = 1;
      }
    }
  };
}

function runsFor({ recording: { host, race } }: Case): number {
  return options.runs ? Number(options.runs) : DEFAULT_RUNS[host] * (race ? RACE_FACTOR : 1);
}

/** The distinct outcomes, the most frequent first. */
async function sample(runtime: Runtime, testCase: Case): Promise<Outcome[]> {
  const outcomes = [];
  while (outcomes.length < runsFor(testCase)) outcomes.push(await runtime.run(testCase));
  const groups = [...Map.groupBy(outcomes, describe).values()].toSorted((a, b) => b.length - a.length);
  for (const group of groups) console.log(`  ${group.length} x ${describe(group[0])}`);
  return groups.map(([outcome]) => outcome);
}

async function record(runtime: Runtime, testCase: Case): Promise<void> {
  const outcomes = await sample(runtime, testCase);
  const { exit } = outcomes[0];
  if (typeof exit === 'string') throw new Error(`killed by ${exit}`);
  if (outcomes.some((outcome) => outcome.exit !== exit)) throw new Error('the exit status varies');
  if (outcomes.length > 1 && !testCase.recording.race) throw new Error('the output varies, and "race" is not set');
  const recorded = `${runtime.description}, ${runsFor(testCase)} runs`;
  Object.assign(testCase.recording, { outputs: outcomes.map(({ lines }) => lines), exit, recorded });
}

/** Only a difference that every run shows is kept: anything less may be a race. */
async function recordDifference(runtime: Runtime, testCase: Case): Promise<void> {
  const { recording } = testCase;
  const [outcome, ...others] = await sample(runtime, testCase);
  const differs = others.length === 0 && !allows(recording, outcome);
  const exit = differs && typeof outcome.exit === 'number' && outcome.exit !== recording.exit ? outcome.exit : undefined;
  recording.differs = withEntry(recording.differs, runtime.key, differs ? outcome.lines : undefined);
  recording.differsExit = withEntry(recording.differsExit, runtime.key, exit);
}

/** An undefined value removes the key, and a table left empty is dropped. */
function withEntry<T>(table: Record<string, T> | undefined, key: string, value: T | undefined) {
  const updated = { ...table };
  if (value === undefined) delete updated[key];
  else updated[key] = value;
  return Object.keys(updated).length > 0 ? updated : undefined;
}
