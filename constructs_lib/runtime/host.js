// Runs jsii's kernel (the first argument) in this process. Stock jsii starts a second Node process
// for it, and relays every message.
"use strict";
if (parseInt(process.versions.node, 10) < 20) process.exit(1);

const fs = require("fs");
const Module = require("module");
const path = require("path");
const threads = require("worker_threads");

const program = process.argv[2];
const exit = process.exit.bind(process);

// The kernel talks on descriptor 3, and anything printed must stay out of that talk.
const { readSync, writeSync } = fs;
fs.readSync = (fd, ...rest) => readSync(fd === 3 ? 0 : fd, ...rest);
fs.writeSync = (fd, ...rest) => {
  try {
    return writeSync(fd === 3 ? 1 : fd, ...rest);
  } catch (error) {
    // Python has refused its input and gone.
    if (fd === 3 && error.code === "EPIPE") exit(0);
    throw error;
  }
};
process.stdout.write = process.stderr.write.bind(process.stderr);

// A provider's index.js loads every resource; its lazy-index.js has the same exports as getters.
// Only assets need `archiver`, which is most of what loading CDKTF costs.
const providerIndex = /@cdktf[\\/]provider-(google|kubernetes)[\\/]lib[\\/]index\.js$/;
const load = Module._load;
Module._load = function (request, parent, ...rest) {
  if (request === "archiver" && parent.filename.endsWith(path.join("private", "fs.js"))) {
    return (...args) => load(request, parent, ...rest)(...args);
  }
  const lazy = providerIndex.test(request) && request.replace(/index\.js$/, "lazy-index.js");
  return load(lazy || request, parent, ...rest);
};

// On a first run, workers index the packages' types. A quick synth would end before they do,
// and every later run would parse 150 MB of JSON again.
const indexing = [];
threads.Worker = class extends threads.Worker {
  constructor(file, options) {
    const isIndexer = path.basename(String(file)) === "runtime-index-worker.js";
    super(isIndexer ? program.replace(/program\.js$/, "runtime-index-worker.js") : file, options);
    if (isIndexer) indexing.push(new Promise((done) => this.once("exit", done)));
  }
};
process.exit = (code) => Promise.all(indexing).then(() => exit(code));

require(program);
