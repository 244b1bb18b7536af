// Runs a module that `ehc compile --target=wasm32` has written:
//
//   node examples/run-wasm.mjs program.wasm
//
// As with `ehc run`, the exit status is the program's own, or 1 if it terminates or traps.
import {readFileSync, writeSync} from 'node:fs';
import {run} from './wasm/host.mjs';

const STDOUT = 1, STDERR = 2;

// process.exit does not wait for process.stdout, so output goes straight to the descriptor.
function writeAll(descriptor, bytes) {
  for (let done = 0; done < bytes.length;) {
    try {
      done += writeSync(descriptor, bytes, done);
    } catch (error) {
      if (error.code !== 'EAGAIN') process.exit(1);
    }
  }
}

// This must not throw: an exception from the host would run the program's cleanups.
function end(status, complaint) {
  if (complaint) writeAll(STDERR, Buffer.from(`run-wasm: ${complaint}\n`));
  process.exit(status & 0xFF);
}

function read(path) {
  try {
    return readFileSync(path);
  } catch (error) {
    return end(1, error.message);
  }
}

if (process.argv.length !== 3) end(2, 'usage: node run-wasm.mjs PROGRAM.wasm');
run(read(process.argv[2]), {write: text => writeAll(STDOUT, Buffer.from(text, 'latin1')), end});
