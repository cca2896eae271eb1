// A missing module, a bare name and a module that throws each reject the import.
(async () => {
  for (const name of ['lodash', './missing.js', './throws.js', './throws.js', './broken.js']) {
    await import(name).catch(error => console.log(name, error.name));
  }
})();
