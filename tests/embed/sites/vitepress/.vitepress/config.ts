import { defineConfig } from "vitepress";

export default defineConfig({
  base: "/vitepress/",
  markdown: { lineNumbers: true },
  themeConfig: { search: { provider: "local" } },
  vue: { template: { compilerOptions: { isCustomElement: (tag) => tag === "loop-scope" } } },
  vite: { optimizeDeps: { exclude: ["loopscope"] } },
});
