// A last digit that differed in any term would show in these sums.
let waves = 0, logs = 0;
for (let i = 0; i < 1e7; i++) waves += Math.sin(i) * Math.cos(i / 1000);
for (let i = 1; i < 1e7; i++) logs += Math.log(i) / Math.pow(i, 2);
console.log(waves, logs);
