/** Packs whole numbers from 0 up, seven bits a byte (LEB128). */
export function encodeVarints(numbers: readonly number[]): Uint8Array {
  const bytes: number[] = [];
  for (let rest of numbers) {
    for (; rest >= 128; rest = Math.floor(rest / 128)) bytes.push((rest % 128) + 128);
    bytes.push(rest);
  }
  return Uint8Array.from(bytes);
}

/** A function that gives the next number each time it is called, and throws past the end. */
export function varintReader(bytes: Uint8Array): () => number {
  let position = 0;
  return () => {
    let number = 0;
    for (let unit = 1; position < bytes.length; unit *= 128) {
      const byte = bytes[position++]!;
      number += (byte & 127) * unit;
      if (byte < 128) return number;
    }
    throw new RangeError("The numbers end early");
  };
}
