// Built from + - * / and sqrt alone: engines round Math.exp and its kin differently, and a search must repeat exactly.

/** The logistic function, to about twelve digits. */
export function sigmoid(logit: number): number {
  const small = Math.max(-40, Math.min(40, -logit)) / 1024;
  let power = 1 + small * (1 + (small / 2) * (1 + (small / 3) * (1 + (small / 4) * (1 + small / 5))));
  for (let squaring = 0; squaring < 10; squaring++) power *= power;
  return 1 / (1 + power);
}

/** Close to a standard normal draw. */
export function normal(random: () => number): number {
  let total = -6;
  for (let draw = 0; draw < 12; draw++) total += random();
  return total;
}

export function dot(a: Float64Array, b: Float64Array, length = a.length): number {
  let total = 0;
  for (let i = 0; i < length; i++) total += a[i] * b[i];
  return total;
}

/** Turns the lower triangle of a positive definite matrix into its Cholesky factor L, in place. */
export function factorise(rows: Float64Array[]): void {
  for (const [i, row] of rows.entries()) {
    for (let j = 0; j < i; j++) row[j] = (row[j] - dot(row, rows[j], j)) / rows[j][j];
    row[i] = Math.sqrt(row[i] - dot(row, row, i));
  }
}

/** Solves L x = b in place. */
export function solveLower(factor: Float64Array[], b: Float64Array): Float64Array {
  for (let i = 0; i < b.length; i++) b[i] = (b[i] - dot(factor[i], b, i)) / factor[i][i];
  return b;
}

/** Solves Lᵀ x = b in place. */
export function solveUpper(factor: Float64Array[], b: Float64Array): Float64Array {
  for (let i = b.length - 1; i >= 0; i--) {
    const row = factor[i];
    b[i] /= row[i];
    for (let j = 0; j < i; j++) b[j] -= row[j] * b[i];
  }
  return b;
}
