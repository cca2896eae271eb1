// The runtimes whose behaviour the cases record.
import { openBrowser } from './browser.ts';
import type { Case, Host, Runtime } from './cases.ts';
import { openNode } from './node.ts';

const NODE_MAJOR = '24';

export const HOSTS: Host[] = ['node', 'browser'];

export async function openReference(host: Host): Promise<Runtime> {
  if (host === 'browser') return openBrowser('chromium');
  const node = openNode(process.execPath);
  if (node.key !== NODE_MAJOR) throw new Error(`the cases record Node ${NODE_MAJOR}, and this is ${node.description}`);
  return node;
}

/** Hands `work` the cases of one host with a runtime for them, which is opened only if there are any. */
export async function withRuntime(
  host: Host,
  cases: Case[],
  open: (host: Host) => Promise<Runtime>,
  work: (runtime: Runtime, cases: Case[]) => Promise<void>,
): Promise<void> {
  const ofHost = cases.filter(({ recording }) => recording.host === host);
  if (ofHost.length === 0) return;
  const runtime = await open(host);
  try {
    await work(runtime, ofHost);
  } finally {
    await runtime.close();
  }
}
