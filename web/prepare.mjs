// npm's `prepare` script: builds the package when another project installs this repository, as from a git URL.

/// <reference types="node" />
import { execFileSync } from "node:child_process";
import { realpathSync } from "node:fs";

// npm also runs this after installing the repository's own tools, which the build itself does.
const isOwnInstall = realpathSync(process.env.npm_config_local_prefix ?? ".") === realpathSync(".");
if (!isOwnInstall) {
  // The other project's npm settings, such as --global or --omit=dev, are not meant for the build's own install.
  const steering = /^npm_config_(global|local_prefix|location|omit|prefix|production|save.*|workspaces?)$|^NODE_ENV$/i;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !steering.test(name)));
  execFileSync("cargo", ["xtask", "package"], { env, stdio: "inherit" });
}
