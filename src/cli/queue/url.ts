/** The URL of `--queue`, or else of the environment, where other users cannot read a password. None with `--no-queue`. */
export function queueUrl(option: string | false | undefined): string | undefined {
  return option === false ? undefined : (option ?? (process.env.HEISTLAB_QUEUE || undefined));
}
