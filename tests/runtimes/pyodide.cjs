// Usage: node pyodide.cjs WHEEL SCRIPT. Installs the wheel in Pyodide and runs the script there.
const { readFileSync } = require("node:fs");
const { loadPyodide } = require("pyodide");

const [wheel, script] = process.argv.slice(2);
loadPyodide().then(async (pyodide) => {
  await pyodide.loadPackage(wheel, { messageCallback: () => {} });
  pyodide.mountNodeFS("/home/pyodide/docs", "docs");
  pyodide.runPython(readFileSync(script, "utf8"));
});
