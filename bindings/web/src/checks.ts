// Refuses what the types would refuse, for callers in plain JavaScript.

/** In a call that every frame makes, the message must be a constant, or it would be garbage. */
export function need(isMet: unknown, message: string): asserts isMet {
  if (!isMet) throw new TypeError(message);
}

export function checkOptions(options: object, names: readonly string[]): void {
  for (const name in options)
    if (!names.includes(name)) need(false, `there is no option "${name}"; there are ${names.join(", ")}`);
}
