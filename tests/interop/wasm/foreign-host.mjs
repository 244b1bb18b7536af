// Does for a module what prelude/thrown.ll does, but with a JavaScript error as the exception.
import {readFileSync} from 'node:fs';
import {run} from '../../../examples/wasm/host.mjs';

const bytes = readFileSync(process.argv[2]), write = text => process.stdout.write(text);
let countdown = 0;

function step(number) {
  write(`${number}\n`);
  if (--countdown === 0) throw new Error('escaped');
}

for (let chosen = 1; countdown <= 0; chosen++) {
  countdown = chosen;
  run(bytes, {write, imports: {step}, end: (status, complaint) => write(`${complaint || 'returned'}\n`)});
}
