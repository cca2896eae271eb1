// Serves a case to a browser: its page, its files and its canned responses.
import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import type { Case } from './cases.ts';

/** What a page has logged, and when by its own clock. */
export interface Captured {
  start: number;
  last: number;
  lines: string[];
}

// Logging only pushes to an array: no task, microtask or timer id is used.
const CAPTURE = `{
  const now = Date.now, captured = { start: now(), last: now(), lines: [] };
  Object.defineProperty(window, 'loopscopeCaptured', { value: captured });
  window.name = '';
  console.log = (...args) => { captured.lines.push(args.map(String).join(' ')); captured.last = now(); };
}`;

const MEDIA_TYPES: Record<string, string> = {
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.json': 'application/json',
};

export async function listen(handler: http.RequestListener): Promise<{ port: number; close(): void }> {
  const server = http.createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return { port: (server.address() as AddressInfo).port, close: () => server.close().closeAllConnections() };
}

export function respond(testCase: Case, request: http.IncomingMessage, response: http.ServerResponse): void {
  const { pathname } = new URL(request.url ?? '/', 'http://127.0.0.1');
  const send = (status: number, body: string, type = MEDIA_TYPES[path.extname(pathname)] ?? 'text/plain') =>
    response.writeHead(status, { 'content-type': `${type}; charset=utf-8`, 'cache-control': 'no-store' }).end(body);
  const file = testCase.recording.files?.[pathname.slice(1)];
  const canned = testCase.recording.responses?.find(({ url }) => url === pathname);
  if (pathname === '/') send(200, pageFor(testCase), 'text/html');
  else if (file !== undefined) send(200, file);
  else if (canned) setTimeout(() => send(canned.status ?? 200, canned.body ?? ''), canned.after ?? 0);
  // An unlisted URL fails as it does offline.
  else request.socket.destroy();
}

function pageFor({ source, recording }: Case): string {
  return (
    `<!doctype html><html><head><meta charset="utf-8"><link rel="icon" href="data:,"><script>${CAPTURE}</script></head>` +
    `<body>${recording.html ?? ''}<script${recording.module ? ' type="module"' : ''}>${source}</script></body></html>`
  );
}
