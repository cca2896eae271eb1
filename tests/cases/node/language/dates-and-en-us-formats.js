// Dates as people write them, and the formats of en-US.
const day = new Date(Date.UTC(2024, 0, 5, 15, 4, 9, 7)), utc = { timeZone: 'UTC' };
const attempts = [
  () => ['December 17, 1995 03:24:00 GMT', '12/25/2021 10:00 PM EST', '5 May 2020 UTC+0530', '31/12/2020'].map(Date.parse),
  () => day.toLocaleString('en-US', utc),
  () => day.toLocaleDateString('en-US', { ...utc, weekday: 'long', month: 'short', day: 'numeric' }),
  () => day.toLocaleTimeString('en-US', { ...utc, hour: '2-digit', minute: '2-digit', hour12: false }),
  () => day.toLocaleString('en-US', { ...utc, dateStyle: 'long', timeStyle: 'short' }),
  () => [999.9996, -0, 1e21, 10n ** 6n].map((n) => n.toLocaleString('en-US')),
  () => (-1234.505).toLocaleString('en-US', { style: 'currency', currency: 'USD' }),
  () => (0.256).toLocaleString('en-US', { style: 'percent', minimumFractionDigits: 1 }),
  () => ['b', 'A', 'é', 'a', 'Z', 'e', '_'].sort((a, b) => a.localeCompare(b, 'en')).join(''),
  () => 'item10'.localeCompare('item9', 'en', { numeric: true }),
];
for (const run of attempts) {
  try { console.log(run()); } catch (e) { console.log(`${e.name}: ${e.message}`); }
}
