// Sends a scenario's traffic to a real server on loopback.
import http from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';

export interface Flow {
  path?: string;
  at?: number;
  every?: number;
  count?: number;
}

/** Returns the latency of each request, in ms. */
export function send(traffic: Flow[], port: number): Promise<number[]> {
  const requests = traffic.flatMap(({ path = '/', at = 0, every = 0, count = 1 }) =>
    Array.from({ length: count }, (_, index) => latency(port, path, at + every * index)),
  );
  return Promise.all(requests);
}

/** Each request leaves on time, whatever became of the others. */
async function latency(port: number, target: string, at: number): Promise<number> {
  await sleep(at);
  const sent = performance.now();
  await new Promise((resolve, reject) => {
    http.get({ host: '127.0.0.1', port, path: target }, (reply) => reply.resume().on('end', resolve)).on('error', reject);
  });
  return performance.now() - sent;
}
