// printf's formats, with the habits of msvcrt.dll so that a program prints what it does on Windows:
// `long` has 32 bits, halves round away from zero, an exponent has three digits, and infinity is 1.#INF.

const CONVERSION = /%([-+ #0]*)(\*|\d*)(?:\.(\*|\d*))?(ll|I64|I32|hh|[hjlLztI])?([^]?)/g;
const WIDTHS = {ll: 64, I64: 64, j: 64, h: 16, hh: 16};
const BASES = {d: 10, i: 10, u: 10, o: 8, x: 16, X: 16, p: 16};

function pad({flags, width}, prefix, body) {
  if (flags.includes('-') || width < 0) return (prefix + body).padEnd(Math.abs(width));
  if (flags.includes('0')) return prefix + body.padStart(width - prefix.length, '0');
  return (prefix + body).padStart(width);
}

function sign({flags}, isNegative) {
  if (isNegative) return '-';
  return ['+', ' '].find(flag => flags.includes(flag)) || '';
}

function integer(conversion, bits) {
  const {flags, precision, size, letter} = conversion;
  const isSigned = 'di'.includes(letter), isAlternative = flags.includes('#');
  const value = isSigned ? BigInt.asIntN(size, bits) : BigInt.asUintN(size, bits);
  let digits = value === 0n ? '' : (value < 0n ? -value : value).toString(BASES[letter]);
  let prefix = isSigned ? sign(conversion, value < 0n) : '';
  if (isAlternative && letter === 'o') digits = `0${digits}`;
  if (isAlternative && BASES[letter] === 16 && value !== 0n) prefix = letter === 'x' ? '0x' : '0X';
  digits = digits.padStart(letter === 'p' ? 8 : precision < 0 ? 1 : precision, '0');
  return pad(conversion, prefix, letter === 'x' ? digits : digits.toUpperCase());
}

// Every digit of a double. The first counts 10 to the power of `exponent`.
function decimalOf(bits) {
  const fraction = BigInt.asUintN(52, bits), biased = Number(bits >> 52n & 0x7FFn), quiet = 1n << 51n;
  if (biased === 0x7FF) {
    if (fraction === 0n) return {digits: '1#INF', exponent: 0};
    if (fraction === quiet && bits >> 63n) return {digits: '1#IND', exponent: 0};
    return {digits: fraction & quiet ? '1#QNAN' : '1#SNAN', exponent: 0};
  }
  const mantissa = biased > 0 ? 1n << 52n | fraction : fraction;
  if (mantissa === 0n) return {digits: '0', exponent: 0};
  const power = Math.max(biased, 1) - 1075; // to halve is to multiply by five and move the point
  const digits = String(mantissa * (power > 0 ? 2n : 5n) ** BigInt(Math.abs(power)));
  return {digits, exponent: digits.length - 1 + Math.min(power, 0)};
}

function round({digits, exponent}, count) {
  const kept = digits.slice(0, Math.max(count, 0));
  if ((digits[count] || '0') < '5') return {digits: kept, exponent};
  const stem = kept.replace(/9*$/, '');
  if (stem === '') return {digits: '1', exponent: exponent + 1};
  return {digits: stem.slice(0, -1) + String.fromCharCode(stem.charCodeAt(stem.length - 1) + 1), exponent};
}

function real(conversion, bits) {
  const {flags, letter} = conversion, precision = conversion.precision < 0 ? 6 : conversion.precision;
  const isGeneral = 'gG'.includes(letter), isAlternative = flags.includes('#'), exact = decimalOf(bits);
  const significant = isGeneral ? Math.max(precision, 1) : precision + 1 + (letter === 'f' ? exact.exponent : 0);
  const {digits, exponent} = round(exact, significant);
  const isScientific = isGeneral ? exponent < -4 || exponent >= significant : letter !== 'f';
  const units = isScientific ? 0 : exponent; // the digit before the point
  const span = (first, last) => Array.from({length: last - first + 1}, (_, i) => digits[first + i] || '0').join('');

  let fraction = span(units + 1, isGeneral ? significant - 1 : units + precision);
  if (isGeneral && !isAlternative) fraction = fraction.replace(/0*$/, '');
  let body = span(Math.min(units, 0), units) + (fraction || isAlternative ? '.' : '') + fraction;
  if (isScientific) {
    body += ('EG'.includes(letter) ? 'E' : 'e') + (exponent < 0 ? '-' : '+');
    body += String(Math.abs(exponent)).padStart(3, '0');
  }
  return pad(conversion, sign(conversion, bits >> 63n), body);
}

function string(conversion, list) {
  const address = list.int(), limit = conversion.precision < 0 ? Infinity : conversion.precision;
  return pad(conversion, '', address === 0 ? '(null)'.slice(0, limit) : list.string(address, limit));
}

// `list` gives the next argument with int() or bits(), and reads memory with string(address, limit).
export function format(pattern, list) {
  const number = text => text === '*' ? list.int() : Number(text);
  return pattern.replace(CONVERSION, (whole, flags, width, precision, size, letter) => {
    const conversion = {
      flags,
      width: number(width),
      precision: precision === undefined ? -1 : number(precision),
      size: WIDTHS[size] || 32,
      letter,
    };
    if (letter in BASES) return integer(conversion, list.bits());
    if (/[eEfgG]/.test(letter)) return real(conversion, list.bits());
    if (letter === 'c') return pad(conversion, '', String.fromCharCode(list.int() & 0xFF));
    if (letter === 's') return string(conversion, list);
    if (letter === '%') return '%';
    throw new Error(`'${whole}' is not a supported conversion`);
  });
}
